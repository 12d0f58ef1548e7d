"""Works out a turn, without any of its words. Play and the solver both go through here."""

from typing import NamedTuple

from bunker_tui.engine.action import GO, Action
from bunker_tui.games.adventure.changes import changed
from bunker_tui.games.adventure.completing import completed, stood_for
from bunker_tui.games.adventure.preconditions import impossible
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Result
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.verbs.usual import usual_result
from bunker_tui.games.adventure.wandering import step, wanderer_of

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
    def takes_time(self) -> bool:
        """Whether the every-turn rules follow the action."""
        return not (self.refusal or self.beats[0].result.takes_no_time)

    @property
    def fired(self) -> list[int]:
        """The numbers of the rules that had a part in it."""
        return [n for beat in self.beats if (n := beat.result.rule_number) is not None]

    @property
    def closes_question(self) -> bool:
        only_looked = self.action.verb in LOOKING and not self.beats[0].result.changes
        return self.takes_time and not only_looked

    def open_question(self, book: Rulebook) -> str | None:
        """The name of the rule whose yes-or-no question is open afterwards."""
        if asking := [number for number in self.fired if book.rules[number].ask]:
            return book.names[asking[-1]]
        return None if self.closes_question else self.beats[0].before.said.asking_rule


def take_turn(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> Turn:
    turn = act(queries, book, state, action)
    state = turn.after
    due = book.due(state.room, state.flags, 0) if turn.takes_time else ()
    while due:
        number, due = due[0], due[1:]
        if beat := tick(queries, book, state, number):
            turn.beats.append(beat)
            state = beat.after
            due = book.due(state.room, state.flags, number + 1)
    return turn


def act(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> Turn:
    """A turn as far as the rules that run every turn."""
    action = completed(queries, book, state, action)
    if refusal := impossible(queries, state, action):
        return Turn(action, [Beat(refusal, state, state)])
    results = _results(queries, book, state, action)
    if not results[-1].rule and (meant := stood_for(queries, state, action, results[0])):
        return act(queries, book, state, meant)
    beats = []
    for result in results:
        beats.append(_beat(queries, state, result))
        state = beats[-1].after
    return Turn(action, beats)


def tick(queries: WorldQueries, book: Rulebook, state: State, number: int) -> Beat | None:
    """The part of a rule that runs every turn, if it holds."""
    if state.over or not book.holds(queries, state, number):
        return None
    result = book.results[number]
    if wanderer := wanderer_of(book.rules[number]):
        result = result._replace(changes=step(queries, state, wanderer, number))
    return _beat(queries, state, result)


def _beat(queries: WorldQueries, state: State, result: Result) -> Beat:
    return Beat(result, state, changed(queries, state, result.changes) if result.changes else state)


def _results(queries: WorldQueries, book: Rulebook, state: State, action: Action) -> list[Result]:
    if action.verb == "score" and queries.points:  # Asking is no act, whatever a rule forbids.
        return [usual_result(queries, state, action)]
    ruled = book.first(queries, state, action)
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
