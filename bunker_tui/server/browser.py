"""Browsers' screens. Each is a process on the host that joins as a guest, and draws to a page."""

import asyncio
import json
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import WSMsgType, web

from bunker_tui.server import limits
from bunker_tui.server.connection import new_socket, say_goodbye

if TYPE_CHECKING:
    from bunker_tui.server.screen_process import ScreenProcess

_COLUMNS, _ROWS = range(20, 401), range(6, 151)


class BrowserScreens:
    """At most one for each seat."""

    def __init__(self) -> None:
        self._ended: dict[str, asyncio.Event] = {}

    def end(self, seat: str) -> None:
        if ended := self._ended.pop(seat, None):
            ended.set()

    async def serve(self, request: web.Request, seat: str, link: str) -> web.WebSocketResponse:
        from bunker_tui.server.screen_process import ScreenProcess

        socket = new_socket()
        await socket.prepare(request)
        self.end(seat)
        self._ended[seat] = ended = asyncio.Event()
        screen = ScreenProcess(link, socket.send_bytes)
        width, height = request.query.get("width"), request.query.get("height")
        await screen.start(_within(width, _COLUMNS), _within(height, _ROWS))
        jobs = (_relay(socket, screen), screen.finished(), ended.wait())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await screen.stop()
            await say_goodbye(socket, "")
        return socket


async def _relay(socket: web.WebSocketResponse, screen: "ScreenProcess") -> None:
    """Passes on keys and size. Anything else from the page is dropped."""
    allowance = limits.keystrokes()
    async for message in socket:
        if message.type is not WSMsgType.TEXT:
            return
        await asyncio.sleep(allowance.spend())
        with suppress(ValueError, RecursionError):
            match json.loads(message.data):
                case ["stdin", str(keys)]:
                    await screen.send_bytes(keys.encode(errors="replace"))
                case ["resize", {"width": width, "height": height}]:
                    await screen.set_terminal_size(_within(width, _COLUMNS), _within(height, _ROWS))


def _within(given: object, allowed: range) -> int:
    digits = str(given)[:6]
    return min(max(int(digits) if digits.isdecimal() else 0, allowed[0]), allowed[-1])
