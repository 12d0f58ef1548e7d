"""Sets of states as shared decision diagrams, in which billions of states can take a few nodes.

A node tests the variable of its level, and has a child for each of its values. A level that a
path skips may have any value. Equal sets are the same number.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, reduce

Node = int
NONE: Node = 0
ALL: Node = 1


class TooLargeError(Exception):
    """The work allowed has been used up."""


CUT_SHORT = (TooLargeError, RecursionError)
"""A diagram is walked by recursion, so one with hundreds of levels is too large as well."""


class Forest:
    """All the diagrams over one list of variables, and the operations on them."""

    def __init__(self, sizes: Sequence[int], work: int) -> None:
        self.sizes = [0, *sizes]
        """How many values each level has. Level 0 is NONE and ALL."""
        self.work_left = work
        """Counted in steps and not in seconds, so that every machine gives the same answer."""
        self.levels = [0, 0]
        self._children: list[tuple[Node, ...]] = [(), ()]
        self._known: list[dict[tuple[Node, ...], Node]] = [{} for _ in self.sizes]
        self.both = cache(self._both)
        self.either = cache(self._either)
        self.without = cache(self._without)
        self.branches = cache(self._branches)
        self.support = cache(self._support)

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise TooLargeError

    def node(self, level: int, children: tuple[Node, ...]) -> Node:
        self.spend(1 + len(children) // 16)
        if children.count(children[0]) == len(children):
            return children[0]
        node = self._known[level].setdefault(children, len(self.levels))
        if node == len(self.levels):
            self.levels.append(level)
            self._children.append(children)
        return node

    def children(self, level: int, node: Node) -> tuple[Node, ...]:
        """At the node's own level, or at one above it."""
        return self._children[node] if self.levels[node] == level else (node,) * self.sizes[level]

    def among(self, level: int, values: Collection[int]) -> Node:
        """The states in which one variable has one of these values."""
        return self.node(level, tuple([int(v in values) for v in range(self.sizes[level])]))

    def all_of(self, nodes: Iterable[Node]) -> Node:
        # From the bottom up, each step adds to the top of the diagram and copies none of it.
        return reduce(self.both, sorted(nodes, key=self.levels.__getitem__), ALL)

    def any_of(self, nodes: Iterable[Node]) -> Node:
        return reduce(self.either, sorted(nodes, key=self.levels.__getitem__), NONE)

    def only(self, values: Sequence[int]) -> Node:
        """The set of one state, given its value at each level."""
        return self.all_of(self.among(at, [values[at]]) for at in range(1, len(self.sizes)))

    def has(self, node: Node, values: Sequence[int]) -> bool:
        while node > ALL:
            node = self._children[node][values[self.levels[node]]]
        return node == ALL

    def example(self, node: Node) -> Iterator[tuple[int, int]]:
        """The levels and values that put a state in the set, with the lowest values that do."""
        while node > ALL:
            value, child = next(pair for pair in enumerate(self._children[node]) if pair[1])
            yield self.levels[node], value
            node = child

    def count(self, node: Node) -> int:
        @cache
        def below(level: int, node: Node) -> int:
            if level == 0 or node == NONE:
                return node
            return sum([below(level - 1, child) for child in self.children(level, node)])

        return below(len(self.sizes) - 1, node)

    def _branches(self, node: Node) -> list[tuple[tuple[int, ...], Node]]:
        """Each child but NONE, after the values that lead to it."""
        leading: dict[Node, list[int]] = {}
        for value, child in enumerate(self._children[node]):
            leading.setdefault(child, []).append(value)
        return [(tuple(values), child) for child, values in leading.items() if child != NONE]

    def _support(self, node: Node) -> frozenset[int]:
        """The levels that the set depends on."""
        own = frozenset([self.levels[node]] if node > ALL else [])
        return own.union(*map(self.support, set(self._children[node])))

    def _both(self, a: Node, b: Node) -> Node:
        if a <= ALL or b <= ALL or a == b:
            return a and b and max(a, b)
        level = max(self.levels[a], self.levels[b])
        pairs = map(self.both, self.children(level, a), self.children(level, b))
        return self.node(level, tuple(pairs))

    def _either(self, a: Node, b: Node) -> Node:
        if a <= ALL or b <= ALL or a == b:
            return ALL if ALL in (a, b) else a or b
        level = max(self.levels[a], self.levels[b])
        pairs = map(self.either, self.children(level, a), self.children(level, b))
        return self.node(level, tuple(pairs))

    def _without(self, a: Node, b: Node) -> Node:
        if a in (NONE, b) or b <= ALL:
            return a if b == NONE else NONE
        level = max(self.levels[a], self.levels[b])
        pairs = map(self.without, self.children(level, a), self.children(level, b))
        return self.node(level, tuple(pairs))
