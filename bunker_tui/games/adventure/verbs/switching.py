"""Things that switch on and off, and dials."""

from bunker_tui.engine.action import Action
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.action_args import text_of
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Result, done, refused
from bunker_tui.games.adventure.state import OFF, ON, State

_MOST_LISTED = 12


def switch(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if name not in queries.things or not queries.things[name].switchable:
        return refused(queries, "does_not_switch")
    wanted, now = OFF if action.verb == "switch_off" else ON, queries.state_of(state, name)
    if now == wanted:
        return refused(queries, f"already_switched_{wanted}")
    if now not in (ON, OFF):  # A rule has put it out of order.
        return refused(queries, "will_not_switch")
    return done(queries, f"switched_{wanted}", Changes(state={name: wanted}))


def set_(queries: WorldQueries, state: State, action: Action) -> Result:
    name, wanted = str(action.target), text_of(action)
    states = queries.things[name].states
    if wanted is None or wanted not in states:
        few = len(states) <= _MOST_LISTED
        settings = listed(states, "or") if few else f"{states[0]} to {states[-1]}"
        return refused(queries, "no_such_setting", settings=settings)
    return done(queries, "set_to", Changes(state={name: wanted}))
