"""Finds one way from a state to a goal, by playing real turns in the most promising order."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.solver.diagrams import ALL, Node, TooLargeError
from bunker_tui.games.adventure.solver.dice import LoadedDice
from bunker_tui.games.adventure.solver.estimates import Estimate, Estimates, Transition
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.space import StateSpace
from bunker_tui.games.adventure.solver.tracing import WORK_OF_A_TURN
from bunker_tui.games.adventure.solver.variables import ROOM, Kind
from bunker_tui.games.adventure.state import Said, State
from bunker_tui.games.adventure.turn import Turn, take_turn

# How many states to weigh without getting any nearer: unaided, and when dead ends are known.
_PATIENCE = 60
_PATIENCE_WITHIN = 1_500
_UNPROMISING = 3
_UNTIDY = frozenset(["drop", "put", "close", "lock"])


class SearchNode(NamedTuple):
    """A state, and the action and the node that led to it."""

    state: State
    row: tuple[int, ...]
    action: Action | None = None
    previous: "SearchNode | None" = None
    turn: Turn | None = None

    def way(self) -> list["SearchNode"]:
        """Every node from the first to this one."""
        nodes = [self]
        while nodes[-1].previous:
            nodes.append(nodes[-1].previous)
        return nodes[::-1]


class Planner:
    """A best-first search through the states of a model."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._forest = model.forest
        self._room = model.variables.levels[ROOM]
        self._estimates: dict[Node, Estimates] = {}
        queries = model.tracer.queries
        self._dice = LoadedDice(queries, set(model.book.every_turn).difference(model.causes))
        travelling = {*queries.characters, *(n for n, t in queries.things.items() if t.vehicle)}
        self._on_foot = {
            level
            for level, (kind, name) in model.variables.at.items()
            if kind in (Kind.ROOM, Kind.ABOARD, Kind.VISITED, Kind.QUESTION)
            or (name in travelling and kind is Kind.PLACE)
        }
        self._steps = [(s.cause, s) for s in model.transitions if isinstance(s.cause, Action)]
        self._walks = [(action, step) for action, step in self._steps if self._is_walk(step)]

    def start(self, state: State) -> SearchNode:
        return SearchNode(state, self.model.variables.row(state))

    def outcomes(self, node: SearchNode, action: Action) -> list[SearchNode]:
        """After a turn, for each way that the chance which matters can go."""
        return list(self._dice.outcomes(partial(self._played, self._dice, node, action)))

    def played(self, node: SearchNode, action: Action) -> SearchNode:
        """After a turn as the state's own seed has it."""
        return self._played(self.model.tracer.queries, node, action)

    def _played(self, queries: WorldQueries, node: SearchNode, action: Action) -> SearchNode:
        model = self.model
        self._forest.spend(WORK_OF_A_TURN + len(node.row) // 4)
        turn = take_turn(queries, model.book, node.state, action)
        said = Said(asking_rule=turn.open_question(model.book))
        state = turn.after._replace(said=said, turn=node.state.turn + 1)
        return SearchNode(state, model.variables.row(state), action, node, turn)

    def onward(self, node: SearchNode) -> Iterator[SearchNode]:
        """After each action that does something."""
        return self._taking(node, self._steps)

    def only_walked(self, before: SearchNode, after: SearchNode) -> bool:
        """Whether nothing changed but where people are, and what every-turn rules count."""
        changed = [at for at, value in enumerate(after.row) if value != before.row[at]]
        kinds = [self.model.variables.at[at].kind for at in changed if at not in self._on_foot]
        return self._room in changed and all(kind is Kind.COUNTER for kind in kinds)

    def reach(self, state: State, goal: Node, space: StateSpace | None = None) -> SearchNode | None:
        """None if there is no way. Raises TooLargeError if that can't be settled."""
        start = self.start(state)
        try:
            return self._search(start, goal, ALL, _PATIENCE)
        except TooLargeError:
            space = space or StateSpace(self.model, [state])
        alive = space.leading_to(goal)
        if not self._forest.has(alive, start.row):
            return None
        try:
            return self._search(start, goal, alive, _PATIENCE_WITHIN)
        except TooLargeError:
            return self.shortest(state, goal, space)

    def glimpse(self, state: State, goal: Node) -> bool | None:
        """Whether there is a way, or None if a short search does not settle it."""
        try:
            return self._search(self.start(state), goal, ALL, _PATIENCE) is not None
        except TooLargeError:
            return None

    def shortest(self, state: State, goal: Node, space: StateSpace) -> SearchNode:
        """The goal must be within reach of the state, and that among the space's states."""
        node = self.start(state)
        for nearer in space.shortest_ways(state, goal):
            node = next(s for s in self.onward(node) if self._forest.has(nearer, s.row))
        return node

    def _search(
        self, start: SearchNode, goal: Node, within: Node, patience: int
    ) -> SearchNode | None:
        """Best first. Each entry of the queue offers its nodes one at a time."""
        if goal not in self._estimates:
            weighed = [(step, self._weight(step)) for step in self.model.transitions]
            self._estimates[goal] = Estimates(self._forest, weighed, goal)
        order = count()
        queue: list[tuple[int, int, Iterator[SearchNode]]] = [(0, next(order), iter([start]))]
        seen: set[tuple[int, ...]] = set()
        least, tries = None, 0
        while queue:
            node = next(queue[0][2], None)
            if node is None:
                heappop(queue)
            elif self._forest.has(goal, node.row):
                return node
            elif node.row not in seen and self._forest.has(within, node.row):
                seen.add(node.row)
                if (tries := tries + 1) > patience:
                    raise TooLargeError
                if estimate := self._estimates[goal].estimate(node.row):
                    effort = estimate.effort
                    if least is None or effort < least:
                        least, tries = effort, 0
                    heappush(queue, (effort, next(order), self._promising(node, estimate, goal)))
                    heappush(queue, (effort + _UNPROMISING, next(order), self.onward(node)))
        return None

    def _promising(self, start: SearchNode, estimate: Estimate, goal: Node) -> Iterator[SearchNode]:
        """Whatever brings about something wanted, walking as far as need be, the nearest first."""
        wanted = {fact for fact in estimate.wanted if fact[0] != self._room}
        steps = [
            (action, step)
            for action, step in self._steps
            if action in self.model.idlers
            or not (self._is_walk(step) or estimate.wanted.isdisjoint(step.effects.items()))
        ]
        nodes, rooms = [start], {start.state.room}
        for node in nodes:
            if node is not start and (
                self._forest.has(goal, node.row) or wanted.intersection(enumerate(node.row))
            ):
                yield node
            for done in self._taking(node, steps):
                if not estimate.wanted.isdisjoint(enumerate(done.row)) and done.row != node.row:
                    yield done
            new = [(a, s) for a, s in self._walks if self._room_of(s) not in rooms]
            for arrived in self._taking(node, new):
                if arrived.state.room not in rooms:
                    rooms.add(arrived.state.room)
                    nodes.append(arrived)

    def _taking(
        self, node: SearchNode, steps: list[tuple[Action, Transition]]
    ) -> Iterator[SearchNode]:
        self._forest.spend(len(steps) // 8)
        has, row = self._forest.has, node.row
        actions = dict.fromkeys(action for action, step in steps if has(step.guard, row))
        return (outcome for action in actions for outcome in self.outcomes(node, action))

    def _room_of(self, step: Transition) -> str:
        return str(self.model.variables.domains[ROOM][step.effects[self._room]])

    def _is_walk(self, step: Transition) -> bool:
        moves = isinstance(step.cause, Action) and self._room in step.effects
        return moves and self._on_foot.issuperset(step.effects)

    def _weight(self, step: Transition) -> int:
        """Walking is free, so that the plan is the same from every room."""
        if self._is_walk(step):
            return 0
        return 2 if isinstance(step.cause, Action) and step.cause.verb in _UNTIDY else 1
