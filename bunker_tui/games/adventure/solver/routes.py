"""Turns a way that the planner has found into a game that anyone can play again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bunker_tui.engine.guide import Route
from bunker_tui.games.adventure.solver.planner import Planner, SearchNode
from bunker_tui.games.adventure.solver.starts import Start
from bunker_tui.games.adventure.state import State

_SEEDS_TRIED = 300
_MOST_SURPRISES = 300

Plan = Callable[[State], SearchNode | None]
"""Finds a way from a state, taking for granted whatever luck it needs."""


class Game(NamedTuple):
    """A start, and the last node of a way from it."""

    start: Start
    end: SearchNode

    @property
    def route(self) -> Route:
        return Route(self.start.setup, [node.action for node in self.end.way() if node.action])


def find_game(planner: Planner, starts: Sequence[Start], plan: Plan) -> Game | None:
    """From the first start that has a way, with the first seed that lets the player keep to one."""
    rules, row = planner.model.tracer.rules, planner.model.variables.row
    distinct: dict[tuple[int, ...], Start] = {}
    for start in starts:
        distinct.setdefault(row(start.state), start)
    for start in distinct.values():
        if (first := plan(start.state)) is None:
            continue
        if not rules.book.has_chance:
            return Game(start, first)
        for seed in range(_SEEDS_TRIED):
            setup = start.setup._replace(seed=seed)
            seeded = Start(setup, rules.start(setup))
            if end := _followed(planner, planner.start(seeded.state), first, plan):
                return Game(seeded, end)
    return None


def _followed(
    planner: Planner, node: SearchNode, first: SearchNode, plan: Plan
) -> SearchNode | None:
    """Plays a way with real dice, and plans again whenever they fall otherwise."""
    end: SearchNode | None = first
    for _ in range(_MOST_SURPRISES):
        if end is None:
            break
        for expected in end.way()[1:]:
            assert expected.action
            if (node := planner.played(node, expected.action)).row != expected.row:
                break
        else:
            return node
        end = plan(node.state)
    return None
