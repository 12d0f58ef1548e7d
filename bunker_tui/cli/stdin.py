"""Reads typed lines while something else is being waited for."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from bunker_tui.files.limits import MEGABYTE


def read_in_background(take: Callable[[str | None], object]) -> None:
    """Passes on each line of stdin from another thread, and None at its end."""
    if hasattr(signal, "SIGTTIN"):  # Or else a job in the background is suspended as it reads.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    # Unbuffered, since Python can't exit cleanly while a thread waits inside a buffer.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)

    def read() -> None:
        with suppress(OSError):
            while line := stream.readline(MEGABYTE):
                take(line.decode("utf-8", "replace").rstrip("\r\n"))
        take(None)

    Thread(target=read, daemon=True).start()
