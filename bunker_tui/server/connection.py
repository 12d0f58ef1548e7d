"""One guest's WebSocket, on the host's side. However it behaves, it delays only itself."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from bunker_tui.server.limits import MESSAGE_BYTES, SILENT_SECONDS, UNANSWERED_REQUESTS
from bunker_tui.server.wire import NEWS, Json

_GOODBYE_SECONDS = 2


def new_socket() -> web.WebSocketResponse:
    """Not compressed, so that the limit on a message is also one on the work of reading it."""
    return web.WebSocketResponse(
        timeout=_GOODBYE_SECONDS,
        heartbeat=SILENT_SECONDS,
        compress=False,
        max_msg_size=MESSAGE_BYTES,
    )


class Connection:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.wants_news = False
        """Whether it has been shown a frame since it was last told of news."""
        self._socket = socket
        self._requests: asyncio.Queue[str | bytes] = asyncio.Queue(UNANSWERED_REQUESTS)
        self._news = asyncio.Event()
        self._ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    async def serve(self, answer: Callable[[str | bytes], Awaitable[Json]]) -> None:
        """Answers requests in order until either side ends the connection."""
        jobs = (self._receive(), self._answer(answer), self._send_news())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            awaited: list[asyncio.Future[Any]] = [self._ended, *tasks]
            await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            results = await asyncio.gather(*tasks, return_exceptions=True)
            await say_goodbye(self._socket, self._ended.result() if self._ended.done() else "")
        for result in results:
            if isinstance(result, Exception) and not isinstance(result, OSError):
                raise result

    def announce_news(self) -> None:
        self._news.set()

    def end(self, reason: str) -> None:
        if not self._ended.done():
            self._ended.set_result(reason)

    async def _receive(self) -> None:
        async for message in self._socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            if self._requests.full():
                self.end(f"At most {UNANSWERED_REQUESTS} requests may wait for their answers.")
                return
            self._requests.put_nowait(message.data)

    async def _answer(self, answer: Callable[[str | bytes], Awaitable[Json]]) -> None:
        while True:
            await self._send(await answer(await self._requests.get()))

    async def _send_news(self) -> None:
        while await self._news.wait():
            self._news.clear()
            await self._send(NEWS)

    async def _send(self, message: Json) -> None:
        async with asyncio.timeout(SILENT_SECONDS):
            await self._socket.send_json(message)


async def say_goodbye(socket: web.WebSocketResponse, reason: str) -> None:
    with suppress(OSError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            if reason:
                await socket.send_json({"closed": reason})
            await socket.close(code=WSCloseCode.GOING_AWAY)
