"""Keeps one open game on disk, and catches up after a write has failed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bunker_tui.engine.delta import Delta
from bunker_tui.files.atomic import remove_drafts, sync_folder
from bunker_tui.files.user_files import back_up, set_aside
from bunker_tui.storage.journal import append_entries, begins_with, write_journal
from bunker_tui.storage.records import Entry, JournalPosition, JournalStart, Save, WorldRef
from bunker_tui.storage.save_file import write_save
from bunker_tui.storage.slot import InUseError, Slot, stamp

if TYPE_CHECKING:
    from filelock import BaseFileLock


class GameWriter:
    """Writes one game's save and journal, and holds its lock."""

    def __init__(self, slot: Slot, spare: Callable[[str], Slot]) -> None:
        """Takes the game's lock. A folder that can't be written is no reason not to play.

        `spare` gives a free slot with a name like this one, should another process take this.
        """
        self.slot = slot
        self.reach: JournalPosition | None = None
        self.unwritten: list[Entry] = []
        self._spare = spare
        self._lock: BaseFileLock | None = None
        self._journaled: Delta = {}
        self._world: WorldRef | None = None
        self._damaged: list[Path] = []
        self._notices: list[str] = []
        self._whole = False
        """The last append ended well, so anything after `reach` is someone else's writing."""
        self._settled = False
        """The names in the folder are durable."""
        with suppress(OSError):
            self._lock = slot.lock()
        self._stamp = stamp(slot.save)

    def begin(
        self,
        state: Delta,
        world: WorldRef,
        reach: JournalPosition | None,
        damaged: Iterable[Path] = (),
    ) -> None:
        """Says what is on disk. With no reach, a new journal will start from this state."""
        self._journaled, self._world = state, world
        self.reach, self._damaged = reach, list(damaged)

    def write(self, entries: Iterable[Entry], save: Save) -> list[str]:
        """Returns what the player should be told. On failure the entries are kept for next time."""
        self.unwritten += entries
        self._claim()
        self._check_journal()
        while self._damaged:
            self._set_aside(self._damaged[0])
            del self._damaged[0]
        # The journal first, so that the save is never ahead.
        if self.reach is None:
            start = JournalStart(**save.shared(self._world), start=self._journaled)
            self._settled = False
            self.reach = write_journal(self.slot.journal, start, self.unwritten)
        else:
            self._whole = False
            self.reach = append_entries(self.slot.journal, self.reach, self.unwritten)
        self.unwritten, self._whole = [], True
        self._journaled, self._world = save.state, save.world
        if not self._settled:
            remove_drafts(self.slot.save)
            remove_drafts(self.slot.journal)
            sync_folder(self.slot.save.parent)
            self._settled = True
        write_save(self.slot.save, save.model_copy(update={"journal": self.reach}))
        self._stamp = stamp(self.slot.save)
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        lock, self._lock = self._lock, None
        if lock is not None:
            with suppress(OSError):
                lock.release()

    def _claim(self) -> None:
        """Takes the lock late, if the folder could not be written before or has been replaced."""
        if self._lock is not None and stamp(Path(self._lock.lock_file)):
            return
        self.close()
        with suppress(InUseError):
            self._lock = self.slot.lock()
            if stamp(self.slot.save) in (self._stamp, None):
                return
        self.close()
        spare = self._spare(self.slot.name)
        self._lock = spare.lock()
        self._notices.append(
            f'Another window has been playing "{self.slot.name}", so this game goes on as'
            f' "{spare.name}".'
        )
        self.slot, self.reach, self._damaged, self._stamp = spare, None, [], None

    def _check_journal(self) -> None:
        """Notices a journal that something else has removed or changed while the game was open."""
        journal, reach = self.slot.journal, self.reach
        found = stamp(journal)
        if reach and found and found.size == reach.bytes:
            return
        sound = bool(reach and found and begins_with(journal.read_bytes(), reach))
        if found and (self._whole or not sound) and journal not in self._damaged:
            self._damaged.append(journal)
        if reach and not sound:
            self.reach = None
            gone = "was changed by something else" if found else "has gone"
            self._notices.append(f"The journal {gone}, so a new one starts here.")

    def _set_aside(self, path: Path) -> None:
        if path == self.slot.journal and self.reach:  # Its first part is sound, and stays in use.
            aside = back_up(path, "damaged")
        else:
            try:
                aside = set_aside(path, "damaged")
            except FileNotFoundError:
                return
        kind = "journal" if path == self.slot.journal else "save"
        self._notices.append(f"The old {kind} is kept as {aside.name}.")
