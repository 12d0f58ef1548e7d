"""Learns what an action does in every state, by running the real rules on a few of them.

A turn is taken in some state while the queries notes what the rules ask. Every state that would
answer alike must have the same result, so the next turn is taken in one that would not, until
none is left.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.changes import Changes, both_ways
from bunker_tui.games.adventure.queries import WorldQueries, exit_id
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.schema import Condition, Text
from bunker_tui.games.adventure.solver.diagrams import ALL, Forest, Node
from bunker_tui.games.adventure.solver.symbolic_conditions import Truths
from bunker_tui.games.adventure.solver.variables import (
    ENDING,
    OVER,
    ROOM,
    Kind,
    Variable,
    Variables,
    domains_of,
)
from bunker_tui.games.adventure.state import HERE, PLAYER, State
from bunker_tui.games.adventure.turn import Beat, take_turn, tick

T = TypeVar("T")

TRACING_WORK = 1_500_000
WORK_OF_A_TURN = 20


class Case(NamedTuple):
    """One way that an action, or a rule that runs every turn, can go."""

    guard: Node
    effects: Mapping[Variable, int]
    accepted: bool
    rule: int | None
    """The index of the rule that fired."""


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
    if changes.end or changes.finish:
        yield from (ENDING, OVER)


class Tracer:
    def __init__(
        self,
        queries: WorldQueries,
        strays: Iterable[tuple[str, str]] = (),
        tidy: bool = False,
        work: int = TRACING_WORK,
    ) -> None:
        """A tidy player drops and puts away nothing. That is enough to find most ways to win."""
        self.queries = queries
        self.tidy = tidy
        self.work = work
        self.variables = Variables(domains_of(queries, strays, tidy))
        self.forest = Forest(self.variables.sizes, work)
        self.truths = Truths(queries, self.variables, self.forest)
        self.start = State(
            queries.adventure.story.start, frozenset([queries.adventure.story.start])
        )
        self._spy = _Spy(queries, self.truths)
        self._book = Rulebook(self._spy)
        # Traced apart, or every action would have a case for each tick of each timer.
        self._ticks = {id(rule): result for rule, result in self._book.every_turn}
        self._book.every_turn = []
        self._numbers = {id(rule): number for number, rule in enumerate(self._book.rules)}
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
            state = self.variables.state(self.start, forest.example(left))
            if knot := self._knot(state):
                left = forest.without(left, knot)
                continue
            beats = self._beats(cause, self._spy.watching(state))
            case = self._case(state, beats)
            before, left = left, forest.without(left, case.guard)
            assert left != before, f"the queries and its truths disagree about {cause} in {state}"
            if not (self.tidy and beats and self.variables.strays(beats[-1].after)):
                yield case

    def _beats(self, cause: Action | int, state: State) -> Sequence[Beat]:
        if isinstance(cause, Action):
            return take_turn(self._spy, self._book, state, cause).beats
        rule = self._book.rules[cause]
        beat = tick(self._spy, state, rule, self._ticks[id(rule)])
        return [beat] if beat else []

    def _case(self, state: State, beats: Sequence[Beat]) -> Case:
        spy, forest, levels = self._spy, self.forest, self.variables.levels
        read, written = dict.fromkeys(spy.read), dict.fromkeys(spy.led)
        for beat in beats:
            if changes := beat.result.changes:
                written |= dict.fromkeys(written_by(self.queries, self._made(changes, beat.after)))
                read |= dict.fromkeys(Variable(Kind.COUNTER, name) for name in changes.count)
        parts = []
        for truth, answer, at_first in spy.asked:
            tested = () if at_first else sorted(forest.support(truth))
            if any(levels[variable] in tested for variable in written):
                read |= dict.fromkeys(self.variables.at[level] for level in tested)
            else:
                parts.append(truth if answer else forest.without(ALL, truth))
        number = self.variables.number
        parts[:0] = [forest.among(levels[v], [number(state, v)]) for v in read if v in levels]
        rules = [self._numbers[id(beat.result.rule)] for beat in beats if beat.result.rule]
        return Case(
            forest.all_of(parts),
            {variable: number(beats[-1].after, variable) for variable in written},
            accepted=not (beats and beats[0].result.refusal),
            rule=rules[0] if rules else None,
        )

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
                return self.forest.all_of(map(self.truths.is_at, loop, loop[1:]))
        return None


class _Spy(WorldQueries):
    """Answers as WorldQueries does, and notes what was asked, unless it only decides wording."""

    def __init__(self, queries: WorldQueries, truths: Truths) -> None:
        vars(self).update(vars(queries))
        self._queries = queries
        self._truths = truths
        self.read: list[Variable] = []
        self.asked: list[tuple[Node, bool, bool]] = []
        """Each question's truth, its answer, and whether nothing had changed yet."""
        self.led: list[Variable] = []
        """The places of those who followed the player."""
        fields = {str(variable.kind): self._noting(variable) for variable in (OVER, ENDING, ROOM)}
        self._watched: Callable[..., State] = type("Watched", (State,), fields)

    def watching(self, state: State) -> State:
        self.read, self.asked, self.led = [], [], []
        self._first = self._watched(*state)
        return self._first

    def _noting(self, variable: Variable) -> property:
        index = State._fields.index(variable.kind)
        return property(lambda state: self._note(variable, state[index]))

    def _note(self, variable: Variable, value: T) -> T:
        self.read.append(variable)
        return value

    def _ask(self, state: State, truth: Node, question: Callable[..., bool], *about: Any) -> bool:
        answer = question(State(*state), *about)
        self.asked.append((truth, answer, state is self._first))
        return answer

    def place(self, state: State, name: str) -> str:
        return self._note(Variable(Kind.PLACE, name), super().place(state, name))

    def state_of(self, state: State, name: str) -> str | None:
        return self._note(Variable(Kind.STATE, name), super().state_of(state, name))

    def trust(self, state: State, name: str) -> int:
        return self._note(Variable(Kind.TRUST, name), super().trust(state, name))

    def locked(self, state: State, room: str, direction: str) -> bool:
        variable = Variable(Kind.UNLOCKED, exit_id(room, direction))
        return self._note(variable, super().locked(state, room, direction))

    def holds(self, when: Condition, state: State) -> bool:
        return self._ask(state, self._truths.holds(when), lambda s: self._queries.holds(when, s))

    def is_at(self, state: State, name: str, *places: str) -> bool:
        return self._ask(
            state, self._truths.is_at(name, *places), self._queries.is_at, name, *places
        )

    def inside(self, state: State, name: str, holder: str) -> bool:
        return self._ask(
            state, self._truths.inside(name, holder), self._queries.inside, name, holder
        )

    def carried(self, state: State, name: str) -> bool:
        return self._ask(state, self._truths.carried(name), self._queries.carried, name)

    def in_reach(self, state: State, name: str) -> bool:
        return self._ask(state, self._truths.in_reach(name), self._queries.in_reach, name)

    def keeper(self, state: State, name: str) -> str | None:
        return next((who for who in self.characters if self.inside(state, name, who)), None)

    def listeners(self, state: State) -> list[str]:
        for name, character in self.characters.items():
            self.is_at(state, name, state.room)
            if character.heard is not None:
                self.holds(character.heard, state)
        return self._queries.listeners(State(*state))

    def followers(self, state: State) -> list[str]:
        names = super().followers(state)
        self.led += [Variable(Kind.PLACE, name) for name in names]
        return names

    def known_room_of(self, state: State, name: str) -> None:
        return None

    def variant(self, text: Text, state: State) -> None:
        return None
