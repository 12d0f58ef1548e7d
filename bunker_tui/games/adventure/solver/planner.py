"""Finds one way from a state to a goal, by playing real turns in the most promising order."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.solver.diagrams import ALL, Node, TooLargeError
from bunker_tui.games.adventure.solver.estimates import Estimate, Estimates, Step
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.space import Space
from bunker_tui.games.adventure.solver.tracing import WORK_OF_A_TURN
from bunker_tui.games.adventure.solver.variables import ROOM, Kind
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.turn import take_turn

# How many states to weigh without getting any nearer: unaided, and when dead ends are known.
_PATIENCE = 60
_PATIENCE_WITHIN = 1_500
_UNPROMISING = 3
_UNTIDY = frozenset(["drop", "put", "close", "lock"])


class Spot(NamedTuple):
    """A state, and how it was come by."""

    state: State
    row: tuple[int, ...]
    action: Action | None = None
    previous: "Spot | None" = None

    def way(self) -> list["Spot"]:
        """Every spot from the first to this one."""
        spots = [self]
        while spots[-1].previous:
            spots.append(spots[-1].previous)
        return spots[::-1]


class Planner:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._forest = model.forest
        self._room = model.variables.levels[ROOM]
        self._estimates: dict[Node, Estimates] = {}
        characters = model.tracer.queries.characters
        self._on_foot = {
            level
            for level, (kind, name) in model.variables.at.items()
            if kind in (Kind.ROOM, Kind.VISITED) or (name in characters and kind is Kind.PLACE)
        }
        self._steps = [(s.cause, s) for s in model.steps if isinstance(s.cause, Action)]
        self._walks = [(action, step) for action, step in self._steps if self._is_walk(step)]

    def start(self, state: State) -> Spot:
        return Spot(state, self.model.variables.row(state))

    def after(self, spot: Spot, action: Action) -> Spot:
        model = self.model
        self._forest.spend(WORK_OF_A_TURN + len(spot.row) // 4)
        state = take_turn(model.tracer.queries, model.book, spot.state, action).beats[-1].after
        return Spot(state, model.variables.row(state), action, spot)

    def onward(self, spot: Spot) -> Iterator[Spot]:
        """After each action that does something."""
        return self._taking(spot, self._steps)

    def only_walked(self, before: Spot, after: Spot) -> bool:
        """Whether nothing changed but where people are, and what every-turn rules count."""
        changed = [at for at, value in enumerate(after.row) if value != before.row[at]]
        kinds = [self.model.variables.at[at].kind for at in changed if at not in self._on_foot]
        return self._room in changed and all(kind is Kind.COUNTER for kind in kinds)

    def reach(self, state: State, goal: Node, space: Space | None = None) -> Spot | None:
        """None if there is no way. Raises TooLargeError if that can't be settled."""
        start = self.start(state)
        try:
            return self._search(start, goal, ALL, _PATIENCE)
        except TooLargeError:
            space = space or Space(self.model, state)
        alive = space.leading_to(goal)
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

    def shortest(self, state: State, goal: Node, space: Space) -> Spot:
        """The goal must be among the space's states, and the state its start."""
        spot = self.start(state)
        for nearer in space.closing_in(goal):
            spot = next(s for s in self.onward(spot) if self._forest.has(nearer, s.row))
        return spot

    def _search(self, start: Spot, goal: Node, within: Node, patience: int) -> Spot | None:
        """Best first. Each entry of the queue offers its spots one at a time."""
        if goal not in self._estimates:
            weighed = [(step, self._weight(step)) for step in self.model.steps]
            self._estimates[goal] = Estimates(self._forest, weighed, goal)
        order = count()
        queue: list[tuple[int, int, Iterator[Spot]]] = [(0, next(order), iter([start]))]
        seen: set[tuple[int, ...]] = set()
        least, tries = None, 0
        while queue:
            spot = next(queue[0][2], None)
            if spot is None:
                heappop(queue)
            elif self._forest.has(goal, spot.row):
                return spot
            elif spot.row not in seen and self._forest.has(within, spot.row):
                seen.add(spot.row)
                if (tries := tries + 1) > patience:
                    raise TooLargeError
                if estimate := self._estimates[goal].estimate(spot.row):
                    effort = estimate.effort
                    if least is None or effort < least:
                        least, tries = effort, 0
                    heappush(queue, (effort, next(order), self._promising(spot, estimate, goal)))
                    heappush(queue, (effort + _UNPROMISING, next(order), self.onward(spot)))
        return None

    def _promising(self, start: Spot, estimate: Estimate, goal: Node) -> Iterator[Spot]:
        """Whatever brings about something wanted, walking as far as need be, the nearest first."""
        wanted = {fact for fact in estimate.wanted if fact[0] != self._room}
        steps = [
            (action, step)
            for action, step in self._steps
            if action in self.model.idlers
            or not (self._is_walk(step) or estimate.wanted.isdisjoint(step.effects.items()))
        ]
        spots, rooms = [start], {start.state.room}
        for spot in spots:
            if spot is not start and (
                self._forest.has(goal, spot.row) or wanted.intersection(enumerate(spot.row))
            ):
                yield spot
            for done in self._taking(spot, steps):
                if not estimate.wanted.isdisjoint(enumerate(done.row)) and done.row != spot.row:
                    yield done
            new = [(a, s) for a, s in self._walks if self._room_of(s) not in rooms]
            for arrived in self._taking(spot, new):
                if arrived.state.room not in rooms:
                    rooms.add(arrived.state.room)
                    spots.append(arrived)

    def _taking(self, spot: Spot, steps: list[tuple[Action, Step]]) -> Iterator[Spot]:
        self._forest.spend(len(steps) // 8)
        has, row = self._forest.has, spot.row
        return (self.after(spot, action) for action, step in steps if has(step.guard, row))

    def _room_of(self, step: Step) -> str:
        return str(self.model.variables.domains[ROOM][step.effects[self._room]])

    def _is_walk(self, step: Step) -> bool:
        moves = isinstance(step.cause, Action) and self._room in step.effects
        return moves and self._on_foot.issuperset(step.effects)

    def _weight(self, step: Step) -> int:
        """Walking is free, so that the plan is the same from every room."""
        if self._is_walk(step):
            return 0
        return 2 if isinstance(step.cause, Action) and step.cause.verb in _UNTIDY else 1
