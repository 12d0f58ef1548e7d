"""The host: a web server that gives each link's holder their own seat, and nothing else."""

import asyncio
import socket
import ssl
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from aiohttp import web

from bunker_tui.files.errors import FileError
from bunker_tui.server import limits, wire
from bunker_tui.server.answers import answer, drawing
from bunker_tui.server.connection import Connection, new_socket, say_goodbye
from bunker_tui.server.hosted_game import HostedGame
from bunker_tui.server.invitations import Invitations
from bunker_tui.server.listener import LOOPBACK, Listener, bind
from bunker_tui.server.site import SEAT_PATH, make_site

T = TypeVar("T")

_SHUTDOWN_SECONDS = 3
_REVOKED = "The host has revoked this link."


class Host:
    def __init__(
        self, game: HostedGame, invitations: Invitations, tell: Callable[[str], None]
    ) -> None:
        """`tell` gets notices for whoever runs the host, from any thread. None holds a secret."""
        self.game = game
        self.invitations = invitations
        self._tell = tell
        # The game's one thread takes requests in turn, and a slow disk stalls no socket.
        self._thread = ThreadPoolExecutor(1, "game")
        # One at a time, so that a move or its text never waits behind every guest's menu.
        self._drawing = asyncio.Lock()
        self._connections: dict[str, Connection] = {}
        self._requests: dict[str, limits.Allowance] = defaultdict(limits.requests)
        self._joins: dict[str, limits.Allowance] = defaultdict(limits.joins)
        self._was_over = game.match.over
        self._local_port = 0

    async def start(self, sock: socket.socket, tls: ssl.SSLContext | None) -> None:
        await self.run(self.game.match.advance)
        title = self.game.match.world.identity.title
        site, self._screens = make_site(title, self._seat_of, self._join, self._local_link)
        self._runner = web.AppRunner(
            site, access_log=None, logger=site.logger, shutdown_timeout=_SHUTDOWN_SECONDS
        )
        await self._runner.setup()
        assert self._runner.server is not None
        self._listener = Listener(self._runner.server)
        await self._listener.listen(sock, tls)

    async def stop(self) -> None:
        self._listener.close()
        for seat in self.game.seats:
            self._disconnect(seat, "The host has stopped. Your link works again when it resumes.")
        await self._runner.cleanup()
        self._thread.shutdown()

    def links(self, origin: str) -> dict[str, str]:
        secrets = self.invitations.secrets
        return {seat: f"{origin}{SEAT_PATH}{secret}" for seat, secret in secrets.items()}

    async def revoke(self, seat: str) -> None:
        """Gives the seat a new link, and ends whatever came in by the old one."""
        self.invitations.renew(seat)
        self._disconnect(seat, _REVOKED)
        await self.run(self.keep_invitations)

    async def run(self, work: Callable[[], T]) -> T:
        """Does something to the game on its thread, then tells each guest for whom it is news."""
        loop = asyncio.get_running_loop()
        return await asyncio.shield(loop.run_in_executor(self._thread, self._do, work, loop))

    def keep_invitations(self) -> None:
        self.invitations.bots = set(self.game.match.absent)
        try:
            self.invitations.save()
        except FileError as error:
            self._tell(f"{error} After a resume, revoke the links, as they may be older ones.")

    def _do(self, work: Callable[[], T], loop: asyncio.AbstractEventLoop) -> T:
        result, match = work(), self.game.match
        for seat, connection in [*self._connections.items()]:
            if connection.wants_news and self.game.seats[seat].has_news:
                connection.wants_news = False
                loop.call_soon_threadsafe(connection.announce_news)
        if match.absent != self.invitations.bots:
            self.keep_invitations()
        for notice in match.take_notices():
            self._tell(notice)
        if match.over and not self._was_over:
            self._tell("The game is over. Guests can read on until you stop the host.")
        self._was_over = match.over
        return result

    def _seat_of(self, request: web.Request, joins: bool) -> str:
        """The seat that a request's link is for. Raises an HTTP error if there is none."""
        seat = self.invitations.seat_of(request.match_info["secret"])
        if seat is None:
            raise web.HTTPNotFound(text="This link is wrong, or has been revoked.\n")
        if joins:
            if not self._joins[seat].allows():
                raise web.HTTPTooManyRequests(text="This link was opened too often. Wait a bit.\n")
            if new_socket().can_prepare(request).ok:
                self._listener.admit(request)
        return seat

    async def _join(self, request: web.Request) -> web.WebSocketResponse:
        seat, sock = self._seat_of(request, joins=True), new_socket()
        await sock.prepare(request)
        if request.query.get("version") != wire.VERSION:
            await say_goodbye(sock, "The host has another version of the game. Use a browser.")
            return sock
        if self.invitations.seat_of(request.match_info["secret"]) != seat:  # Since it was checked.
            await say_goodbye(sock, _REVOKED)
            return sock
        if old := self._connections.get(seat):
            old.end("This seat has been opened somewhere else.")
        self._connections[seat] = connection = Connection(sock)
        try:
            await self.run(self.game.seats[seat].arrive)
            self._tell(f"Seat {seat} has joined.")
            await connection.serve(partial(self._answer, seat, connection))
        finally:
            if self._connections.get(seat) is connection:
                del self._connections[seat]
                await self.run(self.game.seats[seat].leave)
                self._tell(f"Seat {seat} has left.")
        return sock

    async def _answer(self, name: str, connection: Connection, message: str | bytes) -> wire.Json:
        seat, allowance = self.game.seats[name], self._requests[name]

        def draw() -> wire.Json:
            connection.wants_news = True
            return drawing(seat)

        if wait := allowance.spend():
            await asyncio.sleep(wait)
        turns = seat.turns
        answered = await self.run(lambda: answer(seat, message))
        allowance.spend((seat.turns - turns) * (limits.COST_OF_A_TURN - 1))
        if "display" in answered:
            async with self._drawing:
                answered |= await self.run(draw)
        return answered

    def _disconnect(self, seat: str, reason: str) -> None:
        if connection := self._connections.get(seat):
            connection.end(reason)
        self._screens.end(seat)

    async def _local_link(self, secret: str) -> str:
        """For a browser's screen, which runs here and joins as any guest does, without TLS."""
        if not self._local_port:
            sock = bind(LOOPBACK, 0)
            self._local_port = sock.getsockname()[1]
            await self._listener.listen(sock)
        return f"http://{LOOPBACK}:{self._local_port}{SEAT_PATH}{secret}"
