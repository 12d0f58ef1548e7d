"""Proves an adventure winnable from wherever play can lead, or shows where it is not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Literal

from bunker_tui.engine.guide import CanType, Finding, Route, setup_flags
from bunker_tui.files.schema import Key
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.solver.dead_ends import MOST_SHOWN, DeadEnds, one_way_exits
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT, NONE
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner
from bunker_tui.games.adventure.solver.routes import Game, find_game
from bunker_tui.games.adventure.solver.space import StateSpace
from bunker_tui.games.adventure.solver.starts import Start
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.typeable import Typeable
from bunker_tui.games.adventure.solver.unreachable import Unreachable
from bunker_tui.games.adventure.solver.variables import ENDING, OVER, ROOM

SEARCH_WORK = 8_000_000

_DEAD_END = "This can lead to a dead end, where the game goes on but can't be won."
_ENDLESS = (
    "Play can go on past this ending with no way left to a rule with finish = true, and then its"
    " epilogue is never shown."
)


class Prover:
    """One search of a world, under one setting of its options."""

    def __init__(
        self,
        rules: AdventureRules,
        files: WorldFiles,
        can_type: CanType,
        starts: Sequence[Start],
    ) -> None:
        self._rules = rules
        self._files = files
        self._can_type = can_type
        self._starts = starts
        self._endings = rules.queries.adventure.endings
        self._ways: dict[str, Game] = {}
        self.findings: list[Finding] = []
        self.states = self.dead_ends = self.intended_losses = 0
        self.is_complete = True

    @property
    def routes(self) -> dict[str, Route]:
        return {name: game.route for name, game in self._ways.items()}

    def prove(self, unreachable: Unreachable) -> None:
        """Finds the ways to the endings and into dead ends, and what this setting uses."""
        with self._within_bounds(), unreachable.searching():
            planner, space = self._prepared(tidy=False)
            self._find_ways(planner, space)
            self._find_dead_ends(planner, space)
            planner.model.forest.work_left = SEARCH_WORK
            self._find_endless(planner.model, space)
            played = [node for game in self._ways.values() for node in game.end.way()]
            unreachable.strike_off(planner.model, space, played, SEARCH_WORK)
        if not self.is_complete:
            with self._within_bounds():
                self._find_ways(*self._prepared(tidy=True))

    def cover(self, unreachable: Unreachable) -> None:
        """Finds only what this setting uses."""
        with self._within_bounds(), unreachable.searching():
            planner, space = self._prepared(tidy=False)
            unreachable.strike_off(planner.model, space, (), SEARCH_WORK)

    @contextmanager
    def _within_bounds(self) -> Iterator[None]:
        """What was found before a bound was reached still stands."""
        try:
            yield
        except CUT_SHORT:
            self.is_complete = False

    def _prepared(self, tidy: bool) -> tuple[Planner, StateSpace]:
        tracer = Tracer(self._rules, [start.state for start in self._starts], tidy=tidy)
        model = Model(tracer, Typeable(tracer, self._can_type))
        model.forest.work_left = SEARCH_WORK
        return Planner(model), StateSpace(model, tracer.starts)

    def _find_ways(self, planner: Planner, space: StateSpace) -> None:
        for name in [name for name in self._endings if name not in self._ways]:
            with self._within_bounds():
                goal = planner.model.where(ENDING, [name])
                plan = partial(planner.reach, goal=goal, space=space)
                if game := find_game(planner, self._starts, plan):
                    self._ways[name] = game

    def _find_dead_ends(self, planner: Planner, space: StateSpace) -> None:
        model, forest = planner.model, planner.model.forest
        self.states = forest.count(space.reached)
        dead = DeadEnds(planner, space)
        self.dead_ends = forest.count(dead.unintended)
        self.intended_losses = forest.count(dead.all) - self.dead_ends
        lost = [start for start in self._starts if forest.both(dead.all, space.only(start.state))]
        if lost and (dead.alive != NONE or self._rules.queries.adventure.options):
            setting = setup_flags(lost[0].setup) or "no option set"
            self._report(("options",), f"The game can't be won with {setting}.")
        if dead.alive == NONE:
            self._find_traps(model, space)
        elif dead.unintended and not lost:
            self._show_dead_ends(dead)

    def _find_traps(self, model: Model, space: StateSpace) -> None:
        """In a game that can't be won no turn is to blame, but a forgotten way back may be."""
        playing = model.forest.both(space.reached, model.where(ENDING, [None]))
        for start, way, room in islice(one_way_exits(model), MOST_SHOWN):
            if all(model.forest.both(playing, model.where(ROOM, [end])) for end in (start, room)):
                message = f'There is no way back from "{room}". An exit goes one way only.'
                self._report(("rooms", start, "exits", way), message, "warning")

    def _show_dead_ends(self, dead: DeadEnds) -> None:
        ways = dead.ways_in(self._starts)
        for key, (game, is_shortest) in ways.items():
            message = f"{_DEAD_END} {'The shortest way' if is_shortest else 'A way'} there:"
            self.findings.append(Finding(self._files.problem(key, message), game.route))
        if not ways:
            self._report((), "The game has dead ends, too far in for a way there to be shown.")

    def _find_endless(self, model: Model, space: StateSpace) -> None:
        forest = model.forest
        for name in (name for name, ending in self._endings.items() if ending.plays_on):
            ended = model.where(ENDING, [name])
            finishing = space.leading_to(model.where(OVER, [True]), within=ended)
            if forest.without(forest.both(space.reached, ended), finishing):
                self._report(("endings", name, "plays_on"), _ENDLESS, "warning")

    def _report(
        self, key: Key, message: str, severity: Literal["error", "warning"] = "error"
    ) -> None:
        self.findings.append(Finding(self._files.problem(key, message, severity)))
