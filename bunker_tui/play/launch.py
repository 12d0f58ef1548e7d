"""What a front end needs in order to open a session. Importing it loads no game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.files.settings import Settings

if TYPE_CHECKING:
    from bunker_tui.play.library import Library, Opened
    from bunker_tui.play.session import Session

Opener = Callable[["Library"], "Opened"]


class Manner(NamedTuple):
    """How a front end differs from the simplest one."""

    screens: bool = False
    """It has panes and screens of its own, and steps a watched game itself."""
    covers: bool = False
    """It hides the screen before the keyboard passes to another person."""
    live: bool = False
    """A person is typing, so no line may wait for the sentence model to load."""


@dataclass(frozen=True)
class Launch:
    saves: Path
    settings: Settings
    offline: bool = False
    saving: bool = True

    def session(self, opener: Opener, manner: Manner) -> "Session":
        """Raises BunkerError, having changed nothing, if the game can't be opened."""
        from bunker_tui.play.library import Library
        from bunker_tui.play.listening import Listening
        from bunker_tui.play.session import Session

        library = Library(self.saves, self.saving)
        listening = Listening(self.settings, self.offline, steady=not manner.live)
        return Session(library, opener(library), listening, manner)
