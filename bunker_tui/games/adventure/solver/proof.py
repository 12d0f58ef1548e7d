"""Proves an adventure winnable from wherever play can lead, or shows where it is not."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.guide import Finding, Proof
from bunker_tui.files.schema import Key
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.atlas import Atlas
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.solver.coverage import unused
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT, NONE, Node, TooLargeError
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, Spot
from bunker_tui.games.adventure.solver.space import Space
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.variables import ENDING, OVER
from bunker_tui.games.adventure.turn import take_turn

SEARCH_WORK = 3_000_000
SHORTEST_WORK = 600_000
MOST_DEAD_ENDS_SHOWN = 5


class Prover:
    def __init__(self, atlas: Atlas, book: Rulebook, files: WorldFiles) -> None:
        self._atlas = atlas
        self._book = book
        self._files = files
        self._endings = atlas.adventure.endings
        self._findings: list[Finding] = []
        self._ways: dict[str, Spot] = {}
        self._states = self._dead_ends = 0

    def prove(self) -> Proof:
        if not any(ending.wins for ending in self._endings.values()):
            self._find(("endings",), "No ending wins. Add one with wins = true.")
        complete = False
        with suppress(*CUT_SHORT):
            self._search()
            complete = True
        if not complete:
            self._find(
                (),
                "The search reached its bound before it had covered every state, so there may be"
                " dead ends, or parts out of reach, that are not reported. Fewer portable"
                " containers and smaller counters make a world quicker to search.",
                "warning",
            )
        ways = {name: _actions(self._ways[name]) for name in self._endings if name in self._ways}
        return Proof(complete, self._states, self._dead_ends, ways, self._findings)

    def _search(self) -> None:
        self._model = model = Model(Tracer(self._atlas), self._book)
        self._planner = Planner(model)
        model.forest.work_left = SEARCH_WORK
        self._space = Space(model, model.tracer.start)
        cut_short = False
        for part in (self._find_ways, self._find_dead_ends, self._find_unused):
            try:
                part()
            except CUT_SHORT:
                cut_short = True
        if cut_short:
            raise TooLargeError

    def _find_ways(self) -> None:
        """Each is a real game, so it stands even if the search for another is cut short."""
        model, unsettled = self._model, False
        for name in self._endings:
            try:
                way = self._planner.reach(
                    model.tracer.start, model.where(ENDING, [name]), self._space
                )
            except CUT_SHORT:
                unsettled = True
                continue
            if way is None:
                rules = [n for n, rule in enumerate(self._book.rules) if rule.end == name]
                why = (
                    "No rule that leads to it can end the game."
                    if rules
                    else f'Give a rule end = "{name}".'
                )
                self._find(("endings", name), f"This ending can't be reached. {why}")
            else:
                self._ways[name] = way
        if unsettled:
            raise TooLargeError

    def _find_dead_ends(self) -> None:
        model, forest, space = self._model, self._model.forest, self._space
        self._states = forest.count(space.reached)
        won = model.where(ENDING, [name for name, ending in self._endings.items() if ending.wins])
        alive = space.leading_to(won)
        dead = forest.without(forest.both(space.reached, model.where(ENDING, [None])), alive)
        self._dead_ends = forest.count(dead)
        self._find_endless()
        if dead != NONE and alive != NONE:
            self._show_dead_ends(alive, dead)

    def _find_endless(self) -> None:
        """An ending that plays on must be able to finish."""
        model, forest, space = self._model, self._model.forest, self._space
        for name in (name for name, ending in self._endings.items() if ending.plays_on):
            ended = model.where(ENDING, [name])
            finishing = space.leading_to(forest.both(ended, model.where(OVER, [True])), ended)
            if forest.without(forest.both(space.reached, ended), finishing):
                self._find(
                    ("endings", name, "plays_on"),
                    "Play can go on past this ending with no way left to a rule with"
                    " finish = true, and then its epilogue is never shown.",
                    "warning",
                )

    def _show_dead_ends(self, alive: Node, dead: Node) -> None:
        shown: dict[Key, Finding] = {}
        try:
            for way, is_shortest in self._ways_into(alive, dead):
                which = "The shortest way" if is_shortest else "A way"
                message = (
                    "This can lead to a dead end, where the game goes on but can't be won."
                    f" {which} there:"
                )
                key = self._blamed(way)
                shown.setdefault(key, Finding(self._files.problem(key, message), _actions(way)))
                if len(shown) == MOST_DEAD_ENDS_SHOWN:
                    break
        except CUT_SHORT:
            if not shown:
                self._find((), "The game has dead ends, too far in for a way there to be shown.")
        self._findings += sorted(shown.values(), key=lambda finding: len(finding.way))

    def _ways_into(self, alive: Node, dead: Node) -> Iterator[tuple[Spot, bool]]:
        """The shortest of all if that is within the bound, then one for each kind of last step."""
        planner, forest, start = self._planner, self._model.forest, self._model.tracer.start
        forest.work_left = SHORTEST_WORK
        with suppress(TooLargeError):
            yield planner.shortest(start, dead, self._space), True
        forest.work_left = SEARCH_WORK
        for action, brink in self._space.crossings(alive, dead):
            if way := planner.reach(start, brink, self._space):
                yield planner.after(way, action), False

    def _blamed(self, way: Spot) -> Key:
        """The rule, exit or thing of the last turn."""
        assert way.previous and way.action
        state = way.previous.state
        action, beats = take_turn(self._atlas, self._book, state, way.action)
        rules = [
            beat.result.rule for beat in beats if beat.result.rule and beat.after != beat.before
        ]
        if rules and (beats[0].result.rule or beats[0].after == state):
            return ("rule", next(n for n, rule in enumerate(self._book.rules) if rule is rules[0]))
        if action.verb == GO:
            exits = self._atlas.exits(state).items()
            direction = next(name for name, exit in exits if exit.to == action.target)
            return ("rooms", state.room, "exits", direction)
        return (
            ("things", action.target)
            if action.target in self._atlas.things
            else ("rooms", state.room)
        )

    def _find_unused(self) -> None:
        played = [spot for way in self._ways.values() for spot in way.way()]
        for key, message, severity in unused(self._model, self._space, played, SEARCH_WORK):
            self._find(key, message, severity)

    def _find(
        self, key: Key, message: str, severity: Literal["error", "warning"] = "error"
    ) -> None:
        self._findings.append(Finding(self._files.problem(key, message, severity)))


def _actions(way: Spot) -> list[Action]:
    return [spot.action for spot in way.way() if spot.action]
