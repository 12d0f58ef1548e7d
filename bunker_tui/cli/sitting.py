"""Opens a session for a line-by-line front end, and closes it however the process is stopped."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from bunker_tui.cli.printing import warn
from bunker_tui.client.launch import FrontEndCapabilities, Launch, Opener
from bunker_tui.client.session import Session

# Windows has no SIGHUP, and sends SIGBREAK when its console is closed.
_STOPPING = [it for it in signal.Signals if it.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def sitting(launch: Launch, opener: Opener, manner: FrontEndCapabilities) -> Iterator[Session]:
    """Every turn shown is on disk already, unless saving has failed. Closing tries once more."""
    session = launch.session(opener, manner)
    # One that is ignored, as under nohup, stays so.
    caught = [it for it in _STOPPING if signal.getsignal(it) == signal.SIG_DFL]
    try:
        for number in caught:
            signal.signal(number, _stop)
        yield session
    finally:
        # A closed terminal sends a second hang-up, which must not cut the last write short.
        for number in caught:
            signal.signal(number, signal.SIG_IGN)
        session.close()
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if session.recording and not session.saved:
            warn(f'The latest turns of "{session.recording.name}" could not be saved.')


def _stop(number: int, frame: object) -> None:
    raise SystemExit(128 + number)
