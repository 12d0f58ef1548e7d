"""Relations between the state before a change and the state after it, as diagrams."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce

from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node

Relation = int
NEVER: Relation = 0
STAY: Relation = 1

Arc = tuple[int, int, Relation]
"""A value before, the value after, and the rest of the relation. A level that is skipped stays."""


class Relations:
    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self.levels = [0, 0]
        self._arcs: list[tuple[Arc, ...]] = [(), ()]
        self._known: dict[tuple[int, tuple[Arc, ...]], Relation] = {}
        self._made = cache(self._make)
        self.both = cache(self._both)
        self.either = cache(self._either)
        self.then = cache(self._then)
        self.backwards = cache(self._backwards)
        self.image = cache(self._image)

    def of(self, guard: Node, effects: Mapping[int, int]) -> Relation:
        """From any state in the set, give these levels these values."""
        return self._made(guard, tuple(sorted(effects.items())))

    def by_level(self, relations: Iterable[Relation]) -> dict[int, Relation]:
        """The relations, joined into one for each highest level that they touch."""
        levels: dict[int, list[Relation]] = {}
        for relation in relations:
            if relation > STAY:
                levels.setdefault(self.levels[relation], []).append(relation)
        return {level: reduce(self.either, found) for level, found in levels.items()}

    def lower_parts(self, relation: Relation) -> Iterator[Relation]:
        """What a relation does without regard to its highest level, then its next, and so on."""
        while relation > STAY:
            level = self.levels[relation]
            same = {before: rest for before, after, rest in self._arcs[relation] if before == after}
            rests = (same.get(value, NEVER) for value in range(self._forest.sizes[level]))
            yield (relation := reduce(self.both, rests))

    def arcs(self, level: int, relation: Relation) -> tuple[Arc, ...]:
        if self.levels[relation] == level:
            return self._arcs[relation]
        return tuple([(value, value, relation) for value in range(self._forest.sizes[level])])

    def _relation(self, level: int, arcs: Iterable[Arc]) -> Relation:
        rests: dict[tuple[int, int], Relation] = {}
        for before, after, rest in arcs:
            if rest != NEVER:
                rests[before, after] = self.either(rests.get((before, after), NEVER), rest)
        self._forest.spend(1 + len(rests) // 2)
        joined = tuple(sorted((*values, rest) for values, rest in rests.items()))
        if not joined:
            return NEVER
        if joined == self.arcs(level, joined[0][2]):
            return joined[0][2]
        relation = self._known.setdefault((level, joined), len(self.levels))
        if relation == len(self.levels):
            self.levels.append(level)
            self._arcs.append(joined)
        return relation

    def _make(self, guard: Node, effects: tuple[tuple[int, int], ...]) -> Relation:
        if guard == NONE or (guard == ALL and not effects):
            return guard
        level, written = self._forest.levels[guard], None
        if effects and effects[-1][0] >= level:
            (level, written), effects = effects[-1], effects[:-1]
        arcs = [
            (value, value if written is None else written, self._made(child, effects))
            for value, child in enumerate(self._forest.children(level, guard))
        ]
        return self._relation(level, arcs)

    def _both(self, a: Relation, b: Relation) -> Relation:
        if a in (NEVER, b) or b == NEVER:
            return b and a
        level = max(self.levels[a], self.levels[b])
        others = {(before, after): rest for before, after, rest in self.arcs(level, b)}
        arcs = [
            (before, after, self.both(rest, others.get((before, after), NEVER)))
            for before, after, rest in self.arcs(level, a)
        ]
        return self._relation(level, arcs)

    def _either(self, a: Relation, b: Relation) -> Relation:
        if a in (NEVER, b) or b == NEVER:
            return a or b
        level = max(self.levels[a], self.levels[b])
        return self._relation(level, self.arcs(level, a) + self.arcs(level, b))

    def _then(self, first: Relation, second: Relation) -> Relation:
        if first <= STAY or second <= STAY:
            return first and second and max(first, second)
        level = max(self.levels[first], self.levels[second])
        onward: dict[int, list[Arc]] = {}
        for arc in self.arcs(level, second):
            onward.setdefault(arc[0], []).append(arc)
        arcs = [
            (before, after, self.then(rest, more))
            for before, between, rest in self.arcs(level, first)
            for _, after, more in onward.get(between, ())
        ]
        return self._relation(level, arcs)

    def _backwards(self, relation: Relation) -> Relation:
        if relation <= STAY:
            return relation
        arcs = [
            (after, before, self.backwards(rest)) for before, after, rest in self._arcs[relation]
        ]
        return self._relation(self.levels[relation], arcs)

    def _image(self, states: Node, relation: Relation) -> Node:
        """Where the relation leads from these states."""
        if states == NONE or relation <= STAY:
            return relation and states
        forest = self._forest
        level = max(forest.levels[states], self.levels[relation])
        children = forest.children(level, states)
        found = [NONE] * len(children)
        for before, after, rest in self.arcs(level, relation):
            if children[before]:
                found[after] = forest.either(found[after], self.image(children[before], rest))
        return forest.node(level, tuple(found))
