"""Lets a command clean up however the process is asked to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows has no SIGHUP, and sends SIGBREAK when its console is closed.
STOPPING_SIGNALS = [it for it in signal.Signals if it.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def cleaning_up(clean_up: Callable[[], object]) -> Iterator[None]:
    """Calls `clean_up` on the way out, even after a signal that would end the process at once."""
    # One that is ignored, as under nohup, stays so.
    caught = [it for it in STOPPING_SIGNALS if signal.getsignal(it) == signal.SIG_DFL]
    try:
        for number in caught:
            signal.signal(number, _stop)
        yield
    finally:
        # A closed terminal sends a second hang-up, which must not cut the last write short.
        for number in caught:
            signal.signal(number, signal.SIG_IGN)
        try:
            clean_up()
        finally:
            for number in caught:
                signal.signal(number, signal.SIG_DFL)


def _stop(number: int, frame: object) -> None:
    raise SystemExit(128 + number)
