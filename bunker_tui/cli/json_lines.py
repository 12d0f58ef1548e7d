"""Play by JSON Lines: one reply for the opening, then one for each request."""

import json
import sys
from collections.abc import Iterable, Iterator

from bunker_tui.cli.printing import warn
from bunker_tui.cli.stopping import cleaning_up
from bunker_tui.client import protocol
from bunker_tui.client.observation import Json
from bunker_tui.client.session import Session
from bunker_tui.files.limits import MEGABYTE

_encoded = json.JSONEncoder(check_circular=False).encode


def play_json(session: Session) -> int:
    def close() -> None:
        session.close()
        if session.match.recording and not session.saved:
            warn(session.farewell())

    with cleaning_up(close):
        reply = session.open()
        print_reply(protocol.reply_json(session, reply), protocol.notices(reply))
        for line in request_lines():
            if line is None:
                fields, reply = protocol.refuse(session, protocol.TOO_LONG)
            else:
                fields, reply = protocol.respond(session, line)
            print_reply(fields, protocol.notices(reply))
            if reply.quits:
                break
    return 0


def request_lines() -> Iterator[bytes | None]:
    """The lines of stdin, with None for one that is too long to keep."""
    while line := sys.stdin.buffer.readline(MEGABYTE):
        whole = len(line) < MEGABYTE
        while len(line) == MEGABYTE and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MEGABYTE)
        yield line if whole else None


def print_reply(fields: Json, notices: Iterable[str]) -> None:
    for notice in notices:
        warn(notice)
    sys.stdout.write(_encoded(fields) + "\n")
    sys.stdout.flush()
