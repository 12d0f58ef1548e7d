"""The every-turn rules of a model, as relations to follow an action's own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from bunker_tui.games.adventure.solver.diagrams import ALL, Forest, Node
from bunker_tui.games.adventure.solver.estimates import Fact, Transition
from bunker_tui.games.adventure.solver.relations import STAY, Relation, Relations


class Tick(NamedTuple):
    """What one every-turn rule does."""

    active: Node
    """The states in which it changes something."""
    relation: Relation
    """From any state: where it is not active, the state stays."""
    writes: frozenset[Fact]


class EveryTurnRules:
    """Most of them sleep between turns, as when one sets the flag that stops it. Leaving out those
    that an action can't wake keeps its relation to a few levels, and so cheap."""

    def __init__(
        self, forest: Forest, relations: Relations, transitions: Iterable[Transition], start: Node
    ) -> None:
        self._forest = forest
        self._relations = relations
        grouped: dict[int, list[Transition]] = defaultdict(list)
        for transition in transitions:
            if isinstance(transition.cause, int):
                grouped[transition.cause].append(transition)
        self.ticks = {number: self._tick(grouped[number]) for number in sorted(grouped)}
        """By the rule's number, in order."""
        self._readers: dict[int, list[int]] = defaultdict(list)
        for number, tick in self.ticks.items():
            for level in forest.support(tick.active):
                self._readers[level].append(number)
        self._woken_by = cache(self._find_woken)
        self._joined = cache(self._join)
        self._always = {n for n, tick in self.ticks.items() if self._stays_active(tick, start)}
        for number, tick in self.ticks.items():
            self._always.update(n for f in tick.writes for n in self._woken_by(f) if n < number)

    def following(self, effects: Iterable[Fact], skipped: Iterable[int] = ()) -> Relation:
        """All that may run after an action with these effects, in order."""
        found = self._always.union(*map(self._woken_by, effects))
        heapify(pending := list(found))
        while pending:
            for fact in self.ticks[heappop(pending)].writes:
                for number in self._woken_by(fact) - found:
                    found.add(number)
                    heappush(pending, number)
        return self._joined(tuple(sorted(found.difference(skipped))))

    def before(self, number: int) -> list[Relation]:
        """Of the rules that run before this one, in order."""
        return [tick.relation for at, tick in self.ticks.items() if at < number]

    def _tick(self, transitions: Sequence[Transition]) -> Tick:
        forest, relations = self._forest, self._relations
        staying = forest.without(ALL, forest.any_of(each.guard for each in transitions))
        made = (relations.of(each.guard, each.effects) for each in transitions)
        return Tick(
            forest.any_of(map(self._changing, transitions)),
            reduce(relations.either, made, relations.of(staying, {})),
            frozenset(fact for each in transitions for fact in each.effects.items()),
        )

    def _changing(self, transition: Transition) -> Node:
        forest = self._forest
        done = forest.all_of(forest.among(at, [n]) for at, n in transition.effects.items())
        return forest.without(transition.guard, done)

    def _stays_active(self, tick: Tick, start: Node) -> bool:
        between_turns = self._forest.either(start, self._relations.image(ALL, tick.relation))
        return bool(self._forest.both(between_turns, tick.active))

    def _find_woken(self, fact: Fact) -> frozenset[int]:
        """The rules that may become active when a variable is given a value."""
        forest, relations = self._forest, self._relations
        writing = relations.of(ALL, dict([fact]))
        actives = ((number, self.ticks[number].active) for number in self._readers[fact[0]])
        return frozenset(
            number
            for number, active in actives
            if forest.both(relations.image(forest.without(ALL, active), writing), active)
        )

    def _join(self, numbers: tuple[int, ...]) -> Relation:
        """Halved at round numbers, so that lists that are nearly alike share most of the work."""
        if len(numbers) <= 1:
            return self.ticks[numbers[0]].relation if numbers else STAY
        bit = (numbers[0] ^ numbers[-1]).bit_length() - 1
        half = next(at for at, number in enumerate(numbers) if number >> bit & 1)
        return self._relations.then(self._joined(numbers[:half]), self._joined(numbers[half:]))
