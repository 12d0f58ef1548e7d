"""The recent story, and how much of it each seat has been shown."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice

from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.storage.recovery import SAVED_PASSAGES

_KEPT = 2_000


class Log:
    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        self._passages = deque(passages, maxlen=_KEPT)
        self._total = len(self._passages)
        self._shown: dict[str, int] = {}

    def add(self, passages: list[Passage]) -> None:
        self._passages += passages
        self._total += len(passages)

    def take_back(self, count: int) -> None:
        """Removes the newest passages, which no seat has been shown."""
        for _ in range(min(count, len(self._passages))):
            self._passages.pop()
        self._total -= count

    def kept_for(self, seats: Sequence[str]) -> list[Passage]:
        """The end of the story, as a save keeps it."""
        kept = SAVED_PASSAGES * len(seats)
        return [
            passage
            for passage in self.last(5 * kept)
            if passage.style is not Style.SURVEY and any(map(passage.seen_by, seats))
        ][-kept:]

    def last(self, count: int) -> list[Passage]:
        return [*islice(reversed(self._passages), count)][::-1]

    def unseen(self, seat: str) -> list[Passage]:
        """What is new to a seat since this was last asked."""
        new = self.last(self._total - self._shown.get(seat, 0))
        self._shown[seat] = self._total
        return [passage for passage in new if passage.seen_by(seat)]

    def rewind(self, seat: str) -> None:
        """Makes everything new to the seat again, for a screen that has been cleared."""
        self._shown.pop(seat, None)
