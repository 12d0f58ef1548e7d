"""Runs a world's check with the room that a large search needs."""

import atexit
import gc
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path

from bunker_tui.authoring.check import Report, check
from bunker_tui.files.limits import MEGABYTE

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
# The search recurses a few times for each variable of a world.
_RECURSION_LIMIT = 20_000
_STACK_BYTES = 128 * MEGABYTE


def run_check(path: Path, options: Mapping[str, str]) -> Report:
    """Changes settings of the whole process, so it is only for a command that then exits."""
    # The search makes millions of small objects that live until it ends, with nothing to collect.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Nor are they worth collecting as the process exits.
    report: Future[Report] = Future()

    def search() -> None:
        try:
            report.set_result(check(path, options))
        except Exception as error:
            report.set_exception(error)

    limit, stack = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        # A daemon, so that Ctrl+C need not wait for it.
        threading.Thread(target=search, daemon=True).start()
        return report.result()
    finally:
        sys.setrecursionlimit(limit)
        threading.stack_size(stack)
