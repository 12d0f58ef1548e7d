"""Queries that record what the rules ask of a state, so that a result can be generalised."""

from collections.abc import Callable
from typing import Any, TypeVar

from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Condition, Text
from bunker_tui.games.adventure.solver.diagrams import Node
from bunker_tui.games.adventure.solver.dice import LoadedDice
from bunker_tui.games.adventure.solver.symbolic_conditions import SymbolicConditions
from bunker_tui.games.adventure.solver.variables import ABOARD, ENDING, OVER, ROOM, Kind, Variable
from bunker_tui.games.adventure.state import State

T = TypeVar("T")

_FIELDS = (OVER, ENDING, ROOM, ABOARD)
"""The variables that the rules read straight from a state."""


class RecordingQueries(LoadedDice):
    """Answers as WorldQueries does, and notes what was asked, unless it only decides wording."""

    def __init__(self, queries: WorldQueries, conditions: SymbolicConditions) -> None:
        super().__init__(queries)
        self._queries = queries
        self._conditions = conditions
        self.read: list[Variable] = []
        self.asked: list[tuple[Node, bool, bool]] = []
        """Each question's truth, its answer, and whether nothing had changed yet."""
        self.led: list[Variable] = []
        """The places of those who followed the player."""
        fields = {str(variable.kind): self._noting(variable) for variable in _FIELDS}
        self._watched: Callable[..., State] = type("Watched", (State,), fields)

    def watching(self, state: State) -> State:
        """Starts a new record, and returns the state to run the rules on."""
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
        return self._ask(
            state, self._conditions.holds(when), lambda s: self._queries.holds(when, s)
        )

    def is_at(self, state: State, name: str, *places: str) -> bool:
        return self._ask(
            state, self._conditions.is_at(name, *places), self._queries.is_at, name, *places
        )

    def inside(self, state: State, name: str, holder: str) -> bool:
        return self._ask(
            state, self._conditions.inside(name, holder), self._queries.inside, name, holder
        )

    def carried(self, state: State, name: str) -> bool:
        return self._ask(state, self._conditions.carried(name), self._queries.carried, name)

    def in_reach(self, state: State, name: str) -> bool:
        return self._ask(state, self._conditions.in_reach(name), self._queries.in_reach, name)

    def is_dark(self, state: State) -> bool:
        return self._ask(state, self._conditions.dark, self._queries.is_dark)

    def is_full(self, state: State, holder: str) -> bool:
        return self._ask(state, self._conditions.is_full(holder), self._queries.is_full, holder)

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
