"""Every state of a model that play can reach, and what can be reached from each."""

from collections.abc import Collection, Sequence
from functools import cache, cached_property, reduce
from itertools import repeat

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Node
from bunker_tui.games.adventure.solver.estimates import Transition
from bunker_tui.games.adventure.solver.every_turn import EveryTurnRules
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.relations import NEVER, Relation, Relations
from bunker_tui.games.adventure.solver.saturation import Saturation
from bunker_tui.games.adventure.state import State


class StateSpace:
    """Reachability, forwards and backwards, over sets of states."""

    def __init__(
        self, model: Model, starts: Sequence[State], optional: Collection[int] = ()
    ) -> None:
        """The `optional` every-turn rules may run or not. Nothing is worked out until needed."""
        self._optional = optional
        self.starts = starts
        self._model = model
        self._forest = model.forest
        self._relations = Relations(model.forest)
        self.actions = [each for each in model.transitions if isinstance(each.cause, Action)]

    def only(self, *states: State) -> Node:
        """The set of just these states."""
        rows = dict.fromkeys(map(self._model.variables.row, states))
        return self._forest.any_of(map(self._forest.only, rows))

    @cached_property
    def reached(self) -> Node:
        return self.following(self.only(*self.starts))

    def following(self, states: Node) -> Node:
        """These states, and all that play can lead to from them."""
        forwards = (relation for _, relation in self._turns)
        return Saturation(self._forest, self._relations, forwards).spread(states)

    def leading_to(self, goal: Node, within: Node = ALL) -> Node:
        """The states reached from which the goal can be."""
        return self._backwards.spread(goal, self._forest.both(self.reached, within))

    def before(self, transition: Transition, states: Node) -> Node:
        """The states from which a turn may lead into a set, if no optional rule runs."""
        relation = self._whole_turn(transition, self._optional)
        return self._relations.image(states, self._relations.backwards(relation))

    def after(self, transition: Transition, states: Node) -> Node:
        """The states that a turn may lead to from a set."""
        return self._relations.image(states, self._whole_turn(transition))

    def trying(self, number: int, idle: bool = False) -> Node:
        """The states in which play tries an every-turn rule. `idle` also allows for a turn that
        changes nothing, wherever the player is."""
        acted = self._forest.either(self._acted, self.reached if idle else NONE)
        return reduce(self._relations.image, self._every_turn.before(number), acted)

    def waking(self, number: int, guard: Node) -> Node:
        """The states from which some action leads to an every-turn rule's being tried in a set."""
        relations = self._relations
        earlier = map(relations.backwards, reversed(self._every_turn.before(number)))
        backwards = {level: relations.backwards(each) for level, each in self._accepted.items()}
        return self._stepped(reduce(relations.image, earlier, guard), backwards)

    def shortest_ways(self, start: State, goal: Node) -> list[Node]:
        """For each turn of the shortest ways to a goal that can be reached, where they then are."""
        forest, relations = self._forest, self._relations
        forwards = relations.by_level(relation for _, relation in self._turns)
        rings = [self.only(start)]
        while not forest.both(rings[-1], goal):
            rings.append(forest.either(rings[-1], self._stepped(rings[-1], forwards)))
        backwards = {level: relations.backwards(each) for level, each in forwards.items()}
        ways = [forest.both(rings.pop(), goal)]
        while rings:
            ways.append(forest.both(rings.pop(), self._stepped(ways[-1], backwards)))
        return ways[-2::-1]

    @cached_property
    def _every_turn(self) -> EveryTurnRules:
        start = self.only(*self.starts)
        transitions = [*self._model.transitions, *(Transition(n, ALL, {}) for n in self._optional)]
        return EveryTurnRules(self._forest, self._relations, transitions, start)

    @cached_property
    def _turns(self) -> list[tuple[Transition, Relation]]:
        """Each action, with the every-turn rules that follow it."""
        return [(transition, self._whole_turn(transition)) for transition in self.actions]

    def _whole_turn(self, transition: Transition, skipped: Collection[int] = ()) -> Relation:
        relation = self._relations.of(transition.guard, transition.effects)
        if not transition.accepted:
            return relation
        return self._relations.then(
            relation, self._every_turn.following(transition.effects.items(), skipped)
        )

    @cached_property
    def _backwards(self) -> Saturation:
        backwards = (self._relations.backwards(relation) for _, relation in self._turns)
        return Saturation(self._forest, self._relations, backwards)

    @cached_property
    def _accepted(self) -> dict[int, Relation]:
        """The actions that every-turn rules follow, without those rules."""
        of = self._relations.of
        return self._relations.by_level(of(t.guard, t.effects) for t in self.actions if t.accepted)

    @cached_property
    def _acted(self) -> Node:
        return self._stepped(self.reached, self._accepted)

    def _stepped(self, states: Node, relations: dict[int, Relation]) -> Node:
        """Where any one of the relations leads."""
        forest = self._forest

        @cache
        def step(level: int, node: Node) -> Node:
            if level == 0 or node == NONE:
                return NONE
            lower = tuple(map(step, repeat(level - 1), forest.children(level, node)))
            own = self._relations.image(node, relations.get(level, NEVER))
            return forest.either(forest.node(level, lower), own)

        return step(len(forest.sizes) - 1, states)
