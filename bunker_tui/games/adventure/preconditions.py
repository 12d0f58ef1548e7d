"""The refusals that no rule overrides."""

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.games.adventure.action_args import actor_of, text_of
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Result, refused
from bunker_tui.games.adventure.state import PLAYER, State


def impossible(queries: WorldQueries, state: State, action: Action) -> Result | None:
    """The refusal of an action that is incomplete, or whose objects are out of reach."""
    if state.over:
        return refused(queries, "over")
    verb, actor = queries.verbs.get(action.verb), actor_of(action)
    if verb is None or (actor is not None and actor not in queries.characters):
        return refused(queries, "unknown_verb")
    if actor and not queries.in_reach(state, actor):
        return _out_of_reach(queries, state, actor)
    if action.verb in (SAY, "talk"):
        return _unspeakable(queries, state, action)
    if (action.verb, action.target, action.second) == ("examine", PLAYER, None):
        return None
    if verb.target == "needed" and not action.target:
        return refused(queries, "needs_target")
    if verb.second == "needed" and not (action.second or (actor and action.verb == "give")):
        return refused(queries, "needs_second")
    for name in () if action.verb == GO else (action.target, action.second):
        if name and not queries.in_reach(state, name):
            return _out_of_reach(queries, state, name)
    if action.verb == "examine" and queries.is_dark(state):
        return refused(queries, "too_dark")
    return None


def _unspeakable(queries: WorldQueries, state: State, action: Action) -> Result | None:
    if action.target is None:  # A magic word needs no listener.
        is_word = action.verb == SAY and action.intent == OTHER and text_of(action)
        return None if is_word else refused(queries, "nobody_hears")
    if not queries.in_reach(state, action.target):
        return _out_of_reach(queries, state, action.target)
    if action.target not in queries.characters:
        return refused(queries, "not_a_character", second=queries.the(action.target))
    if (
        action.verb == SAY
        and action.intent != OTHER
        and action.intent not in queries.adventure.intents
    ):
        return refused(queries, "unknown_intent")
    return None


def _out_of_reach(queries: WorldQueries, state: State, name: str) -> Result:
    if room := queries.known_room_of(state, name):
        return refused(queries, "elsewhere", thing=queries.the(name), room=queries.name(room))
    return refused(queries, "not_here")
