"""The app: a thin shell that opens sessions and moves between screens."""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter, NoColor
from textual.message import Message
from textual.screen import Screen

from bunker_tui.client.front_end import UNSAVED, FrontEndCapabilities
from bunker_tui.client.launch import Launch, Opener
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings, load_settings, save_settings
from bunker_tui.files.text import clean
from bunker_tui.tui.driver import Driver
from bunker_tui.tui.paste import whole_pastes
from bunker_tui.tui.screens.title import GameChosen, TitleScreen
from bunker_tui.tui.themes import DEFAULT_VARIABLES, THEMES

if TYPE_CHECKING:
    from bunker_tui.client.replay import Replay
    from bunker_tui.client.session import Session

_CAPABILITIES = FrontEndCapabilities(screens=True, covers=True, live=True)
_NO_COLOR = NoColor()


class BunkerApp(App[BunkerError]):
    """It exits with an error only if the game named on the command line can't be opened."""

    CSS_PATH = "app.tcss"
    TITLE = "The Bunker"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+c", "copy_or_quit", show=False, priority=True),
    ]

    def __init__(
        self, launch: Launch, opener: Opener | None = None, replay: "Replay | None" = None
    ) -> None:
        super().__init__()
        self.launch = launch
        self.driver: Driver | None = None
        self._session: Session | None = None
        """The driver's, if the match is in this process."""
        self._opener = opener
        self._replay = replay
        self._title = TitleScreen(launch.saves, waiting=bool(opener or replay))
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = launch.settings.theme

    def get_default_screen(self) -> Screen[None]:
        return self._title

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
        if self._replay:
            from bunker_tui.tui.screens.watch import WatchScreen, scenes_of_replay

            self.push_screen(WatchScreen(scenes_of_replay(self._replay), lambda: ["replay"]))
        elif self._opener:
            self.call_after_refresh(self.post_message, GameChosen(self._opener))

    def on_unmount(self) -> None:
        self.action_skip()

    async def on_game_chosen(self, message: GameChosen) -> None:
        """Keys that are pressed meanwhile wait, and then reach the game."""
        if self.driver:
            return
        try:
            self.driver = await asyncio.to_thread(self._open, message.opener)
        except BunkerError as error:
            if message.opener is self._opener:
                self.exit(error)
            self._title.remark(str(error))
            return
        await self.push_screen(self._screen_for(self.driver))

    async def on_watch_wanted(self, message: Message) -> None:
        if self.driver:
            await self.switch_screen(self._screen_for(self.driver))

    def action_skip(self) -> None:
        if self.driver:
            self.driver.session.skip()

    async def action_quit(self) -> None:
        await self._leave(self._exit_game)

    async def action_copy_or_quit(self) -> None:
        text = self.screen.get_selected_text() or getattr(self.focused, "selected_text", "")
        if text:
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
        else:
            await self.action_quit()

    async def action_title(self) -> None:
        await self._leave(self._show_title)

    async def _leave(self, leave: Callable[[], Awaitable[None]]) -> None:
        """Asks first if turns would be lost by it."""
        self.action_skip()
        at_risk = await self.driver.call(lambda it: it.would_lose_turns()) if self.driver else False
        if not at_risk:
            await leave()
            return
        from bunker_tui.tui.screens.dialogs import Confirm

        async def answered(yes: bool | None) -> None:
            if yes:
                await leave()

        if not isinstance(self.screen, Confirm):
            self.push_screen(Confirm("Not saved", UNSAVED), answered)

    async def _exit_game(self) -> None:
        self.exit()

    async def _show_title(self) -> None:
        """Closes every screen above it: a reply that was on its way may have opened a dialog."""
        if self.driver:
            await self.driver.call(lambda session: session.close())
        self.driver = self._session = None
        self._title.wake()
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    def action_settings(self) -> None:
        from bunker_tui.tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen(self.launch.settings, self._keep_setting))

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

    def _keep_setting(self, key: str, value: Any) -> Settings:
        launch = replace(self.launch, settings=replace(self.launch.settings, **{key: value}))
        launch.check()
        if self._session and key != "theme":
            self._session.configure(launch.settings)
        # From the file, so that this run's --ai and --model are not written into it.
        save_settings(replace(load_settings(), **{key: value}))
        self.launch, self.theme = launch, launch.settings.theme
        return launch.settings

    def _open(self, opener: Opener) -> Driver:
        from bunker_tui.client.session import Session

        self._session = Session(self.launch, opener, _CAPABILITIES)
        return Driver(self._session)

    def _screen_for(self, driver: Driver) -> Screen[None]:
        if self._session and not self._session.match.held:
            from bunker_tui.tui.screens.watch import WatchScreen, scenes_of_game

            return WatchScreen(scenes_of_game(self._session), self._session.status)
        from bunker_tui.tui.screens.game import GameScreen

        return GameScreen(driver, self.launch.saves)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, and a key could be among them."""
        self._exit_renderables.append(Text(clean(traceback.format_exc())))
        self._close_messages_no_wait()


def run_app(launch: Launch, opener: Opener | None = None, replay: "Replay | None" = None) -> int:
    launch.check()
    app = BunkerApp(launch, opener, replay)
    try:
        with whole_pastes():
            error = app.run()
    finally:
        session = app.driver.session if app.driver else None
        if session:
            session.close()
    if error:
        raise error
    if session and (farewell := session.farewell()) and sys.stderr.isatty():
        print(farewell, file=sys.stderr)
    return app.return_code or 0
