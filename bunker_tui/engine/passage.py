"""A passage: one paragraph of the log, as a narrator worded it."""

from typing import NamedTuple

from bunker_tui.engine.outcome import Style


class Passage(NamedTuple):
    style: Style
    text: str
    speaker: str = ""
    audience: tuple[str, ...] | None = None
    """The seats that see it. None is everyone."""
    joins: bool = False
    """It is the next piece of the passage before, which is still streaming in."""

    def seen_by(self, seat: str) -> bool:
        return self.audience is None or seat in self.audience


def notice(text: str) -> Passage:
    return Passage(Style.NOTICE, text)


def append_piece(passages: list[Passage], piece: Passage) -> None:
    """Puts a streamed reply back together."""
    if piece.joins:
        passages[-1] = passages[-1]._replace(text=f"{passages[-1].text} {piece.text}")
    else:
        passages.append(piece)
