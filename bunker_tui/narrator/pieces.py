"""Puts a streamed reply back together."""

from bunker_tui.engine.passage import Passage


def append_piece(passages: list[Passage], piece: Passage) -> None:
    if piece.joins:
        passages[-1] = passages[-1]._replace(text=f"{passages[-1].text} {piece.text}")
    else:
        passages.append(piece)
