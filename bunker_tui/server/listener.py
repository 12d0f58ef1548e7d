"""Opens the host's socket, and keeps connections that have shown no link from piling up."""

import asyncio
import ipaddress
import socket
import ssl
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.server.limits import SILENT_SECONDS, STRANGERS

LOOPBACK = "127.0.0.1"

_GRACE_SECONDS = 0.5
_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"Too many connections are open that have not joined a game.\n"
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def exposure(address: str, has_tls: bool) -> str:
    """What listening on an address lays open, in words. Nothing, for loopback."""
    if is_loopback(address):
        return ""
    exposed = (
        f"Listening on {address}: other computers can reach this game."
        " Whoever has a link can play that seat and read its secrets."
    )
    in_the_clear = (
        " There is no --cert, so anyone on the network between can read the links and the game."
        " Use that, or an SSH tunnel, unless you trust the whole network."
    )
    return exposed if has_tls else exposed + in_the_clear


def bind(address: str, port: int) -> socket.socket:
    """A listening socket. Port 0 is any free one. Raises BunkerError."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BunkerError(f"Can't listen on {address}, port {port}: {cause}.") from error


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except ssl.SSLError as error:
        cause = "This is not a PEM certificate with its own key. Give the key's file with --key."
        raise FileError(certificate, cause) from error
    except OSError as error:
        cause = f"This or its key can't be read: {error.strerror}."
        raise FileError(certificate, cause) from error
    return context


class Listener:
    """The oldest stranger gives way to a new one, so that idle connections lock nobody out."""

    def __init__(self, new_handler: Callable[[], web.RequestHandler]) -> None:
        self._new_handler = new_handler
        self._strangers: list[web.RequestHandler] = []
        self._servers: list[asyncio.Server] = []

    async def listen(self, sock: socket.socket, tls: ssl.SSLContext | None = None) -> None:
        loop, patience = asyncio.get_running_loop(), SILENT_SECONDS if tls else None
        self._servers.append(
            await loop.create_server(
                self._accept, sock=sock, ssl=tls, ssl_handshake_timeout=patience
            )
        )

    def admit(self, request: web.BaseRequest) -> None:
        """The connection is a guest's, and counts against its seat from now on."""
        self._strangers = [it for it in self._strangers if it is not request.protocol]

    def close(self) -> None:
        for server in self._servers:
            server.close()

    def _accept(self) -> web.RequestHandler:
        self._strangers.append(handler := self._new_handler())
        if len(self._strangers) > STRANGERS:
            # Not at once: in a burst, even the oldest has had no time to speak.
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._drop_oldest)
        return handler

    def _drop_oldest(self) -> None:
        if len(self._strangers) > STRANGERS:
            oldest = self._strangers.pop(0)
            if oldest.transport:
                oldest.transport.write(_BUSY)
            oldest.force_close()
