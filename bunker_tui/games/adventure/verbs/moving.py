"""Going places, and the doors on the way."""

from bunker_tui.engine.action import GO, Action
from bunker_tui.games.adventure.atlas import Atlas, exit_id
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.result import Line, Result, done, message, refused
from bunker_tui.games.adventure.state import PLAYER, State


def exits_named(atlas: Atlas, state: State) -> str:
    """`east (Control Room), down`: a room is named once it is known."""
    return ", ".join(
        f"{way} ({atlas.name(exit.to)})"
        if exit.to in state.visited or atlas.rooms[exit.to].known
        else way
        for way, exit in atlas.exits(state).items()
    )


def go(atlas: Atlas, state: State, action: Action) -> Result:
    ways = [way for way, exit in atlas.exits(state).items() if exit.to == action.target]
    if ways:
        results = [_through(atlas, state, way) for way in ways]
        return next((result for result in results if not result.refusal), results[0])
    if action.target == state.room:
        return refused(atlas, "already_there")
    named = exits_named(atlas, state)
    return refused(atlas, "no_way" if named else "no_exits", exits=named)


def exits(atlas: Atlas, state: State, action: Action) -> Result:
    named = exits_named(atlas, state)
    return done(atlas, "exits_here" if named else "no_exits", exits=named)


def at_door(atlas: Atlas, state: State, action: Action) -> Result | None:
    """The result of a verb used on an exit's door, or None if it is no such thing."""
    doors = [way for way, exit in atlas.exits(state).items() if exit.door == action.target]
    if not doors:
        return None
    way = doors[0]
    exit = atlas.rooms[state.room].exits[way]
    if action.verb == "enter":
        return go(atlas, state, Action(GO, exit.to))
    name = (exit_id(state.room, way),)
    if not atlas.locked(state, state.room, way):
        if action.verb == "lock" and exit.locked and exit.key and atlas.wields(state, exit.key):
            return done(atlas, "locked", Changes(lock=name), key=atlas.the(exit.key))
        if action.verb in ("close", "lock"):
            return refused(atlas, "way_stays_open")
        if not atlas.holds(exit.when, state):
            return _blocked(atlas, state, way, "way_blocked")
        return done(atlas, "way_is_open", direction=way)
    if action.verb in ("close", "lock"):
        return refused(atlas, "already_locked")
    if action.second and action.second != exit.key:
        return refused(atlas, "wrong_key")
    if exit.key and atlas.wields(state, exit.key):
        return done(atlas, "unlocked", Changes(unlock=name), key=atlas.the(exit.key))
    return _blocked(atlas, state, way, "way_locked")


def _through(atlas: Atlas, state: State, way: str) -> Result:
    exit = atlas.rooms[state.room].exits[way]
    name = exit_id(state.room, way)
    lines = [Line(name, exit.say)]
    changes = Changes(move={PLAYER: exit.to})
    if atlas.locked(state, state.room, way):
        if not (exit.key and atlas.wields(state, exit.key)):
            return _blocked(atlas, state, way, "way_locked")
        lines.insert(0, message(atlas, "way_unlocked", key=atlas.the(exit.key)))
        changes = changes._replace(unlock=(name,))
    if not atlas.holds(exit.when, state):
        return _blocked(atlas, state, way, "way_blocked")
    return Result(tuple(lines), changes, looks=True)


def _blocked(atlas: Atlas, state: State, way: str, reason: str) -> Result:
    text = (*atlas.rooms[state.room].exits[way].blocked, *atlas.messages[reason])
    return Result((Line(f"{exit_id(state.room, way)} blocked", text),), refusal=reason)
