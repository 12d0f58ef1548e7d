"""Lets the program exit while a background thread is fitting.

Python ends a daemon thread wherever it happens to be, and inside onnxruntime that aborts the
process. So the exit waits for such a thread to reach a safe place, and the thread ends there.
"""

import atexit
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Condition, Event, Thread, current_thread
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 5
_MOST_THREADS = 4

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


def share_out(work: Callable[[T], None], items: Sequence[T]) -> None:
    """Works on a few cores. An executor would make the exit wait for every item."""
    waiting = iter(items)

    @native_work()
    def drain() -> None:
        for item in waiting:
            stop_if_exiting()
            work(item)

    count = min(os.cpu_count() or 1, _MOST_THREADS, len(items))
    others = [Thread(target=drain, daemon=True) for _ in range(count - 1)]
    for thread in others:
        thread.start()
    drain()
    for thread in others:
        thread.join()
    stop_if_exiting()


@atexit.register
def _wait_for_work() -> None:
    with _changed:
        _exiting.set()
        _changed.wait_for(lambda: not _working, _PATIENCE_SECONDS)
