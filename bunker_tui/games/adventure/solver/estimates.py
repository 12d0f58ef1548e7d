"""Guesses what is left to do, by pretending that a value once had is never lost.

That makes the question easy, and errs one way only: a goal that is out of reach even then is
out of reach.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node

Cause = Action | int
"""An action, or the number of a rule that runs every turn."""

Fact = tuple[int, int]
"""A level, and a value that it has."""


class Transition(NamedTuple):
    """In the states of the guard, the cause gives these variables these values."""

    cause: Cause
    guard: Node
    effects: Mapping[int, int]
    """By level."""
    accepted: bool = True
    """A refusal may ask a question, but no every-turn rule follows it."""
    is_intended_loss: bool = False
    """It is the work of a rule that is meant to be able to lose the game."""


class Estimate(NamedTuple):
    effort: int
    wanted: frozenset[Fact]
    """What must come about on the way."""


class _Link(NamedTuple):
    """Having both of two items gives another. An item is a fact, a choice of facts, or a set."""

    gives: int
    first: int
    second: int
    weight: int = 0


class Estimates:
    """The effort left to reach one goal, from any state."""

    def __init__(self, forest: Forest, steps: Iterable[tuple[Transition, int]], goal: Node) -> None:
        """Each step comes with its weight."""
        self._forest = forest
        self._items: dict[Hashable, int] = {ALL: 0}
        self._uses: list[list[_Link]] = [[]]
        self._facts: dict[int, Fact] = {}
        for step, weight in steps:
            for fact in step.effects.items():
                self._link(_Link(self._fact(fact), self._set(step.guard), 0, weight))
        self._goal = self._set(goal)

    def costs(self, facts: Iterable[Fact]) -> dict[Fact, int]:
        """Of each fact that can come about, given these."""
        costs, _ = self._spread(facts)
        return {fact: costs[item] for item, fact in self._facts.items() if item in costs}

    def estimate(self, row: Sequence[int]) -> Estimate | None:
        """None if the goal is out of reach."""
        costs, cheapest = self._spread(enumerate(row))
        self._forest.spend(len(costs) // 2)
        if self._goal not in costs:
            return None
        used: dict[int, _Link] = {}
        pending = [self._goal]
        while pending:
            item = pending.pop()
            if item in cheapest and item not in used:
                link = used[item] = cheapest[item]
                pending += [link.first, link.second]
        wanted = frozenset([self._facts[item] for item in used if item in self._facts])
        return Estimate(sum(link.weight for link in used.values()), wanted)

    def _spread(self, facts: Iterable[Fact]) -> tuple[dict[int, int], dict[int, _Link]]:
        """Dijkstra's algorithm as far as the goal: each item's cost, and its cheapest link."""
        had = [self._items[fact] for fact in facts if fact in self._items]
        offers = dict.fromkeys([0, *had], 0)
        queue = [(0, item) for item in sorted(offers)]
        costs: dict[int, int] = {}
        cheapest: dict[int, _Link] = {}
        while queue and self._goal not in costs:
            cost, item = heappop(queue)
            if item in costs:
                continue
            costs[item] = cost
            for link in self._uses[item]:
                gives, first, second, weight = link
                if gives not in costs and first in costs and second in costs:
                    offer = costs[first] + costs[second] + weight
                    if offer < offers.get(gives, offer + 1):
                        offers[gives], cheapest[gives] = offer, link
                        heappush(queue, (offer, gives))
        return costs, cheapest

    def _item(self, key: Hashable) -> int:
        if key not in self._items:
            self._items[key] = len(self._uses)
            self._uses.append([])
        return self._items[key]

    def _link(self, link: _Link) -> None:
        self._uses[link.first].append(link)
        if link.second:
            self._uses[link.second].append(link)

    def _fact(self, fact: Fact) -> int:
        self._facts[self._item(fact)] = fact
        return self._items[fact]

    def _choice(self, level: int, values: tuple[int, ...]) -> int:
        if len(values) == 1:
            return self._fact((level, values[0]))
        if (level, values) not in self._items:
            for value in values:
                self._link(_Link(self._item((level, values)), self._fact((level, value)), 0))
        return self._items[level, values]

    def _set(self, node: Node) -> int:
        if node not in self._items:
            item, level = self._item(node), self._forest.levels[node]
            for values, child in self._forest.branches(node) if node != NONE else ():
                self._link(_Link(item, self._choice(level, values), self._set(child)))
        return self._items[node]
