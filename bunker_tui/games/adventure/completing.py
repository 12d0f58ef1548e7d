"""Fills in what an action leaves unsaid, and finds what a vague verb stands for."""

from dataclasses import replace

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.games.adventure.action_args import actor_of, text_of
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Result
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.schema import Thing
from bunker_tui.games.adventure.state import ON, PLAYER, WORN, State
from bunker_tui.games.adventure.verbs.boarding import BOARDING

_FLICKING = ("push", "pull", "turn")


def completed(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> Action:
    verb, target = action.verb, action.target
    if verb == GO:
        exit = queries.exits(state).get(target or "")
        return replace(action, target=exit.to) if exit else action
    if actor_of(action):
        return action
    if (
        verb in ("look", "examine")
        and target == PLAYER
        and not queries.adventure.player.description
    ):
        return replace(action, verb="inventory", target=None)
    if verb == "look" and target:
        return replace(action, verb="examine")
    requests = queries.things[target].requests if target in queries.things else {}
    if verb in requests and queries.in_reach(state, str(target)):
        action = Action(SAY, intent=requests[verb], seat=action.seat, words=action.words)
    if action.verb in (SAY, "talk"):
        return _addressed(queries, book, state, action)
    if verb in ("give", "show") and not action.second:
        return replace(action, second=next(iter(queries.listeners(state)), None))
    if verb == "get_off" and not target:
        return replace(action, target=state.aboard)
    if text_of(action) is not None and not target:
        ruled = (name for name in book.text_targets if book.matching(replace(action, target=name)))
        return replace(action, target=next((n for n in ruled if queries.in_reach(state, n)), None))
    return action


def _addressed(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> Action:
    intent = queries.adventure.intents.get(action.intent or "")
    if action.verb == SAY and not (queries.holds(intent.when, state) if intent else action.intent):
        action = replace(action, intent=OTHER)
    if action.target:
        return action
    listeners = queries.listeners(state)
    fitting = [name for name in listeners if action.intent in book.answers[name]]
    if text_of(action) is not None:
        fitting = [name for name in listeners if name in book.text_targets]
    return replace(action, target=next(iter(fitting or listeners), None))


def stood_for(queries: WorldQueries, state: State, action: Action, usual: Result) -> Action | None:
    """What a verb stands for, where no rule gives it a meaning of its own. That obeys the same
    rules as if it had been typed."""
    verb, thing = action.verb, queries.things.get(action.target or "")
    if actor_of(action):
        return None
    is_leaving = (verb, action.target) in (("stand", None), (GO, "out"))
    if is_leaving and state.aboard:
        return replace(action, verb="get_off", target=None)
    if (verb, action.target) == ("sit", None):
        seats = (name for name, it in queries.things.items() if it.enterable and not it.vehicle)
        seat = next((name for name in seats if queries.in_reach(state, name)), None)
        return replace(action, verb="enter", target=seat) if seat else None
    return _done_to(queries, state, action, thing, usual) if thing else None


def _done_to(
    queries: WorldQueries, state: State, action: Action, thing: Thing, usual: Result
) -> Action | None:
    verb = action.verb
    if thing.enterable and verb in BOARDING[1:]:
        return replace(action, verb="enter")
    if thing.switchable and verb == "light":
        return replace(action, verb="switch_on")
    if thing.switchable and verb in _FLICKING and not action.second:
        return _used(queries, state, action, thing)
    if verb in ("switch_on", "switch_off") and usual.refusal == "does_not_switch":
        vague = "use" if verb == "switch_on" else "turn"
        meant = thing.synonyms.get(vague, vague)
        return replace(action, verb=meant) if not meant.startswith("switch_") else None
    if verb == "remove" and usual.refusal:
        loose = not queries.is_at(state, str(action.target), PLAYER, WORN)
        return replace(action, verb="take") if loose else None
    return _used(queries, state, action, thing) if verb == "use" and usual.refusal else None


def _used(queries: WorldQueries, state: State, action: Action, thing: Thing) -> Action | None:
    if action.second is None and thing.switchable:
        is_on = queries.state_of(state, str(action.target)) == ON
        return replace(action, verb="switch_off" if is_on else "switch_on")
    if action.second is None:
        verb = "wear" if thing.wearable else "enter" if thing.enterable else None
        return replace(action, verb=verb) if verb else None
    if action.second in queries.characters:
        return replace(action, verb="show")
    keys = [exit.key for exit in queries.exits(state).values() if exit.door == action.second]
    if action.target in (queries.things[action.second].key, *keys):
        return replace(action, verb="unlock", target=action.second, second=action.target)
    return None
