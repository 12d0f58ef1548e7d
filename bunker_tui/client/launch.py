"""What a front end needs in order to open a session. Importing it loads no game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings

if TYPE_CHECKING:
    from bunker_tui.client.models import Models
    from bunker_tui.llm.providers import Service
    from bunker_tui.match.loader import GameLoader
    from bunker_tui.match.match import Match

Opener = Callable[["GameLoader"], "Match"]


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

    def _service(self) -> "Service | None":
        if self.settings.ai == "off" or (self.offline and not self.ai_given):
            return None
        if self.offline:
            raise BunkerError(f"Choose one of --offline and --ai {self.settings.ai}.")
        from bunker_tui.llm.providers import service_for

        return service_for(self.settings)
