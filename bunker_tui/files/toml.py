"""Reads TOML as people save it, and says what is wrong when it can't."""

import tomllib
from pathlib import Path
from typing import Any

from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import MEGABYTE, NESTING
from bunker_tui.files.text import clean

Table = dict[str, Any]


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "This is not a file.")
        if path.stat().st_size > limit:
            raise FileError(path, f"The file is larger than the limit of {limit // MEGABYTE} MB.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, f"The file can't be read: {error.strerror}.") from error


def parse_toml(data: bytes, source: object) -> Table:
    """The document, with every string cleaned. `source` names the file in errors."""
    try:
        table: Table = cleaned(tomllib.loads(data.decode("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise FileError(source, "The file is not UTF-8 text. Save it as UTF-8.") from error
    except RecursionError as error:
        raise FileError(source, f"The file is nested more than {NESTING} levels deep.") from error
    except ValueError as error:
        raise FileError(source, f"The file is not valid TOML: {clean(str(error))}.") from error
    return table


def read_toml(path: Path, limit: int) -> Table:
    return parse_toml(read_bytes(path, limit), path)


def cleaned(value: Any, depth: int = 0) -> Any:
    """Parsed data with every string cleaned. Raises RecursionError past the nesting limit."""
    if isinstance(value, str):
        return clean(value)
    if depth > NESTING:
        raise RecursionError
    if isinstance(value, dict):
        return {clean(key): cleaned(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [cleaned(item, depth + 1) for item in value]
    return value
