"""The app: a thin shell that opens sessions and moves between screens."""

import asyncio
import os
import signal
import sys
import traceback
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen

from bunker_tui.client.launch import FrontEndCapabilities, Launch, Opener
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings, load_settings, save_settings
from bunker_tui.files.text import clean
from bunker_tui.tui.screens.title import GameChosen, TitleScreen
from bunker_tui.tui.themes import DEFAULT_VARIABLES, THEMES

if TYPE_CHECKING:
    from bunker_tui.client.replay import Replay
    from bunker_tui.tui.driver import Driver

_MANNER = FrontEndCapabilities(screens=True, covers=True, live=True)


class BunkerApp(App[BunkerError]):
    """It exits with an error only if the game named on the command line can't be opened."""

    CSS_PATH = "app.tcss"
    TITLE = "The Bunker"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(
        self, launch: Launch, opener: Opener | None = None, replay: "Replay | None" = None
    ) -> None:
        super().__init__()
        self.launch = launch
        self.driver: Driver | None = None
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
        assert self.driver is not None
        await self.switch_screen(self._screen_for(self.driver))

    def action_skip(self) -> None:
        if self.driver:
            self.driver.skip()

    async def action_title(self) -> None:
        self.action_skip()
        if self.driver:
            await self.driver.call(lambda session: session.close())
        self.driver = None
        self._title.wake()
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
        if self.driver and key != "theme":
            self.driver.session.configure(launch.settings)
        # From the file, so that this run's --ai and --model are not written into it.
        save_settings(replace(load_settings(), **{key: value}))
        self.launch, self.theme = launch, launch.settings.theme
        return launch.settings

    def _open(self, opener: Opener) -> "Driver":
        from bunker_tui.tui.driver import Driver

        return Driver(self.launch.session(opener, _MANNER))

    def _screen_for(self, driver: "Driver") -> Screen[None]:
        if driver.session.game.held:
            from bunker_tui.tui.screens.game import GameScreen

            return GameScreen(driver)
        from bunker_tui.tui.screens.watch import WatchScreen, scenes_of_game

        return WatchScreen(scenes_of_game(driver.session), driver.status)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, and a key could be among them."""
        self._exit_renderables.append(Text(clean(traceback.format_exc())))
        self._close_messages_no_wait()


def run_app(launch: Launch, opener: Opener | None = None, replay: "Replay | None" = None) -> int:
    launch.check()
    app = BunkerApp(launch, opener, replay)
    try:
        error = app.run()
    finally:
        session = app.driver.session if app.driver else None
        if session:
            session.close()
    if error:
        raise error
    if session and session.recording and session.saved and sys.stderr.isatty():
        print(f'Saved as "{session.recording.name}". Choose Continue to go on.', file=sys.stderr)
    return app.return_code or 0
