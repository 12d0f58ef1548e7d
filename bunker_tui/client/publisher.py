"""Makes what has happened in a game durable, and only then shows it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from bunker_tui.client.dialogue import Plan, line_entry
from bunker_tui.client.log import Log
from bunker_tui.engine.passage import Passage
from bunker_tui.match.loader import Opened
from bunker_tui.match.match import Step

if TYPE_CHECKING:
    from bunker_tui.client.models import Models

Show = Callable[[Iterable[Passage]], None]


class Publisher:
    def __init__(self, opened: Opened, show: Show) -> None:
        self.log = Log(opened.log)
        self._game = opened.game
        self._recording = opened.recording
        self._show = show

    def publish(self, plan: Plan | None, models: "Models | None") -> list[Passage]:
        """Saves and logs the new steps. Returns the notices that should follow the story."""
        game = self._game
        steps = game.take_steps()
        notices = self._record(plan, steps)
        if models is None:
            return notices
        # Words written from what one person knows are not for the others at the keyboard.
        retold = models.tell(game, self.log, steps, self._show) if len(game.held) == 1 else []
        if retold and self._recording:
            self._recording.note_retellings(retold)
            notices += self._record(None, [])
        return [*models.notices(), *notices]

    def catch_up(self) -> None:
        """Shows the seat at the keyboard what is new to it."""
        self._show(self.log.unseen(self._game.seat))

    def recent(self) -> list[Passage]:
        return self.log.kept_for(self._game.held or (self._game.seat,))

    def close(self) -> None:
        if self._recording is not None:
            if not self._recording.saved:
                self._record(None, self._game.take_steps())
            self._recording.writer.close()

    def _record(self, plan: Plan | None, steps: list[Step]) -> list[Passage]:
        for step in steps:
            self.log.add(step.passages)
        if self._recording is None:
            return []
        return self._recording.write(
            plan and line_entry(plan, self._game.seat), steps, self.recent()
        )
