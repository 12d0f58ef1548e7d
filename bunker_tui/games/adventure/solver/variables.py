"""A state as a row of variables, each with the few values that it can ever have."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from bunker_tui.games.adventure.queries import WorldQueries, exit_id
from bunker_tui.games.adventure.schema import Adventure, Condition, Range
from bunker_tui.games.adventure.solver.diagrams import TooLargeError
from bunker_tui.games.adventure.state import HERE, PLAYER, WORN, State

MOST_COUNTED = 2_000
"""The most values of one counter that a search will tell apart."""
_FEW_RESTING_PLACES = 2_000
"""Up to this many pairs of a thing and a room, a tidy search allows for all of them at once."""


class Kind(StrEnum):
    """Named as the fields of a State are."""

    OVER = "over"
    ENDING = "ending"
    ROOM = "room"
    FLAG = "flags"
    VISITED = "visited"
    UNLOCKED = "unlocked"
    PLACE = "places"
    STATE = "states"
    COUNTER = "counters"
    TRUST = "trust"


class Variable(NamedTuple):
    kind: Kind
    name: str = ""


OVER, ENDING, ROOM = Variable(Kind.OVER), Variable(Kind.ENDING), Variable(Kind.ROOM)
_SETS = (Kind.FLAG, Kind.VISITED, Kind.UNLOCKED)

Domains = Mapping[Variable, Sequence[Any]]
"""The values of each variable, the one that the world starts with first."""


class Variables:
    """Numbers variables as the levels of a diagram, from 1, and their values from 0."""

    def __init__(self, domains: Domains) -> None:
        self.domains = domains
        self.levels = {variable: level for level, variable in enumerate(domains, 1)}
        self.at = dict(enumerate(domains, 1))
        self.sizes = [len(values) for values in domains.values()]
        self._numbers = {
            variable: {value: number for number, value in enumerate(values)}
            for variable, values in domains.items()
        }

    def number(self, state: State, variable: Variable) -> int:
        kind, name = variable
        value = getattr(state, kind)
        if kind in _SETS:
            value = name in value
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

    def state(self, start: State, values: Iterable[tuple[int, int]]) -> State:
        """The start, with these levels given these values."""
        fields = start._asdict()
        for level, number in values:
            kind, name = variable = self.at[level]
            value = self.domains[variable][number]
            if number and kind in _SETS:
                fields[kind] = fields[kind] | {name}
            elif number:
                fields[kind] = {**fields[kind], name: value} if name else value
        return State(**fields)


def domains_of(queries: WorldQueries, strays: Iterable[tuple[str, str]], tidy: bool) -> Domains:
    """`strays` are more places that things may be in. If `tidy`, the player puts none away."""
    a = queries.adventure
    found: dict[Variable, Sequence[Any]] = {
        OVER: (False, True),
        ENDING: (None, *a.endings),
    }
    for name, room in a.rooms.items():
        found[Variable(Kind.VISITED, name)] = (True,) if name == a.story.start else (False, True)
        for way in (way for way, exit in room.exits.items() if exit.locked):
            found[Variable(Kind.UNLOCKED, exit_id(name, way))] = (False, True)
    found |= {Variable(Kind.FLAG, name): (False, True) for name in a.flags}
    found |= _numbers(a)
    for name in queries.first_states:
        owner = a.rooms.get(name) or a.things[name]
        found[Variable(Kind.STATE, name)] = _distinct(*owner.states)
    # The room is tested first. One action reads other things in each room, such as each door's
    # key, and a diagram that came to the room last would have to remember them all.
    return found | _places(queries, strays, tidy) | {ROOM: _distinct(a.story.start, *a.rooms)}


def _places(
    queries: WorldQueries, strays: Iterable[tuple[str, str]], tidy: bool
) -> dict[Variable, Sequence[str]]:
    rooms = list(queries.rooms)
    holders = [name for name, thing in queries.things.items() if thing.holds]
    # A holder comes before what it may hold, which keeps the diagrams small.
    places = {
        name: [queries.homes[name]] for name in (*queries.characters, *holders, *queries.things)
    }
    portable = {name: thing for name, thing in queries.things.items() if thing.portable}
    floors = rooms if not tidy or len(portable) * len(rooms) <= _FEW_RESTING_PLACES else []
    for name, thing in portable.items():
        places[name] += [PLAYER, *[WORN] * thing.wearable, *floors]
        places[name] += [holder for holder in holders if holder != name and not tidy]
    for name, character in queries.characters.items():
        places[name] += rooms if character.follows is not None else []
    for name, place in (
        *strays,
        *(m for rule in queries.adventure.rule for m in rule.move.items()),
    ):
        if name not in (PLAYER, place):
            places[name] += rooms if place == HERE else [place]
    for found in places.values():
        found += [PLAYER] * (WORN in found)
    return {Variable(Kind.PLACE, name): _distinct(*found) for name, found in places.items()}


def _numbers(a: Adventure) -> Iterator[tuple[Variable, Sequence[int]]]:
    gates = list(_gates(a))
    for name, counter in a.counters.items():
        tests = [when.counter[name] for when in gates if name in when.counter]
        steps = [rule.count.get(name, 0) for rule in a.rule]
        yield Variable(Kind.COUNTER, name), _counted(counter.start, counter.max, tests, steps)
    for name, who in a.characters.items():
        tests = [when.trust[name] for when in gates if name in when.trust]
        steps = [rule.trust.get(name, 0) for rule in a.rule]
        yield Variable(Kind.TRUST, name), _counted(who.trust, who.max_trust, tests, steps)


def _counted(start: int, most: int, tests: list[Range], steps: list[int]) -> Sequence[int]:
    """A number that never falls is the same to the rules once it has passed their last test."""
    if not tests:
        return (start,)
    if min(steps, default=0) >= 0:
        marks = [max(test.min or 0, 0 if test.max is None else test.max + 1) for test in tests]
        most = min(most, max(start, *marks))
    if most > MOST_COUNTED:
        raise TooLargeError
    return _distinct(start, *range(most + 1))


def _gates(a: Adventure) -> Iterator[Condition]:
    """Every condition that decides more than wording, and each of its parts."""
    exits = [exit for room in a.rooms.values() for exit in room.exits.values()]
    pending: list[Condition | None] = [
        *(entry.when for entry in a.rule),
        *(entry.when for entry in a.phase),
        *(when for exit in exits for when in (exit.when, exit.visible)),
        *(thing.visible for thing in a.things.values()),
        *(when for who in a.characters.values() for when in (who.heard, who.follows)),
    ]
    while pending:
        if (when := pending.pop()) is not None:
            yield when
            pending += [*when.any, when.not_]


def _distinct(*values: Any) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))
