"""The saves folder: finding, listing, bookmarking, renaming and deleting."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bunker_tui.files.atomic import replace_file, sync_folder
from bunker_tui.files.errors import BunkerError, FileError, did_you_mean
from bunker_tui.files.text import one_line
from bunker_tui.storage.names import NAME_CHARACTERS, folded, stem_for
from bunker_tui.storage.records import Save
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.save_file import read_save, write_save
from bunker_tui.storage.slot import SAVE_SUFFIX, Slot, unused


class Listing(NamedTuple):
    slot: Slot
    played: datetime
    save: Save | None
    problem: str = ""
    """Why there is no save to show."""


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def slot(self, name: str) -> Slot:
        """The slot of that name in any letter case, or else a new one."""
        return self._existing().get(folded(name)) or Slot(
            self.folder / (stem_for(name) + SAVE_SUFFIX)
        )

    def find(self, name: str) -> Slot:
        """An existing save, by name or by path."""
        existing = self._existing()
        if folded(name) in existing:
            return existing[folded(name)]
        for path in (Path(name.strip()).expanduser(), self.folder / name.strip()):
            # os.path, which answers False for a name that is too long where Path raises.
            if os.path.isfile(path):  # noqa: PTH113
                return Slot.of(path.absolute())
        raise BunkerError(
            f'There is no save "{one_line(name)}" in {self.folder}.{did_you_mean(name, existing)}'
        )

    def holds(self, slot: Slot) -> bool:
        return slot.save.parent.resolve() == self.folder.resolve()

    def free_slots(self, base: str) -> Iterator[Slot]:
        """`bunker-1`, `bunker-2` and so on, less those that are taken."""
        taken = self._existing()
        names = (f"{base[: NAME_CHARACTERS - 12]}-{number}" for number in count(1))
        return (self.slot(name) for name in names if folded(name) not in taken)

    def listings(self) -> list[Listing]:
        """The last played first."""
        found = [_listing(slot) for slot in self._existing().values() if slot.files()]
        return sorted(found, key=lambda listing: listing.played, reverse=True)

    def latest(self) -> Listing | None:
        """The last game played, or failing that the last bookmark."""
        listings = self.listings()
        games = [it for it in listings if not (it.save and it.save.bookmark)]
        return next(iter(games or listings), None)

    def bookmark(self, slot: Slot, save: Save) -> None:
        """Keeps a backup of any bookmark that it replaces."""
        with self._changing(slot):
            self.check_replaceable(slot)
            if slot.save.exists():
                replace_file(unused(slot.save, "backup"), slot.save.read_bytes())
            write_save(slot.save, save.model_copy(update={"bookmark": True, "journal": None}))
            sync_folder(self.folder)

    def check_replaceable(self, slot: Slot) -> None:
        if slot.journal.exists() or (slot.save.exists() and not read_save(slot.save).bookmark):
            raise BunkerError(f'"{slot.name}" is a game, not a bookmark. Choose another name.')

    def rename(self, slot: Slot, name: str) -> Slot:
        taken = self.slot(name)
        if taken != slot and taken.files():
            raise BunkerError(f'There is already a save "{taken.name}".')
        renamed = Slot(self.folder / (stem_for(name) + SAVE_SUFFIX))
        with self._changing(slot):
            for old, new in ((slot.journal, renamed.journal), (slot.save, renamed.save)):
                if old.exists():
                    old.rename(new)
        return renamed

    def delete(self, slot: Slot) -> None:
        with self._changing(slot):
            for path in slot.files():
                path.unlink()

    @contextmanager
    def _changing(self, slot: Slot) -> Iterator[None]:
        if not self.holds(slot):
            raise FileError(slot.save, f"This is not in the saves folder, {self.folder}.")
        try:
            lock = slot.lock()
            try:
                yield
            finally:
                lock.release()
        except OSError as error:
            raise FileError(slot.save, f"This can't be written: {error.strerror}.") from error

    def _existing(self) -> dict[str, Slot]:
        try:
            paths = sorted(self.folder.iterdir())
        except OSError:
            return {}
        slots = [
            Slot.of(path)
            for path in paths
            if path.suffix.lower() == SAVE_SUFFIX
            and not path.name.startswith(".")
            and not path.name.endswith(".memory.toml")
        ]
        return {folded(slot.name): slot for slot in slots}


def _listing(slot: Slot) -> Listing:
    try:
        save = read_save(slot.save)
    except FileError as error:
        changed = max(path.stat().st_mtime for path in slot.files())
        played = datetime.fromtimestamp(changed).astimezone()
        try:
            return Listing(slot, played, recover(slot).save)
        except FileError:
            return Listing(slot, played, None, error.cause)
    return Listing(slot, save.played, save)
