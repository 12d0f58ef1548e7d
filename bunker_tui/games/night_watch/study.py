"""One game as a record and as a story."""

from collections.abc import Sequence
from typing import Any

from bunker_tui.engine.panels import Bullets, Panel, Prose
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Study, Summary, Times
from bunker_tui.games.night_watch.record import record
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.summary import HiddenRolesSummary
from bunker_tui.games.night_watch.text.chronicle import Chronicle


class HiddenRolesStudy(Study[State]):
    def __init__(self, script: WorldSchema) -> None:
        self.script = script

    def record(self, state: State, setup: Setup, times: Times) -> dict[str, Any]:
        hidden = setup.drawn and not state.board.winner  # It foretells every chance to come.
        return record(self.script, state, times) | ({"seed": None} if hidden else {})

    def story(self, state: State) -> Sequence[Panel]:
        chronicle = Chronicle(self.script, state)
        label, winner = self.script.label, state.board.winner
        panels = [Panel(label("cast"), (Bullets(tuple(chronicle.cast())),))]
        for phase in range(1, state.board.phase + 1):
            lines = chronicle.night(phase) if phase % 2 else chronicle.whole_day(phase)
            panels.append(Panel(self.script.phase_title(phase), (Bullets(tuple(lines)),)))
        result = label(f"{winner}_wins" if winner else "unfinished")
        return [
            *panels,
            Panel(label("result"), tuple(map(Prose, (result, *chronicle.stand_ins())))),
        ]

    def summary(self, runs: int) -> Summary:
        return HiddenRolesSummary(self.script)
