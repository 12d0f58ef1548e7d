"""Finds all the states that relations can lead to, by saturation.

The lower levels of a diagram are closed under their own relations before a higher one is tried.
With the player's room near the bottom, walking about is worked out once, and then shared by
every arrangement of the things above it.
"""

from collections.abc import Iterable
from functools import cache
from itertools import repeat

from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node
from bunker_tui.games.adventure.solver.relations import STAY, Relation, Relations


class Saturation:
    """Every method keeps to the states `within`, and returns a set that is closed up to `level`."""

    def __init__(self, forest: Forest, relations: Relations, allowed: Iterable[Relation]) -> None:
        self._forest = forest
        self._relations = relations
        self._onward: dict[int, dict[int, list[tuple[int, Relation]]]] = {}
        # An action that only at times reaches a high level would otherwise wait for that level.
        parts = (part for whole in allowed for part in (whole, *relations.lower_parts(whole)))
        for level, relation in relations.by_level(parts).items():
            for before, after, rest in relations.arcs(level, relation):
                self._onward.setdefault(level, {}).setdefault(before, []).append((after, rest))
        self._saturated = cache(self._saturate)
        self._fired = cache(self._fire)
        self._closed = cache(self._close)

    def spread(self, states: Node, within: Node = ALL) -> Node:
        return self._saturated(len(self._forest.sizes) - 1, states, within)

    def _saturate(self, level: int, states: Node, within: Node) -> Node:
        forest = self._forest
        if level == 0 or states == NONE or within == NONE:
            return states and within
        below = repeat(level - 1), forest.children(level, states), forest.children(level, within)
        return self._closed(level, forest.node(level, tuple(map(self._saturated, *below))), within)

    def _fire(self, level: int, states: Node, relation: Relation, within: Node) -> Node:
        """Makes a relation from a set that is already closed."""
        if states == NONE or within == NONE:
            return NONE
        if relation == STAY:
            return states if within == ALL else self._saturated(level, states, within)
        forest = self._forest
        children, limits = forest.children(level, states), forest.children(level, within)
        if self._relations.levels[relation] < level:
            found = list(map(self._fired, repeat(level - 1), children, repeat(relation), limits))
        else:
            found = [NONE] * len(children)
            for before, after, rest in self._relations.arcs(level, relation):
                if children[before]:
                    moved = self._fired(level - 1, children[before], rest, limits[after])
                    found[after] = forest.either(found[after], moved)
        return self._closed(level, forest.node(level, tuple(found)), within)

    def _close(self, level: int, states: Node, within: Node) -> Node:
        """Makes the level's own relations until they add nothing."""
        onward = self._onward.get(level)
        if onward is None or states == NONE:
            return states
        forest = self._forest
        children, limits = list(forest.children(level, states)), forest.children(level, within)
        grown = dict.fromkeys(value for value, child in enumerate(children) if child)
        while grown:
            before = next(iter(grown))
            del grown[before]
            forest.spend(1)
            for after, rest in onward.get(before, ()):
                moved = self._fired(level - 1, children[before], rest, limits[after])
                if (joined := forest.either(children[after], moved)) != children[after]:
                    children[after] = joined
                    grown[after] = None
        return forest.node(level, tuple(children))
