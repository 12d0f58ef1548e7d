"""What a typed line would do, and the question that it may end in."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bunker_tui.client.commands.parsing import Command
from bunker_tui.engine.action import Action
from bunker_tui.engine.view import View
from bunker_tui.language.reading import Reader, Reading
from bunker_tui.storage.records import LineEntry


class OpenQuestion(NamedTuple):
    kind: Literal["confirm", "choose"]
    options: tuple[Action, ...] = ()
    text: str = ""
    """Empty for a question that the story has put itself."""
    no: Action | None = None
    rest: str = ""
    """Commands that wait for the answer."""
    command: Command | None = None
    """For a question that is not about the story: what a yes allows."""


@dataclass(slots=True)
class Plan:
    """All that a line would do. Making one changes nothing."""

    line: str
    looks_ahead: bool = True
    """Whether commands after the first are read, against what the earlier ones would reveal."""
    by: Reader = Reader.GRAMMAR
    speech: Reader | None = None
    """The speech reader that had a say, if one did."""
    undoes: int = 0
    actions: list[Action] = field(default_factory=list)
    glosses: list[str] = field(default_factory=list)
    """For each action, how it was read, where that needs saying."""
    passing: set[int] = field(default_factory=set)
    """The indexes of the actions that lead into a room on the way to another."""
    message: str = ""
    not_done: str = ""
    """The end of the line, if it was never read."""
    question: OpenQuestion | None = None
    declines: bool = False
    """The line says no to the story's question, and the story has no answer to that."""
    follows: bool = False
    """The line answers or corrects the one before."""
    reading: Reading | None = None
    unread: str = ""
    """The part of the line that `reading` is of."""
    read_in: View | None = None
    earlier_actions: int = 0
    """How many of the actions came before `reading`."""
    passed_over: tuple[Action, ...] = ()
    """The other options of the question that the line answers."""

    @property
    def past_limit(self) -> bool:
        return self.reading is not None and self.reading.past_limit

    def journal_line(self, seat: str) -> LineEntry:
        return LineEntry(
            kind="line",
            typed=self.line,
            seat=seat,
            by=str(self.by),
            speech=str(self.speech) if self.speech not in (None, self.by) else "",
            follows=self.follows,
            ask=self.question.kind if self.question else None,
            options=list(self.question.options) if self.question else [],
        )
