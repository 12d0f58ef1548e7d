"""The app for a seat in a hosted game. It has no title screen, saves or settings."""

from textual.screen import Screen

from bunker_tui.client.front_end import BaseSession
from bunker_tui.files.errors import BunkerError
from bunker_tui.tui.base_app import BaseApp
from bunker_tui.tui.driver import Driver
from bunker_tui.tui.screens.game import GameScreen


class GuestApp(BaseApp):
    """It exits with an error if the host ends the connection."""

    def __init__(self, session: BaseSession, theme: str) -> None:
        super().__init__(theme)
        self.driver = driver = Driver(session)
        self._game = GameScreen(driver)

    def get_default_screen(self) -> Screen[None]:
        return self._game

    def on_mount(self) -> None:
        assert self.driver is not None
        self.driver.session.on_end = self._ended

    def validate_app_focus(self, focus: bool) -> bool:
        """In a page the app starts out of focus, and Textual then never draws the footer."""
        return focus or self.is_web

    def _ended(self, reason: str) -> None:
        self.call_later(self.exit, BunkerError(reason))
