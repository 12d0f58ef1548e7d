"""`bunker host`: serves one game to guests."""

import asyncio
import json
import signal
import socket
import ssl
import sys
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from bunker_tui.cli.play import new_match
from bunker_tui.cli.printing import warn
from bunker_tui.cli.stdin import read_in_background
from bunker_tui.cli.stopping import STOPPING_SIGNALS
from bunker_tui.client.sentence_model import SentenceModelLoader
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.folders import saves_folder
from bunker_tui.files.settings import load_settings
from bunker_tui.match.loader import GameLoader
from bunker_tui.match.match import Match
from bunker_tui.server import console
from bunker_tui.server.host import Host
from bunker_tui.server.host_connection import checked_link
from bunker_tui.server.hosted_game import HostedGame
from bunker_tui.server.invitations import Invitations
from bunker_tui.server.listener import bind, exposure, is_loopback, tls_context
from bunker_tui.server.site import NO_BROWSER, serves_browsers


def run(args: Namespace) -> int:
    _check(args)
    # Or else each use of a socket may wait 5 ms for the game's thread to let go of the interpreter.
    sys.setswitchinterval(0.0005)
    tls = tls_context(Path(args.cert), args.key and Path(args.key)) if args.cert else None
    saves, settings = saves_folder(args.saves), load_settings()
    with closing(_match(GameLoader(saves), args)) as match:
        assert match.recording is not None
        invitations = Invitations(saves, match.recording.header.game, match.held)
        sock = _bound(args, invitations.port)
        invitations.port, match.absent = sock.getsockname()[1], set(invitations.bots)
        readers = SentenceModelLoader(settings, args.offline)
        readers.tell = warn
        speech = readers.speech_for(match.world)
        readers.prepare(speech)
        asyncio.run(_serve(Host(HostedGame(match, speech), invitations, warn), sock, tls, args))
    name = match.recording.name
    if match.saved:
        warn(f'Saved as "{name}". `bunker host --resume` goes on from here, with the same links.')
    else:
        warn(f'The latest turns of "{name}" could not be saved.')
    return 0


def _check(args: Namespace) -> None:
    for_new = (args.world, args.seat, args.seed, args.name, args.set or None)
    if args.resume is not None and any(given is not None for given in for_new):
        raise BunkerError("--resume takes the world, seats, seed, options and name from the save.")
    if args.resume is None and args.world is None:
        raise BunkerError("Name a world, as in `bunker host night-watch --seat 1,4`, or --resume.")
    if args.key and not args.cert:
        raise BunkerError("--key goes with --cert.")
    if args.offline and not is_loopback(args.listen):
        raise BunkerError(f"Choose one of --offline and --listen {args.listen}.")
    if args.url:
        try:
            checked_link(f"{args.url.rstrip('/')}/seat")
        except BunkerError as error:
            raise BunkerError("--url is an address such as https://example.org:8443.") from error


def _match(loader: GameLoader, args: Namespace) -> Match:
    if args.resume is None:
        match = new_match(loader, args)
    else:
        match = loader.resume(args.resume or None, memory=args.memory and Path(args.memory))
        match.recall_story()
    problem = "" if match.held else "No seat of this game is a person's. Give some with --seat."
    if match.model_seats.seats and match.resumed:
        match.notices.append("A hosted game uses no language model, so bots have its seats.")
    elif match.model_seats.seats:
        problem = "A hosted game uses no language model, so that no guest can spend your money."
    if problem:
        match.close()
        raise BunkerError(problem)
    return match


def _bound(args: Namespace, last_port: int) -> socket.socket:
    if args.port is None and last_port:
        with suppress(BunkerError):
            return bind(args.listen, last_port)
        warn(f"Port {last_port} is no longer free, so the links have changed. Send them again.")
    return bind(args.listen, args.port or 0)


def _origin(args: Namespace, sock: socket.socket) -> str:
    """What each link begins with."""
    if args.url:
        return str(args.url).strip().rstrip("/")
    address, port = sock.getsockname()[:2]
    name = socket.gethostname() if address in ("0.0.0.0", "::") else args.listen
    return f"{'https' if args.cert else 'http'}://{f'[{name}]' if ':' in name else name}:{port}"


async def _serve(
    host: Host, sock: socket.socket, tls: ssl.SSLContext | None, args: Namespace
) -> None:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def take(line: str | None) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(lines.put_nowait, line or "")

    def print_links() -> None:
        links = host.links(_origin(args, sock))
        width = max(map(len, links))
        listing = "\n".join(f"  {seat:<{width}}  {link}" for seat, link in links.items())
        print(json.dumps({"links": links}) if args.json else listing, flush=True)

    for number in (signal.SIGINT, *STOPPING_SIGNALS):
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, lambda *_: take(console.STOP))
    await host.run(host.keep_invitations)
    await host.start(sock, tls)
    try:
        if not args.json:
            title = host.game.match.world.identity.title
            print(f"{title}. Send each person their own link, and nobody else's:")
        print_links()
        _explain(args, sock)
        read_in_background(take)
        await _obey(console.Console(host, print_links), lines)
    finally:
        await host.stop()


def _explain(args: Namespace, sock: socket.socket) -> None:
    if exposed := exposure(sock.getsockname()[0], has_tls=bool(args.cert)):
        warn(exposed)
    if args.json:
        return
    if not (exposed or args.url):
        warn("These links work on this computer only, or through an SSH tunnel. See --listen.")
    opens = "A link opens in a browser, or with `bunker join LINK`."
    warn(f"{opens if serves_browsers() else NO_BROWSER}\n{console.HELP}")


async def _obey(commands: console.Console, lines: asyncio.Queue[str]) -> None:
    while True:
        try:
            told = await commands.run(await lines.get())
        except BunkerError as error:
            told = str(error)
        if told is None:
            return
        if told:
            warn(told)
