"""Keeps one open game on disk, and catches up after a write has failed."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bunker_tui.engine.delta import Delta
from bunker_tui.storage.journal import append_entries, write_journal
from bunker_tui.storage.records import Entry, JournalStart, Reach, Save
from bunker_tui.storage.save_file import write_save
from bunker_tui.storage.slot import Slot, unused

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Writer:
    def __init__(self, slot: Slot) -> None:
        """Takes the game's lock. A folder that can't be written is no reason not to play."""
        self.slot = slot
        self.reach: Reach | None = None
        self._lock: BaseFileLock | None = None
        self._journaled: Delta = {}
        self._unwritten: list[Entry] = []
        self._damaged: Path | None = None
        with suppress(OSError):
            self._lock = slot.lock()

    def begin(self, state: Delta, reach: Reach | None = None, damaged: Path | None = None) -> None:
        """Says what is on disk. With no reach, a new journal will start from this state."""
        self._journaled, self.reach, self._damaged = state, reach, damaged

    def write(self, entries: Iterable[Entry], save: Save) -> None:
        """Journal first, so that the save is never ahead. On failure the entries are kept."""
        self._unwritten += entries
        self._lock = self._lock or self.slot.lock()
        journal = self.slot.journal
        if self.reach and not (journal.exists() and journal.stat().st_size >= self.reach.bytes):
            self.reach, self._damaged = None, journal  # Removed or cut while the game was open.
        if self._damaged and self._damaged.exists():
            self._damaged.rename(unused(self._damaged, "damaged"))
        self._damaged = None
        if self.reach is None:
            start = JournalStart(**save.shared(), start=self._journaled)
            self.reach = write_journal(journal, start, self._unwritten)
        else:
            self.reach = append_entries(journal, self.reach, self._unwritten)
        self._unwritten, self._journaled = [], save.state
        write_save(self.slot.save, save.model_copy(update={"journal": self.reach}))

    def close(self) -> None:
        if self._lock is not None:
            self._lock.release()
            self._lock = None
