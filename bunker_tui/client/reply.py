"""What a session gives a front end for one line or action."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bunker_tui.engine.panels import Panel
from bunker_tui.engine.passage import Passage
from bunker_tui.match.match import Move
from bunker_tui.parser.reading import Reader

Wish = Literal["quit", "help", "save", "load"]


class HintGiven(NamedTuple):
    level: int
    command: str | None


@dataclass(slots=True)
class Reply:
    moves: list[Move] = field(default_factory=list)
    """The seat's own, without the bots' answers."""
    passages: list[Passage] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    by: Reader | None = None
    hint: HintGiven | None = None
    error: str | None = None
    wish: Wish | None = None
    """What the player asked the front end itself for."""
