"""Drives the real app through Textual's pilot."""

from contextlib import asynccontextmanager

from bunker_tui.client.launch import Launch
from bunker_tui.files.settings import Settings
from bunker_tui.match.loader import Request
from bunker_tui.tui.app import BunkerApp


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Until no worker runs and no message is on its way to start one."""
        quiet = 0
        while quiet < 2:
            await self.pilot.pause()
            quiet = 0 if len(self.app.workers) else quiet + 1
            await self.app.workers.wait_for_complete()

    async def type(self, *lines):
        for line in lines:
            self.app.focused.value = line
            await self.press("enter")

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def click(self, text, after=""):
        """Clicks on the last line that has both texts."""
        y, line = [(y, it) for y, it in enumerate(self.lines) if text in it and after in it][-1]
        await self.pilot.click(offset=(line.index(text) + 1, y))
        await self.settle()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def story(self):
        """The whole log, unwrapped."""
        return " ".join(self.app.screen.board.story.text.split())

    @property
    def name(self):
        return type(self.app.screen).__name__

    @property
    def view(self):
        return self.app.driver.session.view


@asynccontextmanager
async def running(
    saves, world=None, size=(80, 24), opener=None, replay=None, settings=None, **request
):
    opener = opener or (world and (lambda library: library.new(Request(world, **request))))
    app = BunkerApp(Launch(saves, Settings(download=False, **settings or {})), opener, replay)
    try:
        async with app.run_test(size=size) as pilot:
            screen = Screen(pilot)
            await screen.settle()
            yield screen
    finally:
        if app.driver:
            app.driver.session.close()
