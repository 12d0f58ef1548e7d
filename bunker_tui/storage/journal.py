"""A journal: a header, then entries that are appended and never rewritten."""

import os
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from bunker_tui.files.atomic import replace_file, sync_folder
from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import JOURNAL_BYTES, MEGABYTE
from bunker_tui.files.toml import parse_toml, read_bytes
from bunker_tui.storage.records import Entry, Journal, JournalStart, Reach, record_of, table_of

# A torn entry can still be valid TOML, and then reads as a wrong turn. So each ends with this.
_END = "# end\n"
_UP_TO_LAST_END = re.compile(rb".*\n# end[ \t]*(?:\r?\n|\r?\Z)", re.DOTALL)


def parse_journal(data: bytes, path: Path) -> tuple[Journal, Reach]:
    """The whole entries, and how far they reach. What follows them was torn."""
    whole = _UP_TO_LAST_END.match(data)
    table = parse_toml(whole[0] if whole else data, path)
    if "state" in table:
        raise FileError(path, "This is a save with no journal beside it, as a bookmark is.")
    if "format" not in table:
        raise FileError(path, "This is not a journal.")
    journal = record_of(Journal, table, path)
    if whole is None:
        raise FileError(path, "The journal is cut short before its first entry.")
    if list(journal.entry) != list(range(1, len(journal.entry) + 1)):
        raise FileError(path, "The journal's entries are out of order, or some are missing.")
    return journal, Reach(entries=len(journal.entry), bytes=whole.end(), crc=zlib.crc32(whole[0]))


def read_journal(path: Path) -> Journal:
    return parse_journal(read_bytes(path, JOURNAL_BYTES), path)[0]


def write_journal(path: Path, start: JournalStart, entries: Iterable[Entry] = ()) -> Reach:
    """A whole new journal, which appears complete or not at all."""
    count, added = _encoded(entries, after=0)
    data = (tomli_w.dumps(table_of(start)) + _END).encode() + added
    replace_file(path, data)
    sync_folder(path.parent)
    return Reach(entries=count, bytes=len(data), crc=zlib.crc32(data))


def append_entries(path: Path, reach: Reach, entries: Iterable[Entry]) -> Reach:
    """Writes from `reach` on, over whatever a crash or a failed write left there."""
    count, data = _encoded(entries, after=reach.entries)
    if reach.bytes + len(data) > JOURNAL_BYTES:
        limit = f"a journal may not pass {JOURNAL_BYTES // MEGABYTE} MB"
        raise OSError(0, f"{limit}; /save a bookmark and /load it to start a new one")
    with path.open("r+b") as file:
        file.truncate(reach.bytes)
        file.seek(reach.bytes)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return Reach(entries=count, bytes=reach.bytes + len(data), crc=zlib.crc32(data, reach.crc))


def _encoded(entries: Iterable[Entry], after: int) -> tuple[int, bytes]:
    # Keyed by number, since tomli-w writes a short list inline and nothing could follow that.
    texts = [
        "\n" + tomli_w.dumps({"entry": {str(number): table_of(entry)}}) + _END
        for number, entry in enumerate(entries, after + 1)
    ]
    return after + len(texts), "".join(texts).encode()
