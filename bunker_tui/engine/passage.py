"""A passage: one paragraph of the log, as a narrator worded it."""

from typing import NamedTuple

from bunker_tui.engine.outcome import Style


class Passage(NamedTuple):
    style: Style
    text: str
    speaker: str = ""
    audience: tuple[str, ...] | None = None
    """The seats that see it. None is everyone."""

    def seen_by(self, seat: str) -> bool:
        return self.audience is None or seat in self.audience


def notice(text: str) -> Passage:
    return Passage(Style.NOTICE, text)
