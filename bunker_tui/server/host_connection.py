"""A guest's connection to a host, with blocking calls. The socket has a thread of its own."""

import asyncio
import json
import ssl
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from urllib.parse import urlsplit

import aiohttp

from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.limits import MEGABYTE
from bunker_tui.files.text import one_line
from bunker_tui.server import wire
from bunker_tui.server.limits import SILENT_SECONDS

_LOST = "The connection to the host was lost. Join again with the same link."
_REFUSALS = {
    404: "That link is wrong, or has been revoked. Ask the host for a new one.",
    429: "That link was opened too often. Wait a few seconds.",
}
_CONNECT_SECONDS = 15
_CLOSE_SECONDS = 2
_ANSWER_BYTES = 32 * MEGABYTE


def checked_link(text: str) -> str:
    """A link as it may have been pasted from a message. Raises BunkerError."""
    link = text.strip().strip("<>\"'").rstrip("/.")
    with suppress(ValueError):
        parts = urlsplit(link)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path and parts.port != 0:
            return parts._replace(query="", fragment="").geturl()
    raise BunkerError("That is not a link. Give the whole of one that `bunker host` printed.")


class HostConnection:
    def __init__(self, link: str, authority: Path | None = None) -> None:
        """`authority` is a certificate to trust. Raises BunkerError if the seat can't be taken."""
        self.on_news: Callable[[], object] = lambda: None
        self.on_end: Callable[[str], object] = lambda reason: None
        self._answers: SimpleQueue[wire.Json | None] = SimpleQueue()
        self._asking = Lock()
        self._ended = ""
        self._closing = False
        connected: Future[None] = Future()
        run = self._run(link, _trusting(authority), connected)
        self._thread = Thread(target=asyncio.run, args=(run,), daemon=True)
        self._thread.start()
        connected.result()

    def ask(self, request: wire.Json | bytes) -> wire.Json:
        """Raises BunkerError if the request is refused, or the connection has ended."""
        with self._asking:
            answer = None
            if not self._ended:
                self._soon(lambda: self._outbox.put_nowait(request))
                answer = self._answers.get()
        if answer is None:
            raise BunkerError(self._ended)
        if "error" in answer:
            raise BunkerError(one_line(str(answer["error"])))
        return answer

    def close(self) -> None:
        self._closing = True
        self._soon(lambda: self._outbox.put_nowait(None))
        self._thread.join(_CLOSE_SECONDS)

    def _soon(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The connection has just ended, and its loop with it.
            self._loop.call_soon_threadsafe(call)

    async def _run(self, link: str, tls: ssl.SSLContext | bool, connected: Future[None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[wire.Json | bytes | None] = asyncio.Queue()
        reason = _LOST
        try:
            async with aiohttp.ClientSession() as http:
                async with asyncio.timeout(_CONNECT_SECONDS):
                    socket = await http.ws_connect(
                        f"{link}/{wire.SOCKET}?version={wire.VERSION}",
                        ssl=tls,
                        heartbeat=SILENT_SECONDS,
                        max_msg_size=_ANSWER_BYTES,
                    )
                connected.set_result(None)
                sending = asyncio.create_task(self._send(socket))
                reason = await self._receive(socket)
                sending.cancel()
        except (aiohttp.ClientError, OSError, ValueError) as error:
            reason = _LOST if connected.done() else _why_not(error, urlsplit(link).netloc)
        finally:
            self._ended = reason
            self._answers.put(None)
            if not connected.done():
                connected.set_exception(BunkerError(reason))
            elif not self._closing:
                self.on_end(reason)

    async def _send(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(OSError):  # The receiving side reports it.
            while (request := await self._outbox.get()) is not None:
                if isinstance(request, bytes):
                    await socket.send_bytes(request)
                else:
                    await socket.send_json(request)
            await socket.close()

    async def _receive(self, socket: aiohttp.ClientWebSocketResponse) -> str:
        """Returns why the connection ended."""
        async for message in socket:
            if message.type is not aiohttp.WSMsgType.TEXT:
                break
            match json.loads(message.data):
                case {"closed": reason}:
                    return one_line(str(reason))
                case {"news": _}:
                    self.on_news()
                case dict(answer):
                    self._answers.put(answer)
        return _LOST


def _trusting(authority: Path | None) -> ssl.SSLContext | bool:
    try:
        return ssl.create_default_context(cafile=authority) if authority else True
    except OSError as error:
        raise FileError(authority, "This can't be read as a PEM certificate.") from error


def _why_not(error: Exception, host: str) -> str:
    """Never the error's own words, which would repeat the link and so its secret."""
    if isinstance(error, aiohttp.ClientResponseError):
        return _REFUSALS.get(error.status, f"No game is hosted at {host} (HTTP {error.status}).")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return f"The certificate of {host} is not trusted. If the host sent you it, add --ca FILE."
    return f"No host answers at {host}. It may have stopped, or the link may be wrong."
