"""For each yes-or-no question of WorldQueries, the set of states where the answer is yes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from bunker_tui.games.adventure.queries import WorldQueries, within
from bunker_tui.games.adventure.schema import ALWAYS, Condition, Range
from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node
from bunker_tui.games.adventure.solver.variables import ABOARD, ROOM, Kind, Variable, Variables
from bunker_tui.games.adventure.state import CLOSED, LOCKED, NOTHING, OFF, PLAYER, WORN

Passed = frozenset[str]
"""The holders already passed on the way out, since nothing is inside itself."""


class SymbolicConditions:
    """Has to agree with WorldQueries in every state. The tracer asserts that it does."""

    def __init__(self, queries: WorldQueries, variables: Variables, forest: Forest) -> None:
        self._queries = queries
        self._variables = variables
        self._forest = forest
        self._known: dict[str, Node] = {}
        self.one_of = cache(self._one_of)
        self.inside = cache(self._inside)
        self.present = cache(self._present)
        self.in_reach = cache(self._in_reach)
        self.is_full = cache(self._is_full)
        self._at_hand = cache(self._find_at_hand)
        self._unenclosed = cache(self._find_unenclosed)

    def is_at(self, name: str, *places: str) -> Node:
        return self.one_of(Variable(Kind.PLACE, name), places)

    def carried(self, name: str) -> Node:
        return self._forest.either(self.inside(name, PLAYER), self.inside(name, WORN))

    def holds(self, when: Condition) -> Node:
        if when is ALWAYS:
            return ALL
        key = when.model_dump_json(exclude_unset=True)
        if key not in self._known:
            self._known[key] = self._forest.all_of(self._parts(when))
        return self._known[key]

    def _parts(self, when: Condition) -> Iterator[Node]:
        for kind, names, wanted in (
            (Kind.FLAG, when.flags, True),
            (Kind.FLAG, when.not_flags, False),
            (Kind.VISITED, when.visited, True),
            (Kind.UNLOCKED, when.unlocked, True),
        ):
            yield from (self.one_of(Variable(kind, name), (wanted,)) for name in names)
        for kind, allowed in ((Kind.PLACE, when.at), (Kind.STATE, when.state)):
            yield from (self.one_of(Variable(kind, n), values) for n, values in allowed.items())
        for kind, ranges in ((Kind.COUNTER, when.counter), (Kind.TRUST, when.trust)):
            yield from (self.between(Variable(kind, n), bounds) for n, bounds in ranges.items())
        yield from map(self.carried, when.carrying)
        yield from map(self.present, when.here)
        if when.room:
            yield self.one_of(ROOM, when.room)
        if when.phase:
            yield self._in_phase(when.phase)
        if when.score:
            flags = ((Variable(Kind.FLAG, n), points) for n, points in self._queries.points.items())
            yield self._sum(((self.one_of(v, (True,)), points) for v, points in flags), when.score)
        if when.dark is not None:
            yield self.dark if when.dark else self._forest.without(ALL, self.dark)
        if when.aboard:
            yield self.one_of(ABOARD, tuple([None if n == NOTHING else n for n in when.aboard]))
        if when.any:
            yield self._forest.any_of(map(self.holds, when.any))
        if when.not_ is not None:
            yield self._forest.without(ALL, self.holds(when.not_))

    def _one_of(self, variable: Variable, values: Collection[Any]) -> Node:
        if variable not in self._variables.domains:
            return NONE
        numbers = {n for n, v in enumerate(self._variables.domains[variable]) if v in values}
        return self._forest.among(self._variables.levels[variable], numbers)

    def between(self, variable: Variable, bounds: Range) -> Node:
        values = self._variables.domains[variable]
        return self.one_of(variable, frozenset(v for v in values if within(v, bounds)))

    def _in_phase(self, names: Collection[str]) -> Node:
        """A world with no phase that holds is in the phase `play`."""
        found = ALL if "play" in names else NONE
        for phase in reversed(self._queries.adventure.phase):
            combine = self._forest.either if phase.id in names else self._forest.without
            found = combine(found, self.holds(phase.when))
        return found

    def _by_place(self, name: str, passed: Passed, test: Callable[[str, Passed], Node]) -> Node:
        """The states in which a test holds of wherever the thing is."""
        variable = Variable(Kind.PLACE, name)
        places = self._variables.domains[variable]
        if name in self._queries.things and self._queries.things[name].holds:
            passed |= {name}
        found: dict[Node, list[str]] = {}
        for place in places:
            if place not in passed:
                # A holder that stays in a room leads to no other, so it need not know the way.
                outer = self._variables.domains.get(Variable(Kind.PLACE, place), ())
                is_last = self._queries.things.keys().isdisjoint(outer)
                found.setdefault(test(place, Passed() if is_last else passed), []).append(place)
        both = self._forest.both
        return self._forest.any_of(both(self.is_at(name, *at), held) for held, at in found.items())

    def _inside(self, name: str, holder: str, passed: Passed = frozenset()) -> Node:
        if name == holder or name not in self._queries.homes:
            return ALL if name == holder else NONE
        return self._by_place(name, passed, lambda place, way: self.inside(place, holder, way))

    def _present(self, name: str, passed: Passed = frozenset()) -> Node:
        if name not in self._queries.homes:
            return ALL if name in (PLAYER, WORN) else self.one_of(ROOM, (name,))
        return self._forest.either(self._by_place(name, passed, self.present), self._also(name))

    def _also(self, name: str) -> Node:
        """The thing is unmoved, and the player is in one of its other rooms."""
        rooms = self._queries.things[name].also_in if name in self._queries.things else ()
        unmoved = self.is_at(name, self._queries.homes[name])
        return self._forest.both(unmoved, self.one_of(ROOM, rooms))

    @cached_property
    def dark(self) -> Node:
        forest, queries = self._forest, self._queries
        unlit = forest.any_of(
            forest.both(self.one_of(ROOM, (name,)), self.holds(room.dark))
            for name, room in queries.rooms.items()
            if room.dark is not None
        )
        return unlit and forest.without(unlit, forest.any_of(map(self._shines, queries.lights)))

    def _shines(self, name: str) -> Node:
        lit = (self.present(name), self._unenclosed(name), self.holds(self._queries.lights[name]))
        is_switchable = self._queries.things[name].switchable
        off = self.one_of(Variable(Kind.STATE, name), (OFF,)) if is_switchable else NONE
        return self._forest.without(self._forest.all_of(lit), off)

    def _find_unenclosed(self, name: str, passed: Passed = frozenset()) -> Node:
        if name not in self._queries.things:
            return ALL

        def is_open(place: str, way: Passed) -> Node:
            shut = self._shut(place) if place in self._queries.things else NONE
            return self._forest.without(self._unenclosed(place, way), shut)

        return self._by_place(name, passed, is_open)

    def _shut(self, name: str) -> Node:
        return self.one_of(Variable(Kind.STATE, name), (CLOSED, LOCKED))

    def _is_full(self, holder: str) -> Node:
        if holder not in self._queries.capacities:
            return NONE
        held = ((self.is_at(name, holder), 1) for name in self._queries.things)
        return self._sum(held, Range(min=self._queries.capacities[holder]))

    def _sum(self, terms: Iterable[tuple[Node, int]], bounds: Range) -> Node:
        """The states in which the amounts of the sets that hold add up to something in range."""
        forest, sums = self._forest, {0: ALL}
        for node, amount in sorted(terms, key=lambda term: forest.levels[term[0]]):
            grown = {total: forest.without(states, node) for total, states in sums.items()}
            for total, states in sums.items() if node else ():
                more = forest.both(states, node)
                grown[total + amount] = forest.either(grown.get(total + amount, NONE), more)
            sums = grown
        return forest.any_of(states for total, states in sums.items() if within(total, bounds))

    def _in_reach(self, name: str) -> Node:
        if name in self._queries.characters or not self.dark:
            return self._at_hand(name)
        holding = (self.inside(each, name) for each in self._queries.by_touch)
        found = (self.one_of(ABOARD, (name,)), self.carried(name), *holding)
        unseen = self._forest.without(self.dark, self._forest.any_of(found))
        return self._forest.without(self._at_hand(name), unseen)

    def _find_at_hand(self, name: str, passed: Passed = frozenset()) -> Node:
        queries, forest = self._queries, self._forest
        if name not in queries.homes:
            return NONE
        at_hand = self._by_place(name, passed, self._open_to_hand)
        if queries.homes[name] not in queries.homes:
            at_hand = forest.either(at_hand, self._also(name))
        visible = queries.things[name].visible if name in queries.things else ALWAYS
        heard = queries.characters[name].heard if name in queries.characters else None
        seen = forest.both(self.holds(visible), at_hand)
        return seen if heard is None else forest.either(self.holds(heard), seen)

    def _open_to_hand(self, place: str, passed: Passed) -> Node:
        if place not in self._queries.things:
            return self.present(place)
        return self._forest.without(self._at_hand(place, passed), self._shut(place))
