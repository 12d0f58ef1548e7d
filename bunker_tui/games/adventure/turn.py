"""Works out a turn, without any of its words. Play and the solver both go through here."""

from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.games.adventure.atlas import Atlas
from bunker_tui.games.adventure.changes import changed
from bunker_tui.games.adventure.result import Result, refused
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.schema import Rule
from bunker_tui.games.adventure.state import PLAYER, WORN, State
from bunker_tui.games.adventure.verbs.usual import usual_result


class Beat(NamedTuple):
    """One verb's or rule's part in a turn."""

    result: Result
    before: State
    after: State


class Turn(NamedTuple):
    action: Action
    """As it was carried out, with what was left unsaid filled in."""
    beats: list[Beat]
    """Never empty. A refused turn has just one."""


def take_turn(atlas: Atlas, book: Rulebook, state: State, action: Action) -> Turn:
    action = _completed(atlas, book, state, action)
    refusal = _check(atlas, state, action)
    results = [refusal] if refusal else _results(atlas, book, state, action)
    if len(results) == 1 and results[0].refusal and not results[0].rule and not refusal:
        meant = _meant(atlas, state, action)
        if meant is not None:
            return take_turn(atlas, book, state, meant)
    beats = []
    for result in results:
        beats.append(_beat(atlas, state, result))
        state = beats[-1].after
    if not results[0].refusal:
        for rule, result in book.every_turn:
            rooms = rule.when.room  # In a large world, most of them are for somewhere else.
            if (not rooms or state.room in rooms) and (beat := tick(atlas, state, rule, result)):
                beats.append(beat)
                state = beat.after
    return Turn(action, beats)


def tick(atlas: Atlas, state: State, rule: Rule, result: Result) -> Beat | None:
    """The part of a rule that runs every turn, if it holds."""
    runs = not state.over and atlas.holds(rule.when, state)
    return _beat(atlas, state, result) if runs else None


def _beat(atlas: Atlas, state: State, result: Result) -> Beat:
    return Beat(result, state, changed(atlas, state, result.changes) if result.changes else state)


def _results(atlas: Atlas, book: Rulebook, state: State, action: Action) -> list[Result]:
    ruled = book.first(state, action)
    if ruled and not ruled.refusal and _is_far(atlas, state, action):
        ruled = None  # Naming a distant room must not set off a rule for walking into it.
    if ruled and ruled.rule and not ruled.rule.after:
        return [ruled]
    usual = usual_result(atlas, state, action)
    return [usual, ruled] if ruled and not usual.refusal else [usual]


def _is_far(atlas: Atlas, state: State, action: Action) -> bool:
    if action.verb != GO or action.target not in atlas.rooms:
        return False
    return all(exit.to != action.target for exit in atlas.exits(state).values())


def _completed(atlas: Atlas, book: Rulebook, state: State, action: Action) -> Action:
    verb, target = action.verb, action.target
    if verb == GO:
        exit = atlas.exits(state).get(target or "")
        return replace(action, target=exit.to) if exit else action
    if verb == "look" and target:
        return replace(action, verb="examine")
    requests = atlas.things[target].requests if target in atlas.things else {}
    if verb in requests and atlas.in_reach(state, str(target)):
        action = Action(SAY, intent=requests[verb], seat=action.seat, words=action.words)
    if action.verb == SAY and not action.intent:
        action = replace(action, intent=OTHER)
    if action.verb in (SAY, "talk") and not action.target:
        listeners = atlas.listeners(state)
        fitting = [name for name in listeners if action.intent in book.answers[name]]
        return replace(action, target=next(iter(fitting or listeners), None))
    if verb in ("give", "show") and not action.second:
        return replace(action, second=next(iter(atlas.listeners(state)), None))
    return action


def _meant(atlas: Atlas, state: State, action: Action) -> Action | None:
    """What a vague verb stands for, where it has no meaning of its own. It obeys the same rules."""
    thing = atlas.things.get(action.target or "")
    if thing is None or action.verb not in ("use", "remove"):
        return None
    if action.verb == "remove":
        loose = not atlas.is_at(state, str(action.target), PLAYER, WORN)
        return replace(action, verb="take") if loose else None
    if action.second is None:
        return replace(action, verb="wear") if thing.wearable else None
    if action.second in atlas.characters:
        return replace(action, verb="show")
    keys = [exit.key for exit in atlas.exits(state).values() if exit.door == action.second]
    if action.target in (atlas.things[action.second].key, *keys):
        return replace(action, verb="unlock", target=action.second, second=action.target)
    return None


def _check(atlas: Atlas, state: State, action: Action) -> Result | None:
    """The refusals that no rule overrides."""
    if state.over:
        return refused(atlas, "over")
    verb = atlas.verbs.get(action.verb)
    if verb is None:
        return refused(atlas, "unknown_verb")
    if action.verb in (SAY, "talk"):
        return _check_speech(atlas, state, action)
    if verb.target == "needed" and not action.target:
        return refused(atlas, "needs_target")
    if verb.second == "needed" and not action.second:
        return refused(atlas, "needs_second")
    for name in () if action.verb == GO else (action.target, action.second):
        if name and not atlas.in_reach(state, name):
            return _out_of_reach(atlas, state, name)
    return None


def _check_speech(atlas: Atlas, state: State, action: Action) -> Result | None:
    if action.target is None:
        return refused(atlas, "nobody_hears")
    if not atlas.in_reach(state, action.target):
        return _out_of_reach(atlas, state, action.target)
    if action.target not in atlas.characters:
        return refused(atlas, "not_a_character", second=atlas.the(action.target))
    if (
        action.verb == SAY
        and action.intent != OTHER
        and action.intent not in atlas.adventure.intents
    ):
        return refused(atlas, "unknown_intent")
    return None


def _out_of_reach(atlas: Atlas, state: State, name: str) -> Result:
    if room := atlas.known_room_of(state, name):
        return refused(atlas, "elsewhere", thing=atlas.the(name), room=atlas.name(room))
    return refused(atlas, "not_here")
