"""The saves folder: finding, listing, bookmarking, renaming and deleting."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bunker_tui.files.atomic import sync_folder
from bunker_tui.files.errors import BunkerError, FileError, did_you_mean, writing
from bunker_tui.files.limits import JOURNAL_BYTES
from bunker_tui.files.text import one_line
from bunker_tui.files.user_files import back_up, delete_file, move_file
from bunker_tui.storage.journal import has_entry
from bunker_tui.storage.names import folded, stem_for
from bunker_tui.storage.records import Save, contents
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.save_file import read_save, write_save
from bunker_tui.storage.slot import SAVE_SUFFIX, InUseError, Slot, stamp

_HEADER_KEYS = [
    re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*%s[ \t]*=" % key, re.MULTILINE)
    for key in (b"format", b"game", b"seed", b"seats")
]


class Listing(NamedTuple):
    """One row in a list of saves."""

    slot: Slot
    played: datetime
    save: Save | None
    problem: str = ""
    """Why there is no save to show."""

    @property
    def status(self) -> str:
        """A word for how the game stands. A game that was won shows its ending."""
        save = self.save
        if save is None:
            return "can't be read"
        if save.bookmark or not save.ending:
            return "bookmark" if save.bookmark else "in play"
        return {True: save.ending, False: "lost", None: "over"}[save.won]


class SaveStore:
    """A folder of saves."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def slot(self, name: str) -> Slot:
        """The slot of that name in any letter case, or else a new one."""
        return self._named(name) or self._new(name)

    def find(self, name: str) -> Slot:
        """An existing save, by name or by path."""
        if slot := self._named(name):
            return slot
        # os.path, which takes a name that is too long, or an unknown ~user, where Path raises.
        given = os.path.expanduser(name.strip().replace("\0", ""))  # noqa: PTH111
        for path in (Path(given), self.folder / given, Path(given + SAVE_SUFFIX)):
            if os.path.isfile(path):  # noqa: PTH113
                return Slot.of(path.absolute())
        if os.path.isdir(given):  # noqa: PTH112
            raise FileError(given, "This is a folder. Name a save, or a file in it.")
        advice = did_you_mean(name, (slot.name for slot in self._existing()))
        raise BunkerError(f'There is no save "{one_line(name)}" in {self.folder}.{advice}')

    def holds(self, slot: Slot) -> bool:
        """A backup is not one of the folder's saves, though it lies among them."""
        here = os.path.realpath(slot.save.parent) == os.path.realpath(self.folder)
        return here and _is_listed(slot.save)

    def spare(self, base: str) -> Slot:
        """The first of `bunker-1`, `bunker-2` and so on that has no files and is not open."""
        taken = {folded(slot.name) for slot in self._existing()}
        names = (with_suffix(base, f"-{number}") for number in count(1))
        slots = (self._new(name) for name in names if folded(name) not in taken)
        return next(filter(_is_free, slots))

    def listings(self) -> list[Listing]:
        """The last played first."""
        found = [_listing(slot) for slot in self._existing() if slot.files()]
        return sorted(found, key=lambda listing: listing.played, reverse=True)

    def latest(self) -> Listing | None:
        """The last game played, or failing that the last bookmark, before any stray file."""

        def rank(listing: Listing) -> int:
            if listing.save:
                return listing.save.bookmark
            return 0 if listing.slot.journal in listing.slot.files() else 2

        return min(self.listings(), key=rank, default=None)

    def bookmark(self, slot: Slot, save: Save) -> None:
        """Keeps a backup of any bookmark that it replaces."""
        with self.changing(slot):
            self.check_replaceable(slot)
            if slot.files():
                back_up(slot.save)
            write_save(slot.save, save.model_copy(update={"bookmark": True, "journal": None}))

    def check_replaceable(self, slot: Slot) -> None:
        if not slot.files():
            return
        try:
            if slot.files() == [slot.save] and read_save(slot.save).bookmark:
                return
        except FileError as error:
            raise BunkerError(f"{error} It was left as it is: choose another name.") from error
        raise BunkerError(f'"{slot.name}" is a game, not a bookmark. Choose another name.')

    def rename(self, slot: Slot, name: str) -> Slot:
        _check_is_save(slot)
        renamed = self._new(name)
        respelt = folded(name) == folded(slot.name)
        with self.changing(slot, *[renamed] * (not respelt)), ExitStack() as on_failure:
            for other in self._existing():
                if folded(other.name) == folded(name) and other.save.stem != slot.save.stem:
                    raise BunkerError(f'There is already a save "{other.name}".')
            for old in reversed(slot.files()):
                new = renamed.save if old == slot.save else renamed.journal
                move_file(old, new)
                on_failure.callback(move_file, new, old)
            on_failure.pop_all()
        return renamed

    def delete(self, slot: Slot) -> None:
        _check_is_save(slot)
        with self.changing(slot):
            for path in slot.files():
                delete_file(path)

    @contextmanager
    def changing(self, slot: Slot, *others: Slot) -> Iterator[None]:
        """Holds the locks, and makes the change durable. Raises BunkerError."""
        if not self.holds(slot):
            raise FileError(slot.save, f"This is not one of the saves in {self.folder}.")
        with writing(slot.save), ExitStack() as locks:
            for each in (slot, *others):
                locks.callback(each.lock().release)
            yield
            sync_folder(self.folder)

    def _new(self, name: str) -> Slot:
        return Slot(self.folder / (stem_for(name) + SAVE_SUFFIX))

    def _named(self, name: str) -> Slot | None:
        """Files copied in may differ only in case, and then the exact spelling wins."""
        alike = [slot for slot in self._existing() if folded(slot.name) == folded(name)]
        return min(alike, key=lambda slot: slot.name != one_line(name), default=None)

    def _existing(self) -> list[Slot]:
        try:
            paths = sorted(filter(_is_listed, self.folder.iterdir()))
        except OSError:
            return []
        # Saves last, so that a journal gives way to its own save however that is spelt.
        paths.sort(key=lambda path: Slot.of(path).save == path)
        return list({slot.save.stem: slot for slot in map(Slot.of, paths)}.values())


def with_suffix(name: str, suffix: str) -> str:
    """As much of a name as can have the suffix and still be a save's."""
    while name:
        try:
            stem_for(name + suffix)
            break
        except BunkerError:
            name = name[:-1]
    return name + suffix


def _check_is_save(slot: Slot) -> None:
    """Passes a damaged save too, if it or its journal still has the header that the game wrote."""
    for path in slot.files():
        data = contents(path, JOURNAL_BYTES) if path.is_file() else b""
        if all(key.search(data) for key in _HEADER_KEYS):
            return
    raise FileError(slot.save, "This is not a save, so it was left as it is.")


def _is_listed(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(SAVE_SUFFIX) and not (name[0] == "." or name.endswith(".memory.toml"))


def _is_free(slot: Slot) -> bool:
    try:
        slot.lock().release()
    except InUseError:
        return False
    except OSError:
        pass  # Nothing can be written here yet, by this process or another.
    return not slot.files()


def _listing(slot: Slot) -> Listing:
    """Parses the journal only if the save is damaged, or a crash has left it behind."""
    with suppress(FileError):
        save = read_save(slot.save)
        reach, journal = save.journal, stamp(slot.journal)
        # A journal is also longer once git or an editor has given it CRLF line ends.
        longer = reach and journal and journal.size > reach.bytes
        if not (reach and longer and has_entry(slot.journal, reach.entries + 1)):
            return Listing(slot, save.played, save)
    try:
        save = recover(slot).save
    except FileError as error:
        return Listing(slot, slot.changed(), None, error.cause)
    return Listing(slot, save.played, save)
