"""What a character does when told to, where no rule says otherwise."""

from bunker_tui.engine.action import GO, Action
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result, done, refused
from bunker_tui.games.adventure.state import LOCKED, PLAYER, State
from bunker_tui.games.adventure.verbs import opening, switching

CARRYING = ("take", "drop", "give")
WORKING = {
    "open": opening.open_,
    "close": opening.close,
    "switch_on": switching.switch,
    "switch_off": switching.switch,
}


def obey(queries: WorldQueries, state: State, action: Action, actor: str) -> Result:
    who = queries.characters[actor]
    is_willing = who.obeys is not None and queries.holds(who.obeys, state)
    if not (is_willing and queries.is_at(state, actor, state.room)):
        text = (*who.declines, *queries.messages["declines"])
        return Result((Narration(f"{actor} declines", text),), refusal="declines")
    if action.verb == GO:
        return _go(queries, state, action, actor)
    name, changes = action.target or "", None
    if name in queries.things and action.verb in CARRYING:
        changes = _carry(queries, state, action, actor)
    # The key to a locked thing would be the player's.
    elif name and action.verb in WORKING and queries.state_of(state, name) != LOCKED:
        changes = WORKING[action.verb](queries, state, action).changes
    if changes is None:
        return refused(queries, "cannot_obey")
    if changes.move.get(name) == PLAYER and queries.is_full(state, PLAYER):
        return refused(queries, "hands_full")
    return done(queries, f"obeys_{action.verb}", changes)


def _go(queries: WorldQueries, state: State, action: Action, actor: str) -> Result:
    for way, exit in queries.rooms[state.room].exits.items():
        if exit.to == action.target and queries.is_open(state, state.room, way):
            return done(queries, "obeys_go", Changes(move={actor: exit.to}), direction=way)
    return refused(queries, "cannot_obey")


def _carry(queries: WorldQueries, state: State, action: Action, actor: str) -> Changes | None:
    name = str(action.target)
    if not queries.things[name].portable:
        return None
    if action.verb == "take":
        return None if queries.keeper(state, name) else Changes(move={name: actor})
    if action.second or not queries.inside(state, name, actor):
        return None
    return Changes(move={name: PLAYER if action.verb == "give" else state.room})
