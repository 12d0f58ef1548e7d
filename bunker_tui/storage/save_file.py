"""A save: small, readable, replaced atomically, and able to load on its own."""

import json
import zlib
from pathlib import Path

import tomli_w

from bunker_tui.engine.hashing import state_hash
from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import MEGABYTE, SAVE_BYTES
from bunker_tui.files.toml import parse_toml
from bunker_tui.files.user_files import update_file
from bunker_tui.storage.records import FORMAT, Save, contents, record_of, table_of
from bunker_tui.storage.slot import JOURNAL_SUFFIX


def read_save(path: Path) -> Save:
    """Raises FileError unless the file is a whole save."""
    table = parse_toml(contents(path, SAVE_BYTES), path)
    if "format" not in table:
        raise FileError(path, "This is not a save." if table else "The file is empty.")
    if "start" in table and "state" not in table:
        raise FileError(path, f"This is a journal. Give it a name that ends in {JOURNAL_SUFFIX}.")
    save = record_of(Save, table, path)
    if save.hash not in (state_hash(save.state), None):
        raise FileError(
            path,
            "Its state does not match its hash, so it was cut short or edited."
            " If it is an adventure that you edited, delete its hash line.",
        )
    return save


def write_save(path: Path, save: Save) -> None:
    sealed = save.model_copy(update={"format": FORMAT, "seal": seal_of(save)})
    data = tomli_w.dumps(table_of(sealed)).encode()
    if len(data) > SAVE_BYTES:
        raise OSError(0, f"a save may not pass {SAVE_BYTES // MEGABYTE} MB")
    update_file(path, data)


def seal_of(save: Save) -> int | None:
    """Covers all that must agree with the journal, of which the hash is only a part."""
    if (reach := save.journal) is None:
        return None
    game = (save.game, save.world.id, save.seed, save.drawn, save.seats, save.options)
    covered = (game, reach.entries, reach.bytes, reach.crc, save.state)
    return zlib.crc32(json.dumps(covered, sort_keys=True).encode())
