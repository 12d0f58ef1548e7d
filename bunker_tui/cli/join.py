"""`bunker join`: takes a seat in a hosted game."""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit

from bunker_tui.cli.front_end import wants_screen
from bunker_tui.cli.json_lines import print_reply, request_lines
from bunker_tui.cli.plain import PlainGame
from bunker_tui.cli.printing import warn
from bunker_tui.cli.stdin import read_in_background
from bunker_tui.client.display import Display
from bunker_tui.client.front_end import BaseSession
from bunker_tui.client.reply import Reply
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import load_settings
from bunker_tui.server.guest import GuestSession
from bunker_tui.server.host_connection import HostConnection, checked_link
from bunker_tui.server.limits import REQUEST_LINE_BYTES
from bunker_tui.server.listener import is_loopback


def run(args: Namespace) -> int:
    link, on_screen = checked_link(args.link), wants_screen(args)
    if args.offline and not is_loopback(urlsplit(link).hostname or ""):
        raise BunkerError("That link is to another computer, which --offline forbids.")
    theme = load_settings().theme
    with closing(HostConnection(link, args.ca and Path(args.ca))) as connection:
        if args.json:
            _relay_json(connection)
        elif on_screen:
            from bunker_tui.tui.guest_app import GuestApp

            return GuestApp(GuestSession(connection), theme).run_to_end()
        else:
            session = GuestSession(connection)
            PlainGuest(session, sys.stdin.isatty()).run()
            if farewell := session.farewell():
                warn(farewell)
    return 0


def _relay_json(connection: HostConnection) -> None:
    answer = connection.ask({"call": "open", "json": True})
    print_reply(answer["reply"], answer["notices"])
    for line in request_lines():
        # A line that is too long is cut to what the host will refuse by name.
        answer = connection.ask((line or bytes(REQUEST_LINE_BYTES + 1))[: REQUEST_LINE_BYTES + 1])
        print_reply(answer["reply"], answer["notices"])
        if answer["quits"]:
            return


class _News:
    """The host has something to show."""


class PlainGuest(PlainGame):
    """Plain mode that also prints what others do, while it waits for a line."""

    def __init__(self, session: BaseSession, live: bool) -> None:
        super().__init__(session, live)
        self._events: SimpleQueue[str | _News | BunkerError | None] = SimpleQueue()
        self._drawn: Display | None = None
        self._prompted = False
        session.on_news = lambda: self._events.put(_News())
        session.on_end = lambda reason: self._events.put(BunkerError(reason))
        read_in_background(self._events.put)

    def _take_line(self) -> Reply:
        if not self._prompted:
            print("\n> ", end="", flush=True)
            self._prompted = True
        match self._events.get():
            case str(line):
                self._at_prompt, self._prompted, self._drawn = True, False, None
                return self._session.type(line)
            case BunkerError() as error:
                print()
                raise error
            case None:
                raise EOFError
        return self._session.poll()

    def _show(self, passage: Passage) -> None:
        self._leave_prompt()
        super()._show(passage)

    def _print(self, text: str) -> None:
        self._leave_prompt()
        super()._print(text)

    def _print_choices(self, display: Display) -> None:
        """Only what has changed, so that others' talk is not buried under one menu."""
        drawn, self._drawn = self._drawn, display
        if not drawn or drawn.menu != display.menu:
            super()._print_choices(display)
        if display.waiting_for and not (drawn and drawn.waiting_for == display.waiting_for):
            self._print(f"({display.waiting_for})")

    def _leave_prompt(self) -> None:
        if self._prompted:
            self._prompted = False
            print()
