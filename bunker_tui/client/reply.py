"""What a front end gets for one line or action."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bunker_tui.client.commands.parsing import Command
from bunker_tui.engine.panels import Panel
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.files.errors import BunkerError
from bunker_tui.language.reading import Reader
from bunker_tui.match.seat import ActionResult


class HintGiven(NamedTuple):
    level: int
    command: str | None


@dataclass(slots=True)
class Reply:
    show: Callable[[Passage], None] | None = None
    """Gets each passage as soon as it is added, so that none waits for a slow one."""
    line: str = ""
    """The line that this answers, as it was read."""
    moves: list[ActionResult] = field(default_factory=list)
    """The seat's own, without the bots' answers."""
    passages: list[Passage] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    by: Reader | None = None
    hint: HintGiven | None = None
    error: str | None = None
    command: Command | None = None
    """A typed command that is left for the caller to carry out, such as `quit`."""

    @property
    def quits(self) -> bool:
        return self.command is not None and self.command.name == "quit"

    def add(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            self.passages.append(passage)
            if self.show:
                self.show(passage)

    def notify(self, *texts: str) -> None:
        self.add(map(notice, texts))

    def fail(self, error: BunkerError) -> None:
        self.error, self.command = str(error), None
        self.notify(self.error)
