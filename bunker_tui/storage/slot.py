"""One name in a folder of saves: its save, its journal and its lock."""

import hashlib
import os
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.locks import LockedError, lock_file
from bunker_tui.storage.names import folded, name_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

SAVE_SUFFIX = ".toml"
JOURNAL_SUFFIX = ".journal.toml"


class InUseError(BunkerError):
    """Another process has the game open."""


class Stamp(NamedTuple):
    size: int
    nanoseconds: int


@dataclass(frozen=True)
class Slot:
    save: Path

    @staticmethod
    def of(path: Path) -> "Slot":
        """The slot that a save or a journal belongs to."""
        if path.name.lower().endswith(JOURNAL_SUFFIX):
            return Slot(path.with_name(path.name[: -len(JOURNAL_SUFFIX)] + SAVE_SUFFIX))
        return Slot(path)

    @property
    def name(self) -> str:
        return name_of(self.save.stem)

    @property
    def journal(self) -> Path:
        return self.save.with_name(self.save.stem + JOURNAL_SUFFIX)

    def files(self) -> list[Path]:
        """Those of its two files that exist."""
        return [path for path in (self.save, self.journal) if os.path.lexists(path)]

    def changed(self) -> datetime:
        """When either file was last written."""
        stamps = filter(None, map(stamp, (self.save, self.journal)))
        latest = max((it.nanoseconds for it in stamps), default=0)
        return datetime.fromtimestamp(latest / 1e9, UTC)

    def lock(self) -> "BaseFileLock":
        """Held until released, or until the process ends however it does."""
        # One lock for every spelling of a name, whatever the file system takes to be the same.
        key = hashlib.sha256(folded(self.name).encode()).hexdigest()[:16]
        try:
            return lock_file(self.save.parent / ".locks" / f"{key}.lock")
        except LockedError as error:
            message = f'The game "{self.name}" is open in another window. Close it there first.'
            raise InUseError(message) from error


def stamp(path: Path) -> Stamp | None:
    """Enough to tell that a file has been written since. None if it can't be found."""
    try:
        found = path.stat()
    except OSError:
        return None
    return Stamp(found.st_size, found.st_mtime_ns)
