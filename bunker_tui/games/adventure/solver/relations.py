"""Moves from states to states, as diagrams, and what a move makes of a set of states."""

from collections.abc import Iterable, Mapping
from functools import cache, reduce

from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node

Move = int
NEVER: Move = 0
STAY: Move = 1

Arc = tuple[int, int, Move]
"""A value before, the value after, and the rest of the move. A level that is skipped stays."""


class Moves:
    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self.levels = [0, 0]
        self._arcs: list[tuple[Arc, ...]] = [(), ()]
        self._known: dict[tuple[int, tuple[Arc, ...]], Move] = {}
        self._made = cache(self._make)
        self.either = cache(self._either)
        self.then = cache(self._then)
        self.backwards = cache(self._backwards)
        self.image = cache(self._image)

    def of(self, guard: Node, effects: Mapping[int, int]) -> Move:
        """From any state in the set, give these levels these values."""
        return self._made(guard, tuple(sorted(effects.items())))

    def by_level(self, moves: Iterable[Move]) -> dict[int, Move]:
        """The moves, joined into one for each highest level that they touch."""
        levels: dict[int, list[Move]] = {}
        for move in moves:
            if move > STAY:
                levels.setdefault(self.levels[move], []).append(move)
        return {level: reduce(self.either, found) for level, found in levels.items()}

    def arcs(self, level: int, move: Move) -> tuple[Arc, ...]:
        if self.levels[move] == level:
            return self._arcs[move]
        return tuple([(value, value, move) for value in range(self._forest.sizes[level])])

    def _move(self, level: int, arcs: Iterable[Arc]) -> Move:
        rests: dict[tuple[int, int], Move] = {}
        for before, after, rest in arcs:
            if rest != NEVER:
                rests[before, after] = self.either(rests.get((before, after), NEVER), rest)
        self._forest.spend(1 + len(rests) // 2)
        joined = tuple(sorted((*values, rest) for values, rest in rests.items()))
        if not joined:
            return NEVER
        if joined == self.arcs(level, joined[0][2]):
            return joined[0][2]
        move = self._known.setdefault((level, joined), len(self.levels))
        if move == len(self.levels):
            self.levels.append(level)
            self._arcs.append(joined)
        return move

    def _make(self, guard: Node, effects: tuple[tuple[int, int], ...]) -> Move:
        if guard == NONE or (guard == ALL and not effects):
            return guard
        level, written = self._forest.levels[guard], None
        if effects and effects[-1][0] >= level:
            (level, written), effects = effects[-1], effects[:-1]
        arcs = [
            (value, value if written is None else written, self._made(child, effects))
            for value, child in enumerate(self._forest.children(level, guard))
        ]
        return self._move(level, arcs)

    def _either(self, a: Move, b: Move) -> Move:
        if a in (NEVER, b) or b == NEVER:
            return a or b
        level = max(self.levels[a], self.levels[b])
        return self._move(level, self.arcs(level, a) + self.arcs(level, b))

    def _then(self, first: Move, second: Move) -> Move:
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
        return self._move(level, arcs)

    def _backwards(self, move: Move) -> Move:
        if move <= STAY:
            return move
        arcs = [(after, before, self.backwards(rest)) for before, after, rest in self._arcs[move]]
        return self._move(self.levels[move], arcs)

    def _image(self, states: Node, move: Move) -> Node:
        """Where the move leads from these states."""
        if states == NONE or move <= STAY:
            return move and states
        forest = self._forest
        level = max(forest.levels[states], self.levels[move])
        children = forest.children(level, states)
        found = [NONE] * len(children)
        for before, after, rest in self.arcs(level, move):
            if children[before]:
                found[after] = forest.either(found[after], self.image(children[before], rest))
        return forest.node(level, tuple(found))
