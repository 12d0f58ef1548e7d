"""Reports on one game, as JSON and as a timeline."""

from collections.abc import Sequence
from typing import Any

from bunker_tui.engine.panels import Bullets, Panel, Prose
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Study, Summary, Times
from bunker_tui.games.night_watch.record import record
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.summary import NightWatchSummary
from bunker_tui.games.night_watch.text.history import History


class NightWatchStudy(Study[State]):
    def __init__(self, world: WorldSchema) -> None:
        self.world = world

    def record(self, state: State, setup: Setup, times: Times) -> dict[str, Any]:
        hidden = setup.drawn and not state.board.winner  # It foretells every chance to come.
        return record(self.world, state, times) | ({"seed": None} if hidden else {})

    def story(self, state: State) -> Sequence[Panel]:
        history = History(self.world, state)
        label, winner = self.world.label, state.board.winner
        panels = [Panel(label("cast"), (Bullets(tuple(history.cast())),))]
        for phase in range(1, state.board.phase + 1):
            lines = history.night(phase) if phase % 2 else history.whole_day(phase)
            panels.append(Panel(self.world.phase_title(phase), (Bullets(tuple(lines)),)))
        result = label(f"{winner}_wins" if winner else "unfinished")
        return [
            *panels,
            Panel(label("result"), tuple(map(Prose, (result, *history.stand_ins())))),
        ]

    def summary(self, runs: int) -> Summary:
        return NightWatchSummary(self.world)
