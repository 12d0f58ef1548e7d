"""Reads TOML as people save it, and says what is wrong when it can't."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli  # The parser behind tomllib, compiled: a world loads several times as fast.

from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import MEGABYTE, NESTING
from bunker_tui.files.text import clean

Table = dict[str, Any]

# The parser's time and memory grow with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_KEY_PARTS = 4 * NESTING
_ENDLESS_KEY = re.compile(rf"[ \t\[]*+(?:{_KEY_PART}\.){{{_KEY_PARTS}}}")

_TWICE = " That key or [heading] is set earlier too. Keep one, or use [[heading]] for a list."
_ADVICE = {
    "Invalid value": " Text goes in quotes.",
    "Illegal character '\\n'": ' Close the quotes, or put text of several lines between """.',
    "Unescaped '\\'": " For a backslash write two, or put the text between '''.",
    "Expected ']'": " A heading ends with ], and its id has only a-z, digits, _ and -.",
    "Cannot overwrite": _TWICE,
    "Cannot declare": _TWICE,
}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "This is not a file.")
        if path.stat().st_size > limit:
            raise FileError(path, f"The file is larger than the limit of {limit // MEGABYTE} MB.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, f"The file can't be read: {error.strerror}.") from error


def parse_toml(data: bytes, source: object, loads: Callable[[str], Any] = tomli.loads) -> Table:
    """The document, with every string cleaned. `source` names the file in errors."""
    try:
        text = data.decode("utf-8-sig")
        lines = text.split("\n")
        if any(line.count(".") >= _KEY_PARTS and _ENDLESS_KEY.match(line) for line in lines):
            raise RecursionError
        table: Table = cleaned(loads(text))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(source, "The file is not UTF-8 text. Save it as UTF-8.", line) from error
    except RecursionError as error:
        raise FileError(source, f"The file is nested more than {NESTING} levels deep.") from error
    except ValueError as error:
        cause = f"The file is not valid TOML: {clean(str(error))}.{_advice(text, str(error))}"
        raise FileError(source, cause, getattr(error, "lineno", None)) from error
    return table


def _advice(text: str, error: str) -> str:
    """Names the usual causes, which the parser's own words leave hard to see."""
    at = re.search(r"line (\d+), column (\d+)", error)
    line = text.split("\n")[int(at[1]) - 1] if at else ""
    culprit = line[int(at[2]) - 1 :][:1] if at else ""
    if culprit in ("“", "”", "‘", "’") or line.rstrip().endswith("”"):
        return ' Use straight quotes (") around text, not curly quotes.'
    if culprit == "\xa0":
        return " Replace the no-break space there with a plain one."
    if "\r" in line.rstrip():
        return " Its lines end in CR alone. Save it with LF or CRLF line endings."
    if line.startswith("```"):
        return " Take out the lines that start with ```."
    if "{" in line and not culprit.strip():
        return " A table in braces has to end on its line. Give a long one a [heading] instead."
    if error.startswith("Invalid value") and re.search(r"= *(True|False|yes|no)\b", line):
        return " Write true or false, in lower case."
    return next((advice for start, advice in _ADVICE.items() if error.startswith(start)), "")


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
