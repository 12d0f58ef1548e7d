"""The app: a thin shell that opens sessions and moves between screens."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual.message import Message
from textual.screen import Screen

from bunker_tui.client.front_end import UNSAVED, FrontEndCapabilities
from bunker_tui.client.launch import Launch, Opener
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings, load_settings, save_settings
from bunker_tui.tui.base_app import BaseApp
from bunker_tui.tui.driver import Driver
from bunker_tui.tui.screens.title import GameChosen, TitleScreen

if TYPE_CHECKING:
    from bunker_tui.client.replay import Replay
    from bunker_tui.client.session import Session

_CAPABILITIES = FrontEndCapabilities(screens=True, covers=True, live=True)


class BunkerApp(BaseApp):
    """It exits with an error only if the game named on the command line can't be opened."""

    def __init__(
        self, launch: Launch, opener: Opener | None = None, replay: "Replay | None" = None
    ) -> None:
        super().__init__(launch.settings.theme)
        self.launch = launch
        self._session: Session | None = None
        self._opener = opener
        self._replay = replay
        self._title = TitleScreen(launch.saves, waiting=bool(opener or replay))

    def get_default_screen(self) -> Screen[None]:
        return self._title

    def on_mount(self) -> None:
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
        self.speakers.clear()
        self._title.wake()
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    def action_settings(self) -> None:
        from bunker_tui.tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen(self.launch.settings, self._keep_setting))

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


def run_app(launch: Launch, opener: Opener | None = None, replay: "Replay | None" = None) -> int:
    launch.check()
    return BunkerApp(launch, opener, replay).run_to_end()
