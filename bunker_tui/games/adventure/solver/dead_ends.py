"""Finds the dead ends that the author did not mean, and shows how play gets into them."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

from bunker_tui.engine.action import GO, Action
from bunker_tui.files.schema import Key
from bunker_tui.games.adventure.solver.diagrams import ALL, CUT_SHORT, NONE, Node
from bunker_tui.games.adventure.solver.estimates import Transition
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, SearchNode
from bunker_tui.games.adventure.solver.reasons import rule_key
from bunker_tui.games.adventure.solver.routes import Game, find_game
from bunker_tui.games.adventure.solver.space import StateSpace
from bunker_tui.games.adventure.solver.starts import Start
from bunker_tui.games.adventure.solver.variables import ENDING, ROOM
from bunker_tui.games.adventure.state import HERE, PLAYER, State

SHORTEST_WORK = 600_000
CROSSING_WORK = 1_000_000
MOST_SHOWN = 5
_MOST_TRIED = 20


class DeadEnds:
    """The states that are not an ending, and from which no luck leads to a win.

    A turn into one is intended if a rule with `intended_loss` decided the action, or if the game
    could still be won but for such rules that run every turn.
    """

    def __init__(self, planner: Planner, space: StateSpace) -> None:
        self._planner = planner
        self._space = space
        self._model = model = planner.model
        self._forest = forest = model.forest
        self._marked = {each.cause for each in model.transitions if each.is_intended_loss}
        self._timers = [cause for cause in self._marked if isinstance(cause, int)]
        self._spared = StateSpace(model, space.starts, optional=self._timers)
        self._playing = model.where(ENDING, [None])
        self.alive = space.leading_to(model.won())
        self.all = forest.without(forest.both(space.reached, self._playing), self.alive)

    @cached_property
    def unintended(self) -> Node:
        space, forest = self._space, self._forest
        if not (self._marked and self.all):
            return self.all
        entered = [space.after(transition, brink) for transition, brink in self._mistakes()]
        first = forest.both(forest.any_of([space.only(*space.starts), *entered]), self.all)
        return forest.both(space.following(first), self._playing)

    def ways_in(self, starts: Sequence[Start]) -> dict[Key, tuple[Game, bool]]:
        """By what the last turn used: a way into one, and whether none at all is shorter."""
        found: dict[Key, tuple[Game, bool]] = {}
        with suppress(*CUT_SHORT):
            for game, is_shortest in self._games(starts):
                found.setdefault(_blamed(self._model, game.end), (game, is_shortest))
                if len(found) == MOST_SHOWN:
                    break
        return dict(sorted(found.items(), key=lambda item: len(item[1][0].end.way())))

    def _mistakes(self) -> Iterator[tuple[Transition, Node]]:
        """Each action that loses the game when it is not meant to, and the states where it does."""
        forest, space = self._forest, self._space
        for transition in (each for each in space.actions if not each.is_intended_loss):
            brink = forest.both(self.alive, space.before(transition, self.all))
            if brink and self._timers:
                brink = forest.both(brink, self._spared.before(transition, self._hopeless))
            if brink != NONE:
                yield transition, brink

    @cached_property
    def _hopeless(self) -> Node:
        """The states that can't be won even if the timers hold back."""
        return self._forest.without(ALL, self._spared.leading_to(self._model.won()))

    def _games(self, starts: Sequence[Start]) -> Iterator[tuple[Game, bool]]:
        """The shortest of all if that is within its bound, then one for each kind of last turn."""
        self._forest.work_left = SHORTEST_WORK
        with suppress(*CUT_SHORT):
            if not self._marked and (game := find_game(self._planner, starts, self._shortest)):
                yield game, not self._model.book.has_chance
        self._forest.work_left = CROSSING_WORK
        for transition, brink in islice(self._mistakes(), _MOST_TRIED):
            if game := find_game(self._planner, starts, partial(self._over, transition, brink)):
                yield game, False

    def _shortest(self, state: State) -> SearchNode | None:
        row = self._model.variables.row(state)
        at_risk = self._forest.has(self._space.leading_to(self.all), row)
        return self._planner.shortest(state, self.all, self._space) if at_risk else None

    def _over(self, transition: Transition, brink: Node, state: State) -> SearchNode | None:
        """A way to the brink, and over it."""
        way = self._planner.reach(state, brink, self._space)
        if way is None or not isinstance(transition.cause, Action):
            return None
        outcomes = self._planner.outcomes(way, transition.cause)
        return next(node for node in outcomes if self._forest.has(self.all, node.row))


def one_way_exits(model: Model) -> Iterator[tuple[str, str, str]]:
    """Those that nothing leads back from, whatever is unlocked: each room, direction and end."""
    rooms = model.tracer.queries.rooms
    onward = {name: _next_rooms(model, name) for name in rooms}
    for start, room in rooms.items():
        for way, exit in room.exits.items():
            pending, seen = deque([exit.to]), set[str]()
            while pending and start not in seen:
                if (name := pending.popleft()) not in seen:
                    seen.add(name)
                    pending += onward[name]
            if start not in seen:
                yield start, way, exit.to


def _next_rooms(model: Model, name: str) -> list[str]:
    """Where its exits lead, and where a rule may send the player from it."""
    tracer = model.tracer
    found = [exit.to for exit in tracer.queries.rooms[name].exits.values()]
    there = tracer.conditions.one_of(ROOM, (name,))
    for number, rule in enumerate(model.book.rules):
        if rule.move.get(PLAYER, HERE) != HERE:
            fires = any(tracer.forest.both(there, guard) for _, guard in model.firings(number))
            found += [rule.move[PLAYER]] * fires
    return found


def _blamed(model: Model, way: SearchNode) -> Key:
    """The rule, exit or thing of the last turn."""
    assert way.previous and way.turn
    queries, state, (action, beats) = model.tracer.queries, way.previous.state, way.turn
    asking = (beat for beat in beats if beat.result.rule and beat.result.rule.ask)
    first = next((beat for beat in beats if beat.after != beat.before), next(asking, None))
    if first is None:  # The turn only let a question lapse.
        return rule_key(model.book, model.book.names.index(str(state.said.asking_rule)))
    if first.result.rule_number is not None:
        return rule_key(model.book, first.result.rule_number)
    for direction, exit in queries.exits(state).items() if action.verb == GO else ():
        if exit.to == action.target:
            return ("rooms", state.room, "exits", direction)
    return ("things" if action.target in queries.things else "rooms", action.target or state.room)
