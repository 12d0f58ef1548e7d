"""Picks a verb's usual result, in the author's words where they wrote some."""

from collections.abc import Callable

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.action_args import actor_of
from bunker_tui.games.adventure.defaults import standard
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result, done, refused, written
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.verbs import (
    boarding,
    handling,
    moving,
    opening,
    orders,
    switching,
    talking,
)


def _use(queries: WorldQueries, state: State, action: Action) -> Result:
    return refused(queries, "no_use_together" if action.second else "no_use")


Handler = Callable[[WorldQueries, State, Action], Result]

_VERBS: dict[str, Handler] = {
    "go": moving.go,
    "exits": moving.exits,
    "look": handling.look,
    "wait": handling.wait,
    "examine": handling.examine,
    "inventory": handling.inventory,
    "take": handling.take,
    "drop": handling.drop,
    "put": handling.put,
    "wear": handling.wear,
    "remove": handling.remove,
    "open": opening.open_,
    "close": opening.close,
    "lock": opening.lock,
    "unlock": opening.unlock,
    "say": talking.say,
    "talk": talking.talk,
    "show": talking.show,
    "give": talking.give,
    "use": _use,
}
_OF_A_FEATURE: dict[str, Handler] = {
    "switch_on": switching.switch,
    "switch_off": switching.switch,
    "get_off": boarding.get_off,
    "score": handling.score,
}
_DOOR_VERBS = ("open", "close", "lock", "unlock", "enter")

# Refusals that only say a thing is not of that sort. Any other depends on the moment, and the
# author's text for the verb could then tell of something that did not happen.
_NOT_THAT_SORT = frozenset(
    ["fixed_in_place", "is_a_character", "does_not_open", "has_no_lock", "not_wearable", "no_use"]
)


def usual_result(queries: WorldQueries, state: State, action: Action) -> Result:
    if actor := actor_of(action):
        return orders.obey(queries, state, action, actor)
    may_be_door = action.verb in _DOOR_VERBS and action.target
    if may_be_door and (at_door := moving.at_door(queries, state, action)):
        return at_door
    subject = action.target or state.room
    owner = queries.objects.get(subject) if action.target else queries.rooms[state.room]
    own = written(queries, state, subject, owner.verbs, action.verb) if owner else None
    if (handler := _handler(queries, action)) is None:
        line = own or _stock(queries, state, action)
        return Result((line,)) if line else done(queries, "nothing_happens")
    if not action.target and standard().verbs[action.verb].target == "needed":
        # A world may let the verb stand alone, for the sake of its rules.
        return Result((own,)) if own else refused(queries, "needs_target")
    if not action.second and standard().verbs[action.verb].second == "needed":
        return refused(queries, "needs_second")
    result = handler(queries, state, action)
    if own and (result.refusal in (None, "not_wanted") or result.refusal in _NOT_THAT_SORT):
        return result._replace(lines=(own,))
    return result


def _handler(queries: WorldQueries, action: Action) -> Handler | None:
    """None for a verb that only has a stock answer."""
    thing = queries.things.get(action.target or "")
    if thing and thing.enterable and action.verb in boarding.BOARDING:
        return boarding.enter
    if thing and thing.switchable and action.verb == "light":
        return switching.switch
    if thing and thing.settable and action.verb == "set":
        return switching.set_
    if action.verb in queries.feature_verbs:
        return _OF_A_FEATURE.get(action.verb)
    return _VERBS.get(action.verb)


def _stock(queries: WorldQueries, state: State, action: Action) -> Narration | None:
    verb = queries.verbs[action.verb]
    text = verb.on_thing if action.target else verb.alone
    if action.target in queries.characters:
        text = verb.on_character or queries.messages["is_a_character"]
    return None if queries.variant(text, state) is None else Narration(action.verb, text)
