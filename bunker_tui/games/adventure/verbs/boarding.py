"""Getting into and onto things, and off them again."""

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result, done, message, refused, written
from bunker_tui.games.adventure.state import NOTHING, State

BOARDING = ("enter", "sit", "stand", "climb", "ride", "sleep")
"""Used on an enterable thing, the others stand for the first."""


def enter(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    thing = queries.things[name]
    if state.aboard == name:
        return refused(queries, f"already_aboard_{thing.enterable}")
    if not queries.is_at(state, name, state.room):
        return refused(queries, "not_on_the_ground")
    if thing.enterable == "in" and queries.shut(state, name):
        return refused(queries, "is_closed", second=queries.the(name))
    result = done(queries, f"got_{thing.enterable}", Changes(aboard=name))
    own = (written(queries, state, name, thing.verbs, verb) for verb in BOARDING)
    return result._replace(lines=(next(filter(None, own), result.lines[0]),))


def get_off(queries: WorldQueries, state: State, action: Action) -> Result:
    if state.aboard is None or state.aboard != action.target:
        return refused(queries, "not_aboard")
    return Result((leaving(queries, state.aboard),), Changes(aboard=NOTHING))


def leaving(queries: WorldQueries, name: str) -> Narration:
    told = "got_out" if queries.things[name].enterable == "in" else "got_off"
    return message(queries, told, thing=queries.the(name))
