"""Every state of a model that play can reach, and what can be reached from each."""

from collections.abc import Iterator
from functools import cache, cached_property, reduce
from itertools import repeat
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Node
from bunker_tui.games.adventure.solver.estimates import Step
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.relations import NEVER, Move, Moves
from bunker_tui.games.adventure.solver.saturation import Saturation
from bunker_tui.games.adventure.state import State


class _Tick(NamedTuple):
    """A rule that runs every turn."""

    guard: Node
    move: Move
    """From any state: where the guard does not hold, it stays."""


class Space:
    def __init__(self, model: Model, start: State) -> None:
        """Nothing is worked out until it is needed."""
        self._model = model
        self._forest = model.forest
        self._moves = Moves(model.forest)
        self._row = model.variables.row(start)

    @cached_property
    def _start(self) -> Node:
        return self._forest.only(self._row)

    @cached_property
    def _actions(self) -> list[tuple[Action, Move]]:
        return [
            (step.cause, self._moves.of(step.guard, step.effects))
            for step in self._model.steps
            if isinstance(step.cause, Action)
        ]

    @cached_property
    def _ticks(self) -> dict[int, _Tick]:
        steps = self._model.steps
        numbers = sorted({step.cause for step in steps if isinstance(step.cause, int)})
        return {n: self._tick([step for step in steps if step.cause == n]) for n in numbers}

    @cached_property
    def _turns(self) -> list[tuple[Action, Move]]:
        dormant = {number for number in self._ticks if self._is_dormant(number)}
        return [(action, self._whole_turn(move, dormant)) for action, move in self._actions]

    def _tick(self, steps: list[Step]) -> _Tick:
        moves, guard = self._moves, self._forest.any_of(step.guard for step in steps)
        staying = moves.of(self._forest.without(ALL, guard), {})
        made = (moves.of(step.guard, step.effects) for step in steps)
        return _Tick(guard, reduce(moves.either, made, staying))

    def _is_dormant(self, number: int) -> bool:
        """Whether a rule never holds between turns, as when it sets the flag that stops it."""
        rest = [tick.move for at, tick in self._ticks.items() if at >= number]
        between = self._forest.either(self._start, reduce(self._moves.image, rest, ALL))
        return not self._forest.both(between, self._ticks[number].guard)

    def _whole_turn(self, move: Move, dormant: set[int]) -> Move:
        """Leaving out the rules that it can't wake keeps a move to few levels, and so cheap."""
        forest, moves = self._forest, self._moves
        for number, tick in self._ticks.items():
            asleep = forest.without(ALL, tick.guard)
            if number not in dormant or forest.both(moves.image(asleep, move), tick.guard):
                move = moves.then(move, tick.move)
        return move

    @cached_property
    def reached(self) -> Node:
        forwards = (move for _, move in self._turns)
        return Saturation(self._forest, self._moves, forwards).spread(self._start)

    def leading_to(self, goal: Node, within: Node = ALL) -> Node:
        """The states reached from which the goal can be."""
        backwards = (self._moves.backwards(move) for _, move in self._turns)
        limits = self._forest.both(self.reached, within)
        return Saturation(self._forest, self._moves, backwards).spread(goal, limits)

    def crossings(self, here: Node, there: Node) -> Iterator[tuple[Action, Node]]:
        """Each action that leads from one set into the other, with the states where it does."""
        for action, move in self._turns:
            before = self._moves.image(there, self._moves.backwards(move))
            if found := self._forest.both(here, before):
                yield action, found

    def trying(self, number: int, idle: bool = False) -> Node:
        """The states in which play tries an every-turn rule. `idle` also allows for a turn that
        changes nothing, wherever the player is."""
        earlier = [tick.move for at, tick in self._ticks.items() if at < number]
        acted = self._forest.either(self._acted, self.reached if idle else NONE)
        return reduce(self._moves.image, earlier, acted)

    @cached_property
    def _acted(self) -> Node:
        return self._stepped(self.reached, self._moves.by_level(move for _, move in self._actions))

    def waking(self, number: int, guard: Node) -> Node:
        """The states from which some action leads to an every-turn rule's being tried in a set."""
        moves = self._moves
        earlier = [tick.move for at, tick in self._ticks.items() if at < number]
        after_action = reduce(moves.image, map(moves.backwards, reversed(earlier)), guard)
        backwards = (moves.backwards(move) for _, move in self._actions)
        return self._stepped(after_action, moves.by_level(backwards))

    def closing_in(self, goal: Node) -> list[Node]:
        """For each turn of the shortest ways to a goal that is reached, where they then are."""
        forest, moves = self._forest, self._moves
        forwards = moves.by_level(move for _, move in self._turns)
        rings = [self._start]
        while not forest.both(rings[-1], goal):
            rings.append(forest.either(rings[-1], self._stepped(rings[-1], forwards)))
        backwards = {level: moves.backwards(move) for level, move in forwards.items()}
        ways = [forest.both(rings.pop(), goal)]
        while rings:
            ways.append(forest.both(rings.pop(), self._stepped(ways[-1], backwards)))
        return ways[-2::-1]

    def _stepped(self, states: Node, moves: dict[int, Move]) -> Node:
        """Where any one of the moves leads."""
        forest = self._forest

        @cache
        def step(level: int, node: Node) -> Node:
            if level == 0 or node == NONE:
                return NONE
            lower = tuple(map(step, repeat(level - 1), forest.children(level, node)))
            own = self._moves.image(node, moves.get(level, NEVER))
            return forest.either(forest.node(level, lower), own)

        return step(len(forest.sizes) - 1, states)
