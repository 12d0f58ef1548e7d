"""Going places, and the doors on the way."""

from bunker_tui.engine.action import GO, Action
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result, done, message, refused
from bunker_tui.games.adventure.state import PLAYER, State
from bunker_tui.games.adventure.verbs.boarding import leaving


def exits_named(queries: WorldQueries, state: State) -> str:
    """`east (Control Room), down`: a room is named once it is known."""
    return ", ".join(
        f"{way} ({queries.name(exit.to)})"
        if exit.to in state.visited or queries.rooms[exit.to].known
        else way
        for way, exit in queries.exits(state).items()
    )


def go(queries: WorldQueries, state: State, action: Action) -> Result:
    ways = [way for way, exit in queries.exits(state).items() if exit.to == action.target]
    if ways:
        results = [_through(queries, state, way) for way in ways]
        return next((result for result in results if not result.refusal), results[0])
    if action.target == state.room:
        return refused(queries, "already_there")
    named = exits_named(queries, state)
    return refused(queries, "no_way" if named else "no_exits", exits=named)


def exits(queries: WorldQueries, state: State, action: Action) -> Result:
    named = exits_named(queries, state)
    return done(queries, "exits_here" if named else "no_exits", exits=named)


def at_door(queries: WorldQueries, state: State, action: Action) -> Result | None:
    """The result of a verb used on an exit's door, or None if it is no such thing."""
    doors = [way for way, exit in queries.exits(state).items() if exit.door == action.target]
    if not doors:
        return None
    way = doors[0]
    exit = queries.rooms[state.room].exits[way]
    if action.verb == "enter":
        return go(queries, state, Action(GO, exit.to))
    name = (exit_id(state.room, way),)
    if not queries.locked(state, state.room, way):
        if action.verb == "lock" and exit.locked and exit.key and queries.wields(state, exit.key):
            return done(queries, "locked", Changes(lock=name), key=queries.the(exit.key))
        if action.verb in ("close", "lock"):
            return refused(queries, "way_stays_open")
        if not queries.holds(exit.when, state):
            return _blocked(queries, state, way, "way_blocked")
        return done(queries, "way_is_open", direction=way)
    if action.verb in ("close", "lock"):
        return refused(queries, "already_locked")
    if action.second and action.second != exit.key:
        return refused(queries, "wrong_key")
    if exit.key and queries.wields(state, exit.key):
        return done(queries, "unlocked", Changes(unlock=name), key=queries.the(exit.key))
    return _blocked(queries, state, way, "way_locked")


def _through(queries: WorldQueries, state: State, way: str) -> Result:
    exit = queries.rooms[state.room].exits[way]
    name = exit_id(state.room, way)
    lines = [Narration(name, exit.say)]
    changes = Changes(move={PLAYER: exit.to})
    if queries.locked(state, state.room, way):
        if not (exit.key and queries.wields(state, exit.key)):
            return _blocked(queries, state, way, "way_locked")
        lines.insert(0, message(queries, "way_unlocked", key=queries.the(exit.key)))
        changes = changes._replace(unlock=(name,))
    if not queries.holds(exit.when, state):
        return _blocked(queries, state, way, "way_blocked")
    if (aboard := state.aboard) and queries.things[aboard].vehicle:
        changes = changes._replace(move={PLAYER: exit.to, aboard: exit.to}, aboard=aboard)
    elif aboard:
        lines.insert(0, leaving(queries, aboard))
    return Result(tuple(lines), changes, looks=True)


def _blocked(queries: WorldQueries, state: State, way: str, reason: str) -> Result:
    text = (*queries.rooms[state.room].exits[way].blocked, *queries.messages[reason])
    return Result((Narration(f"{exit_id(state.room, way)} blocked", text),), refusal=reason)
