"""Whether play ever comes to a room, or fires a rule, as far as one model can tell."""

from collections.abc import Collection
from functools import cached_property

from bunker_tui.games.adventure.solver.diagrams import Node
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner
from bunker_tui.games.adventure.solver.space import StateSpace
from bunker_tui.games.adventure.solver.variables import ROOM, Kind, Variable
from bunker_tui.games.adventure.state import PLAYER


class Coverage:
    """An answer of None means that it depends on something that the model leaves out."""

    def __init__(self, model: Model, space: StateSpace, is_spread: bool = True) -> None:
        self.model = model
        self._space = space
        self._is_spread = is_spread
        """Whether the space's states have been found already."""

    def visits(self, room: str) -> bool | None:
        model = self.model
        if self._can_reach(model.where(ROOM, [room])):
            return True
        # A room that a rule moves the player straight out of is visited, though no turn ends there.
        if any(rule.every_turn and rule.move.get(PLAYER) == room for rule in model.book.rules):
            return None
        cases = (case for cause in model.causes for case in model.cases(cause))
        entering = (case.guard for case in cases if _visit(room) in case.effects)
        return False if all(map(self.never, entering)) else None

    def fires(self, number: int) -> bool | None:
        model, space = self.model, self._space
        surely = perhaps = space.reached
        if model.book.rules[number].every_turn:
            surely, perhaps = space.trying(number), space.trying(number, idle=True)
        guards = [guard for _, guard in model.firings(number)]
        if any(model.forest.both(surely, known) for known in map(model.covering, guards) if known):
            return True
        return None if any(model.forest.both(perhaps, model.shadow(g)) for g in guards) else False

    def never(self, states: Node) -> bool:
        """Whether play is known not to come to a set from the tracer's forest."""
        return not self._can_reach(self.model.shadow(states))

    def widened(self, rooms: Collection[str], rules: Collection[int], work: int) -> "Coverage":
        """One that can find whether these rooms are visited, and these rules fire."""
        narrow = self.model
        model = Model(narrow.tracer, narrow.typeable, map(_visit, rooms), rules, narrow.candidates)
        model.forest.work_left = work
        return Coverage(model, StateSpace(model, self._space.starts), is_spread=False)

    def finds_visit(self, room: str) -> bool:
        return self._can_reach(self.model.where(_visit(room), [True]))

    def finds_firing(self, number: int) -> bool:
        model = self.model
        guard = model.forest.any_of(model.shadow(guard) for _, guard in model.firings(number))
        if not model.book.rules[number].every_turn:
            return self._can_reach(guard)
        if self._is_spread:
            return bool(model.forest.both(self._space.trying(number), guard))
        return self._can_reach(self._space.waking(number, guard))

    def _can_reach(self, goal: Node) -> bool:
        """One way there settles it, and is quicker to find than all of the space's states."""
        if not self._is_spread:
            found = self._planner.glimpse(self._space.starts[0], goal)
            if found or (found is False and not self._space.starts[1:]):
                return found
            self._is_spread = True
        return bool(self.model.forest.both(self._space.reached, goal))

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self.model)


def _visit(room: str) -> Variable:
    return Variable(Kind.VISITED, room)
