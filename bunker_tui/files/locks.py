"""Locks between processes, which the system releases however a process ends."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class LockedError(Exception):
    """Someone else holds the lock."""


def lock_file(path: Path, wait_seconds: float = 0) -> "BaseFileLock":
    """The lock at `path`, acquired. Raises LockedError, or OSError if it can't be made."""
    from filelock import FileLock, Timeout

    # Not thread-local: the screen opens a game on one thread and closes it on another.
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=wait_seconds)
    except Timeout as error:
        raise LockedError from error
    return lock
