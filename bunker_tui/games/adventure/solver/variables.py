"""A state as a row of variables, each with the few values that it can ever have."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from bunker_tui.games.adventure.state import Said, State


class Kind(StrEnum):
    """Named as the fields of a State are."""

    OVER = "over"
    ENDING = "ending"
    ROOM = "room"
    ABOARD = "aboard"
    FLAG = "flags"
    VISITED = "visited"
    UNLOCKED = "unlocked"
    PLACE = "places"
    STATE = "states"
    COUNTER = "counters"
    TRUST = "trust"
    QUESTION = "said"


class Variable(NamedTuple):
    kind: Kind
    name: str = ""


OVER, ENDING, ROOM = Variable(Kind.OVER), Variable(Kind.ENDING), Variable(Kind.ROOM)
ABOARD = Variable(Kind.ABOARD)
QUESTION = Variable(Kind.QUESTION)
"""The name of the rule whose yes-or-no question is open."""
_SETS = (Kind.FLAG, Kind.VISITED, Kind.UNLOCKED)

Domains = Mapping[Variable, Sequence[Any]]
"""The values of each variable, the one that it starts with first."""


class Variables:
    """Numbers variables as the levels of a diagram, from 1, and their values from 0."""

    def __init__(self, domains: Domains) -> None:
        self.domains = domains
        self.levels = {variable: level for level, variable in enumerate(domains, 1)}
        self.at = dict(enumerate(domains, 1))
        self.sizes = [len(values) for values in domains.values()]
        self._set_flags = frozenset(
            name for (kind, name), values in domains.items() if kind is Kind.FLAG and values[0]
        )
        self._numbers = {
            variable: {value: number for number, value in enumerate(values)}
            for variable, values in domains.items()
        }

    def number(self, state: State, variable: Variable) -> int:
        kind, name = variable
        value = getattr(state, kind)
        if kind in _SETS:
            value = name in value
        elif kind is Kind.QUESTION:
            value = value.asking_rule
        elif name:
            if name not in value:
                return 0
            value = value[name]
        numbers = self._numbers[variable]
        return numbers[value if value in numbers else max(numbers)]

    def strays(self, state: State) -> list[tuple[str, str]]:
        """The things that are in places with no number, and those places."""
        return [
            (name, place)
            for name, place in state.places.items()
            if place not in self._numbers.get(Variable(Kind.PLACE, name), (place,))
        ]

    def row(self, state: State) -> tuple[int, ...]:
        """Indexed by level."""
        return (0, *[self.number(state, variable) for variable in self.domains])

    def state(self, values: Iterable[tuple[int, int]]) -> State:
        """The world as written, but for these levels, which are given these values."""
        start = self.domains[ROOM][0]
        fields = State(start, frozenset([start]), flags=self._set_flags)._asdict()
        fields[Kind.ABOARD] = self.domains[ABOARD][0]
        for level, number in values:
            kind, name = variable = self.at[level]
            value = self.domains[variable][number]
            if number and kind in _SETS:
                fields[kind] = fields[kind] | {name}
            elif kind is Kind.QUESTION:
                fields[kind] = Said(asking_rule=value)
            elif number:
                fields[kind] = {**fields[kind], name: value} if name else value
        return State(**fields)
