"""Proves an adventure winnable from wherever play can lead, or shows where it is not."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Literal

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Finding, Proof
from bunker_tui.files.schema import Key
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.solver.coverage import unused
from bunker_tui.games.adventure.solver.dead_ends import MOST_SHOWN, one_way_exits, ways_in
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT, NONE, Node
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, Spot
from bunker_tui.games.adventure.solver.space import Space
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.variables import ENDING, OVER, ROOM

SEARCH_WORK = 3_000_000

_CUT_SHORT = (
    "The search reached its bound before it had covered every state, so there may be dead ends,"
    " or parts out of reach, that are not reported. Fewer portable containers and smaller"
    " counters make a world quicker to search."
)
_DEAD_END = "This can lead to a dead end, where the game goes on but can't be won."
_ENDLESS = (
    "Play can go on past this ending with no way left to a rule with finish = true, and then its"
    " epilogue is never shown."
)


class Prover:
    def __init__(self, queries: WorldQueries, book: Rulebook, files: WorldFiles) -> None:
        self._queries = queries
        self._book = book
        self._files = files
        self._endings = queries.adventure.endings
        self._findings: list[Finding] = []
        self._ways: dict[str, Spot] = {}
        self._states = self._dead_ends = 0
        self._complete = True

    def prove(self) -> Proof:
        if not any(ending.wins for ending in self._endings.values()):
            self._find(("endings",), "No ending wins. Add one with wins = true.")
        with self._within_bounds():
            self._search(*self._prepared(tidy=False))
        if not self._complete:
            self._find((), _CUT_SHORT, "warning")
            with self._within_bounds():
                self._find_ways(*self._prepared(tidy=True))
        ways = {name: _actions(self._ways[name]) for name in self._endings if name in self._ways}
        # An ending that can't be reached follows from whatever else is wrong.
        self._findings.sort(key=lambda finding: finding.problem.where.startswith("endings."))
        return Proof(self._complete, self._states, self._dead_ends, ways, self._findings)

    @contextmanager
    def _within_bounds(self) -> Iterator[None]:
        """What was found before a bound was reached still stands."""
        try:
            yield
        except CUT_SHORT:
            self._complete = False

    def _prepared(self, tidy: bool) -> tuple[Planner, Space]:
        model = Model(Tracer(self._queries, tidy=tidy), self._book)
        model.forest.work_left = SEARCH_WORK
        return Planner(model), Space(model, model.tracer.start)

    def _search(self, planner: Planner, space: Space) -> None:
        self._find_ways(planner, space)
        self._find_dead_ends(planner, space)
        planner.model.forest.work_left = SEARCH_WORK
        self._find_endless(planner.model, space)
        played = [spot for way in self._ways.values() for spot in way.way()]
        for fault in unused(planner.model, space, played, self._files, SEARCH_WORK):
            self._find(*fault)

    def _find_ways(self, planner: Planner, space: Space) -> None:
        model = planner.model
        goals = {n: model.where(ENDING, [n]) for n in self._endings if n not in self._ways}
        for name, goal in goals.items():
            with self._within_bounds():
                if way := planner.reach(model.tracer.start, goal, space):
                    self._ways[name] = way
                elif not model.tracer.tidy:
                    self._find(
                        ("endings", name), f"This ending can't be reached. {self._why(name)}"
                    )

    def _why(self, ending: str) -> str:
        if any(rule.end == ending for rule in self._book.rules):
            return "No rule that leads to it can fire before the game has ended."
        return f'Give a rule end = "{ending}".'

    def _find_dead_ends(self, planner: Planner, space: Space) -> None:
        model, forest = planner.model, planner.model.forest
        self._states = forest.count(space.reached)
        alive = space.leading_to(model.won())
        dead = forest.without(forest.both(space.reached, model.where(ENDING, [None])), alive)
        self._dead_ends = forest.count(dead)
        if alive == NONE:
            self._find_traps(model, space)
        elif dead:
            self._show_dead_ends(planner, space, alive, dead)

    def _find_traps(self, model: Model, space: Space) -> None:
        """In a game that can't be won no turn is to blame, but a forgotten way back may be."""
        playing = model.forest.both(space.reached, model.where(ENDING, [None]))
        for start, way, room in islice(one_way_exits(model), MOST_SHOWN):
            if all(model.forest.both(playing, model.where(ROOM, [end])) for end in (start, room)):
                message = f'There is no way back from "{room}". An exit goes one way only.'
                self._find(("rooms", start, "exits", way), message, "warning")

    def _show_dead_ends(self, planner: Planner, space: Space, alive: Node, dead: Node) -> None:
        ways = ways_in(planner, space, alive, dead)
        for key, (way, is_shortest) in ways.items():
            message = f"{_DEAD_END} {'The shortest way' if is_shortest else 'A way'} there:"
            self._findings.append(Finding(self._files.problem(key, message), _actions(way)))
        if not ways:
            self._find((), "The game has dead ends, too far in for a way there to be shown.")

    def _find_endless(self, model: Model, space: Space) -> None:
        forest = model.forest
        for name in (name for name, ending in self._endings.items() if ending.plays_on):
            ended = model.where(ENDING, [name])
            finishing = space.leading_to(model.where(OVER, [True]), within=ended)
            if forest.without(forest.both(space.reached, ended), finishing):
                self._find(("endings", name, "plays_on"), _ENDLESS, "warning")

    def _find(
        self, key: Key, message: str, severity: Literal["error", "warning"] = "error"
    ) -> None:
        self._findings.append(Finding(self._files.problem(key, message, severity)))


def _actions(way: Spot) -> list[Action]:
    return [spot.action for spot in way.way() if spot.action]
