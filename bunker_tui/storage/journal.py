"""A journal: a header, then entries that are appended and never rewritten.

A torn entry can still be valid TOML, and then reads as a wrong turn. So the file is made of
pieces that each end with a marker: the header, an entry, or a line with all that it led to.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import tomli_w

from bunker_tui.engine.hashing import state_hash
from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import JOURNAL_BYTES, MEGABYTE
from bunker_tui.files.toml import parse_toml
from bunker_tui.files.user_files import appending, updating
from bunker_tui.storage.records import (
    FORMAT,
    Entries,
    Entry,
    Journal,
    JournalPosition,
    JournalStart,
    LineEntry,
    Narration,
    Turn,
    Undo,
    contents,
    record_of,
    table_of,
)

NOWHERE = JournalPosition(entries=0, bytes=0, crc=0)

_END = "# end\n"
_MARKER = re.compile(rb"\n# end[ \t]*+\r*+(?:\n|\Z)")


def read_journal(path: Path) -> Journal:
    return parse_journal(contents(path, JOURNAL_BYTES), path)[0]


def parse_journal(data: bytes, path: Path) -> tuple[Journal, bool]:
    """The whole entries, and whether a torn one follows them."""
    end = max(ends(data), default=len(data))
    table = parse_toml(data[:end], path)
    if "state" in table:
        raise FileError(path, "This is a save with no journal beside it, as a bookmark is.")
    if "format" not in table:
        raise FileError(path, "This is not a journal." if table else "The file is empty.")
    journal = record_of(Journal, table, path)
    if journal.hash not in (state_hash(journal.start), None):
        raise FileError(path, "The state that the journal starts from does not match its hash.")
    _check_numbers(journal.entry, 0, path)
    return journal, bool(data[end:].strip())


def parse_piece(data: bytes, after: int, path: Path) -> list[Entry]:
    """A piece that follows so many entries."""
    entries = record_of(Entries, parse_toml(data, path), path).entry
    _check_numbers(entries, after, path)
    return list(entries.values())


def newest_first(path: Path, reach: JournalPosition) -> Iterator[Entry]:
    """The entries up to `reach`, each parsed only when it is asked for."""
    data = contents(path, JOURNAL_BYTES)
    if not begins_with(data, reach):
        raise FileError(path, "The journal has changed since it was opened, so undo stops here.")
    *earlier, end = [*(at for at in ends(data) if at < reach.bytes), reach.bytes]
    for start in reversed(earlier):
        piece = record_of(Entries, parse_toml(data[start:end], path), path)
        yield from reversed(piece.entry.values())
        end = start
    yield from reversed(parse_journal(data[:end], path)[0].entry.values())


def has_entry(path: Path, number: int) -> bool:
    """Whether that entry was begun. It parses nothing, and line endings make no difference."""
    return b"[entry.%d]" % number in contents(path, JOURNAL_BYTES)


def ends(data: bytes, start: int = 0) -> Iterator[int]:
    """Where each whole piece ends."""
    return (marker.end() for marker in _MARKER.finditer(data, start))


def begins_with(data: bytes, reach: JournalPosition) -> bool:
    return len(data) >= reach.bytes and zlib.crc32(memoryview(data)[: reach.bytes]) == reach.crc


def extended(reach: JournalPosition, data: bytes, entries: int) -> JournalPosition:
    return JournalPosition(
        entries=reach.entries + entries,
        bytes=reach.bytes + len(data),
        crc=zlib.crc32(data, reach.crc),
    )


def write_journal(
    path: Path, start: JournalStart, entries: Sequence[Entry] = ()
) -> JournalPosition:
    """A whole new journal, which appears complete or not at all."""
    hashed = start.model_copy(update={"format": FORMAT, "hash": state_hash(start.start)})
    header = (tomli_w.dumps(table_of(hashed)) + _END).encode()
    with updating(path) as file:
        file.write(header)
        return _write(file, extended(NOWHERE, header, 0), entries)


def append_entries(path: Path, reach: JournalPosition, entries: Sequence[Entry]) -> JournalPosition:
    """Writes from `reach` on, over whatever a crash left there. A failure adds nothing."""
    with appending(path, reach.bytes) as file:
        return _write(file, reach, entries)


def _write(file: BinaryIO, reach: JournalPosition, entries: Sequence[Entry]) -> JournalPosition:
    """Entry by entry, so that a full disk is met before a long backlog has been encoded."""
    for index, entry in enumerate(entries, 1):
        # Keyed by number, since tomli-w writes a short list inline and nothing could follow that.
        text = tomli_w.dumps({"entry": {str(reach.entries + 1): table_of(entry)}})
        goes_on = index < len(entries) and _continues(entry, entries[index])
        data = f"\n{text}{'' if goes_on else _END}".encode()
        reach = extended(reach, data, 1)
        if reach.bytes > JOURNAL_BYTES:
            limit = f"a journal may not pass {JOURNAL_BYTES // MEGABYTE} MB"
            raise OSError(0, f"{limit}; /save a bookmark and /load it to start a new one")
        file.write(data)
    return reach


def _continues(entry: Entry, following: Entry) -> bool:
    """Whether the two came of one typed line, which a crash must keep or lose whole."""
    if isinstance(following, Narration):
        return not following.retells and (isinstance(entry, LineEntry) or _of_a_line(entry))
    return _of_a_line(following)


def _of_a_line(entry: Entry) -> bool:
    return isinstance(entry, Turn | Undo) and entry.by == "line"


def _check_numbers(numbers: Iterable[int], after: int, path: Path) -> None:
    for due, number in enumerate(numbers, after + 1):
        if number != due:
            raise FileError(path, f"Entry {due} of the journal is missing, or out of order.")
