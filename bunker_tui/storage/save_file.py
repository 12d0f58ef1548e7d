"""A save: small, readable, replaced atomically, and able to load on its own."""

from pathlib import Path

import tomli_w

from bunker_tui.engine.hashing import state_hash
from bunker_tui.files.atomic import replace_file
from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import MEGABYTE, SAVE_BYTES
from bunker_tui.files.toml import read_toml
from bunker_tui.storage.records import Save, record_of, table_of


def read_save(path: Path) -> Save:
    table = read_toml(path, SAVE_BYTES)
    if "format" not in table:
        raise FileError(path, "This is not a save." if table else "The file is empty.")
    save = record_of(Save, table, path)
    try:
        fits = state_hash(save.state) == save.hash or save.hash is None
    except TypeError as error:
        raise FileError(path, "Its state holds a date or a time, which no game saves.") from error
    if not fits:
        raise FileError(
            path,
            "Its state does not match its hash, so it was cut short or edited."
            " If you edited it, delete its hash line.",
        )
    return save


def write_save(path: Path, save: Save) -> None:
    data = tomli_w.dumps(table_of(save)).encode()
    if len(data) > SAVE_BYTES:
        raise OSError(0, f"a save may not pass {SAVE_BYTES // MEGABYTE} MB")
    replace_file(path, data)
