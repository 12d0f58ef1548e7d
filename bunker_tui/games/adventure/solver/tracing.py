"""Learns what an action does in every state, by running the real rules on a few of them.

A turn is taken in some state while what the rules ask about it is recorded. Every state that would
answer alike must have the same result, so the next turn is taken in one that would not, until
none is left.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.changes import Changes, both_ways
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.solver.diagrams import ALL, Forest, Node
from bunker_tui.games.adventure.solver.domains import domains_of
from bunker_tui.games.adventure.solver.recording import RecordingQueries
from bunker_tui.games.adventure.solver.symbolic_conditions import SymbolicConditions
from bunker_tui.games.adventure.solver.variables import (
    ABOARD,
    ENDING,
    OVER,
    QUESTION,
    ROOM,
    Kind,
    Variable,
    Variables,
)
from bunker_tui.games.adventure.state import HERE, PLAYER, State
from bunker_tui.games.adventure.turn import Beat, Turn, act, tick

TRACING_WORK = 1_500_000
WORK_OF_A_TURN = 20


class Case(NamedTuple):
    """One way that an action, or a rule that runs every turn, can go."""

    guard: Node
    effects: Mapping[Variable, int]
    accepted: bool
    """Whether the every-turn rules follow."""
    rule: int | None
    """The number of the rule that fired."""
    example: State
    """A state in which it goes this way."""


def written_by(queries: WorldQueries, changes: Changes) -> Iterator[Variable]:
    """The variables that changes may set, but for the places of those who follow the player."""
    yield from (Variable(Kind.FLAG, name) for name in (*changes.set, *changes.clear))
    yield from (Variable(Kind.STATE, name) for name in changes.state)
    yield from (Variable(Kind.COUNTER, name) for name in (*changes.count, *changes.reset))
    yield from (Variable(Kind.TRUST, name) for name in changes.trust)
    for name in both_ways(queries, (*changes.lock, *changes.unlock)):
        yield Variable(Kind.UNLOCKED, name)
    for name, place in changes.move.items():
        yield ROOM if name == PLAYER else Variable(Kind.PLACE, name)
        if name == PLAYER and place != HERE:
            yield Variable(Kind.VISITED, place)
    seats = (name in queries.things and queries.things[name].enterable for name in changes.move)
    if changes.aboard or PLAYER in changes.move or any(seats):
        yield ABOARD
    if changes.end or changes.finish:
        yield from (ENDING, OVER)


class Tracer:
    """Finds the cases of each action and every-turn rule, over all of a world's variables."""

    def __init__(
        self,
        rules: AdventureRules,
        starts: Sequence[State],
        strays: Iterable[tuple[str, str]] = (),
        tidy: bool = False,
        work: int = TRACING_WORK,
    ) -> None:
        """A tidy player drops and puts away nothing. That is enough to find most ways to win."""
        self.queries = queries = rules.queries
        self.rules, self.book = rules, rules.book
        self.starts = starts
        self.tidy = tidy
        self.work = work
        self.variables = Variables(domains_of(queries, rules.book, starts, strays, tidy))
        self.forest = Forest(self.variables.sizes, work)
        self.conditions = SymbolicConditions(queries, self.variables, self.forest)
        self._recorder = RecordingQueries(queries, self.conditions)
        self._cases: dict[Action | int, list[Case]] = {}

    def cases(self, cause: Action | int) -> list[Case]:
        """Of an action, or of the every-turn rule with this index."""
        if cause not in self._cases:
            self._cases[cause] = list(self._trace(cause))
        return self._cases[cause]

    def _trace(self, cause: Action | int) -> Iterator[Case]:
        forest, left = self.forest, ALL
        while left:
            forest.spend(WORK_OF_A_TURN)
            state = self.variables.state(forest.example(left))
            if knot := self._knot(state):
                left = forest.without(left, knot)
                continue
            outcomes = list(self._recorder.outcomes(partial(self._outcome, cause, state)))
            alike = forest.all_of(case.guard for case, _ in outcomes)
            before, left = left, forest.without(left, alike)
            assert left != before, f"the queries and their symbolic form disagree on {cause}"
            for case, after in outcomes:
                if not (self.tidy and self.variables.strays(after)):
                    yield case

    def _outcome(self, cause: Action | int, state: State) -> tuple[Case, State]:
        """Every-turn rules are traced apart, or each action would have a case for each timer."""
        watched = self._recorder.watching(state)
        if isinstance(cause, Action):
            beats = act(self._recorder, self.book, watched, cause).beats
        else:
            beats = [beat] if (beat := tick(self._recorder, self.book, watched, cause)) else []
        case = self._with_question(self._case(state, beats), cause, beats)
        return case, beats[-1].after if beats else state

    def _case(self, state: State, beats: Sequence[Beat]) -> Case:
        recorder, forest, levels = self._recorder, self.forest, self.variables.levels
        read, written = dict.fromkeys(recorder.read), dict.fromkeys(recorder.led)
        for beat in beats:
            if changes := beat.result.changes:
                written |= dict.fromkeys(written_by(self.queries, self._made(changes, beat.after)))
                read |= dict.fromkeys(Variable(Kind.COUNTER, name) for name in changes.count)
        parts = []
        for truth, answer, at_first in recorder.asked:
            tested = () if at_first else sorted(forest.support(truth))
            if any(levels[variable] in tested for variable in written):
                read |= dict.fromkeys(self.variables.at[level] for level in tested)
            else:
                parts.append(truth if answer else forest.without(ALL, truth))
        number = self.variables.number
        parts[:0] = [forest.among(levels[v], [number(state, v)]) for v in read if v in levels]
        rules = [n for beat in beats if (n := beat.result.rule_number) is not None]
        return Case(
            forest.all_of(parts),
            {variable: number(beats[-1].after, variable) for variable in written},
            accepted=not (beats and (beats[0].result.refusal or beats[0].result.takes_no_time)),
            rule=rules[0] if rules else None,
            example=state,
        )

    def _with_question(self, case: Case, cause: Action | int, beats: Sequence[Beat]) -> Case:
        """Adds the question that the case opens, or that it closes the open one."""
        questions = self.variables.domains[QUESTION]
        if case.rule is not None and self.book.rules[case.rule].ask:
            value = questions.index(self.book.names[case.rule])
        elif questions[1:] and isinstance(cause, Action) and Turn(cause, [*beats]).closes_question:
            value = 0
        else:
            return case
        return case._replace(effects={**case.effects, QUESTION: value})

    def _made(self, changes: Changes, after: State) -> Changes:
        """Without the moves that would have put a thing inside itself."""
        moves = {
            name: place
            for name, place in changes.move.items()
            if place not in self.queries.things
            or after.places.get(name, self.queries.homes[name]) == place
        }
        return changes._replace(move=moves)

    def _knot(self, state: State) -> Node | None:
        """If something is inside itself, all the states where it is so. Play never has one."""
        for name in state.places:
            chain = [name]
            while chain[-1] in self.queries.homes and chain.count(chain[-1]) == 1:
                chain.append(self.queries.place(state, chain[-1]))
            if chain[-1] in self.queries.homes:
                loop = chain[chain.index(chain[-1]) :]
                return self.forest.all_of(map(self.conditions.is_at, loop, loop[1:]))
        return None
