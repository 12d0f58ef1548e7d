"""What a front end needs in order to open a session. Importing it loads no game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings

if TYPE_CHECKING:
    from bunker_tui.client.models import Models
    from bunker_tui.client.session import Session
    from bunker_tui.llm.providers import Service
    from bunker_tui.match.loader import GameLoader, Opened

Opener = Callable[["GameLoader"], "Opened"]


class FrontEndCapabilities(NamedTuple):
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
    ai_given: bool = False
    """The command line asked for `settings.ai`, so --offline contradicts it."""

    def check(self) -> None:
        """Raises BunkerError if a model is asked for that can't be used. It loads no SDK."""
        self._service()

    def models(self) -> "Models | None":
        if (service := self._service()) is None:
            return None
        from bunker_tui.client.models import Models

        return Models(service, self.settings)

    def session(self, opener: Opener, manner: FrontEndCapabilities) -> "Session":
        """Raises BunkerError, having changed nothing, if the game can't be opened."""
        from bunker_tui.client.seats import check_seats
        from bunker_tui.client.sentence_model import SentenceModelLoader
        from bunker_tui.client.session import Session
        from bunker_tui.match.loader import GameLoader

        has_model = self._service() is not None
        library = GameLoader(self.saves, self.saving)
        opened = opener(library)
        try:
            if not opened.resumed:
                check_seats(opened.game.setup.options, opened.game.held, has_model)
        except BunkerError:
            if opened.recording:
                opened.recording.writer.close()
            raise
        listening = SentenceModelLoader(self.settings, self.offline, steady=not manner.live)
        return Session(library, opened, listening, manner, self)

    def _service(self) -> "Service | None":
        if self.settings.ai == "off" or (self.offline and not self.ai_given):
            return None
        if self.offline:
            raise BunkerError(f"Choose one of --offline and --ai {self.settings.ai}.")
        from bunker_tui.llm.providers import service_for

        return service_for(self.settings)
