"""A view: what one seat may know now."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bunker_tui.engine.outcome import Question


class Ending(NamedTuple):
    id: str
    title: str
    wins: bool
    """For the seat whose view this is."""
    sequel: str = ""
    """A bundled world to offer next."""
    sequel_options: tuple[tuple[str, str], ...] = ()
    """The `--set` pairs by which the sequel remembers this game."""


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """The part that every game shares. Each game adds what its own seats can know.

    A view is built by adding what is visible, never by deleting secrets. In a game with secrets
    it is hashed, so it holds only JSON values, tuples, sets, dicts and dataclasses, with names and
    spoken words in fields marked `compare=False`.
    """

    seat: str
    turn: int
    phase: str
    title: str
    """Where or when the seat is, for the status line."""
    waiting: tuple[str, ...]
    """The seats that this one knows the game to be waiting on."""
    ending: Ending | None = None
    over: bool = False
    """Nothing more can be done. An adventure may play on for a while after its ending."""
    room: str | None = None
    flags: tuple[str, ...] = ()
    inventory: tuple[str, ...] = ()
    question: Question | None = field(default=None, compare=False)
    """A yes-or-no question that the story has put, and that is still open."""
