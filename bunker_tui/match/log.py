"""What has happened lately in a match, and how much of it each reader has been shown."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Outcome, Style
from bunker_tui.engine.passage import Passage
from bunker_tui.storage.records import ActionSource, LineEntry
from bunker_tui.storage.recovery import SAVED_PASSAGES

_KEPT = 5_000


class Transition(NamedTuple):
    """An action and what would come of it. Nothing happens until a match plays it."""

    before: Any
    action: Action
    state: Any
    outcome: Outcome


@dataclass(slots=True)
class LogEntry:
    """One thing that happened, with its text for every seat."""

    kind: Literal["line", "turn", "undo", "narration", "retelling"]
    passages: list[Passage]
    state: Any = None
    by: ActionSource = "direct"
    transition: Transition | None = None
    way: str | None = None
    """The direction of a person's walk."""
    line: LineEntry | None = None


class Log:
    def __init__(self) -> None:
        self._entries: deque[LogEntry] = deque(maxlen=_KEPT)
        self._total = 0
        self._shown: dict[str, int] = {}

    def add(self, entry: LogEntry) -> None:
        self._entries.append(entry)
        self._total += 1

    def entry(self, number: int) -> LogEntry:
        return self._entries[number - self._total]

    def unseen(self, reader: str) -> Iterable[tuple[int, LogEntry]]:
        """The entries added since this reader last asked, each with its number."""
        new = [*self.peek(reader)]
        self._shown[reader] = self._total
        return enumerate(reversed(new), self._total - len(new))

    def peek(self, reader: str) -> Iterable[LogEntry]:
        """The entries that are new to a reader, newest first. They stay new."""
        return islice(reversed(self._entries), self._total - self._shown.get(reader, 0))

    def rewind(self, reader: str) -> None:
        """Makes everything new to the reader again, for a screen that has been cleared."""
        self._shown.pop(reader, None)

    def recent(self, seats: Sequence[str]) -> list[Passage]:
        """The end of these seats' story, as a save keeps it."""
        newest = (it for entry in reversed(self._entries) for it in reversed(entry.passages))
        return [*islice(worth_keeping(newest, seats), SAVED_PASSAGES * len(seats))][::-1]

    def recent_public(self, seats: Sequence[str], count: int) -> list[Passage]:
        newest = (it for entry in reversed(self._entries) for it in public(entry, seats)[::-1])
        return [*islice(newest, count)][::-1]


def public(entry: LogEntry, seats: Sequence[str]) -> list[Passage]:
    """The passages that all these seats were told, whether together or each in the same words."""
    first, *others = (
        [it._replace(audience=None) for it in worth_keeping(entry.passages, [seat])]
        for seat in seats
    )
    return [passage for passage in first if all(passage in told for told in others)]


def worth_keeping(passages: Iterable[Passage], seats: Sequence[str]) -> Iterable[Passage]:
    """Those that one of the seats saw, other than what the panes show anyway."""
    return (it for it in passages if it.style is not Style.SURVEY and any(map(it.seen_by, seats)))
