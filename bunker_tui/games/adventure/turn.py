"""Works out a turn, without any of its words. Play and the solver both go through here."""

from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.games.adventure.changes import changed
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Result, refused
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.state import PLAYER, WORN, State
from bunker_tui.games.adventure.verbs.usual import usual_result

LOOKING = frozenset(["look", "examine", "inventory", "exits"])
"""The verbs that leave a rule's question open, as long as they change nothing."""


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

    @property
    def after(self) -> State:
        return self.beats[-1].after

    @property
    def refusal(self) -> str | None:
        return self.beats[0].result.refusal

    @property
    def fired(self) -> list[int]:
        """The numbers of the rules that had a part in it."""
        return [n for beat in self.beats if (n := beat.result.rule_number) is not None]

    @property
    def closes_question(self) -> bool:
        only_looked = self.action.verb in LOOKING and not self.beats[0].result.changes
        return not (self.refusal or only_looked)

    def open_question(self, book: Rulebook) -> str | None:
        """The name of the rule whose yes-or-no question is open afterwards."""
        if asking := [number for number in self.fired if book.rules[number].ask]:
            return book.names[asking[-1]]
        return None if self.closes_question else self.beats[0].before.said.asking_rule


def take_turn(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> Turn:
    action = _completed(queries, book, state, action)
    refusal = _check(queries, state, action)
    results = [refusal] if refusal else _results(queries, book, state, action)
    if len(results) == 1 and results[0].refusal and not results[0].rule and not refusal:
        meant = _meant(queries, state, action)
        if meant is not None:
            return take_turn(queries, book, state, meant)
    beats = []
    for result in results:
        beats.append(_beat(queries, state, result))
        state = beats[-1].after
    if not results[0].refusal:
        for number in book.every_turn:
            rooms = book.rules[number].when.room  # In a large world, most are for somewhere else.
            if (not rooms or state.room in rooms) and (beat := tick(queries, book, state, number)):
                beats.append(beat)
                state = beat.after
    return Turn(action, beats)


def tick(queries: WorldQueries, book: Rulebook, state: State, number: int) -> Beat | None:
    """The part of a rule that runs every turn, if it holds."""
    runs = not state.over and queries.holds(book.rules[number].when, state)
    return _beat(queries, state, book.results[number]) if runs else None


def _beat(queries: WorldQueries, state: State, result: Result) -> Beat:
    return Beat(result, state, changed(queries, state, result.changes) if result.changes else state)


def _results(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> list[Result]:
    ruled = book.first(state, action)
    if ruled and not ruled.refusal and _is_far(queries, state, action):
        ruled = None  # Naming a distant room must not set off a rule for walking into it.
    if ruled and ruled.rule and not ruled.rule.after:
        return [ruled]
    usual = usual_result(queries, state, action)
    return [usual, ruled] if ruled and not usual.refusal else [usual]


def _is_far(queries: WorldQueries, state: State, action: Action) -> bool:
    if action.verb != GO or action.target not in queries.rooms:
        return False
    return all(exit.to != action.target for exit in queries.exits(state).values())


def _completed(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> Action:
    verb, target = action.verb, action.target
    if verb == GO:
        exit = queries.exits(state).get(target or "")
        return replace(action, target=exit.to) if exit else action
    if verb == "look" and target:
        return replace(action, verb="examine")
    requests = queries.things[target].requests if target in queries.things else {}
    if verb in requests and queries.in_reach(state, str(target)):
        action = Action(SAY, intent=requests[verb], seat=action.seat, words=action.words)
    if action.verb == SAY and not action.intent:
        action = replace(action, intent=OTHER)
    if action.verb in (SAY, "talk") and not action.target:
        listeners = queries.listeners(state)
        fitting = [name for name in listeners if action.intent in book.answers[name]]
        return replace(action, target=next(iter(fitting or listeners), None))
    if verb in ("give", "show") and not action.second:
        return replace(action, second=next(iter(queries.listeners(state)), None))
    return action


def _meant(queries: WorldQueries, state: State, action: Action) -> Action | None:
    """What a vague verb stands for, where it has no meaning of its own. It obeys the same rules."""
    thing = queries.things.get(action.target or "")
    if thing is None or action.verb not in ("use", "remove"):
        return None
    if action.verb == "remove":
        loose = not queries.is_at(state, str(action.target), PLAYER, WORN)
        return replace(action, verb="take") if loose else None
    if action.second is None:
        return replace(action, verb="wear") if thing.wearable else None
    if action.second in queries.characters:
        return replace(action, verb="show")
    keys = [exit.key for exit in queries.exits(state).values() if exit.door == action.second]
    if action.target in (queries.things[action.second].key, *keys):
        return replace(action, verb="unlock", target=action.second, second=action.target)
    return None


def _check(queries: WorldQueries, state: State, action: Action) -> Result | None:
    """The refusals that no rule overrides."""
    if state.over:
        return refused(queries, "over")
    verb = queries.verbs.get(action.verb)
    if verb is None:
        return refused(queries, "unknown_verb")
    if action.verb in (SAY, "talk"):
        return _check_speech(queries, state, action)
    if verb.target == "needed" and not action.target:
        return refused(queries, "needs_target")
    if verb.second == "needed" and not action.second:
        return refused(queries, "needs_second")
    for name in () if action.verb == GO else (action.target, action.second):
        if name and not queries.in_reach(state, name):
            return _out_of_reach(queries, state, name)
    return None


def _check_speech(queries: WorldQueries, state: State, action: Action) -> Result | None:
    if action.target is None:
        return refused(queries, "nobody_hears")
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
