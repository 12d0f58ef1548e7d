"""Lets the program exit while a background thread is fitting.

Python ends a daemon thread wherever it happens to be, and inside onnxruntime that aborts the
process. So the exit waits for such a thread to reach a safe place, and the thread ends there.
"""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event, current_thread

_PATIENCE_SECONDS = 5

_exiting = Event()
_changed = Condition()
_working: list[object] = []


@contextmanager
def native_work() -> Iterator[None]:
    with _changed:
        stop_if_exiting()
        _working.append(current_thread())
    try:
        yield
    finally:
        with _changed:
            _working.remove(current_thread())
            _changed.notify_all()


def stop_if_exiting() -> None:
    """A safe place. Call it often in long work."""
    if _exiting.is_set() and current_thread().daemon:
        raise SystemExit


@atexit.register
def _wait_for_work() -> None:
    with _changed:
        _exiting.set()
        _changed.wait_for(lambda: not _working, _PATIENCE_SECONDS)
