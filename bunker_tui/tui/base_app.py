"""What every run of the screen shares: themes, the clipboard, signals and the crash report."""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter, NoColor

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import clean
from bunker_tui.tui.driver import Driver
from bunker_tui.tui.paste import whole_pastes
from bunker_tui.tui.themes import DEFAULT_VARIABLES, THEMES

_NO_COLOR = NoColor()


class BaseApp(App[BunkerError]):
    CSS_PATH = "app.tcss"
    TITLE = "The Bunker"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+c", "copy_or_quit", show=False, priority=True),
    ]

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.driver: Driver | None = None
        self.speakers: dict[str, int] = {}
        """Kept here so that a speaker has one colour in the log, the panes and the dialogs."""
        for each in THEMES:
            self.register_theme(each)
        self.theme = theme

    def run_to_end(self) -> int:
        """Returns the exit status, or raises the BunkerError that the app exited with."""
        try:
            with whole_pastes():
                error = self.run()
        finally:
            session = self.driver.session if self.driver else None
            if session:
                session.close()
        if error:
            raise error
        if session and (farewell := session.farewell()) and sys.stderr.isatty():
            print(farewell, file=sys.stderr)
        return self.return_code or 0

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DEFAULT_VARIABLES

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Under NO_COLOR Textual only turns colours grey, and so still paints the background."""
        return [*super().get_line_filters(), *[_NO_COLOR] * self.no_color]

    def on_mount(self) -> None:
        if os.name == "posix" and not self.is_headless:
            # Left to themselves, these would skip all clean-up and leave the terminal garbled.
            for number in (signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, partial(self._stop, asyncio.get_running_loop()))

    async def action_copy_or_quit(self) -> None:
        text = self.screen.get_selected_text() or getattr(self.focused, "selected_text", "")
        if text:
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
        else:
            await self.action_quit()

    def _stop(self, loop: asyncio.AbstractEventLoop, *_: object) -> None:
        if not os.isatty(0):
            # The terminal has gone, and Textual would wait for ever to write to it.
            try:
                if self.driver and not self.driver.busy:
                    self.driver.session.close()
            finally:
                os._exit(0)
        if not loop.is_closed():
            loop.call_soon_threadsafe(self.exit)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, and a key could be among them."""
        self._exit_renderables.append(Text(clean(traceback.format_exc())))
        self._close_messages_no_wait()
