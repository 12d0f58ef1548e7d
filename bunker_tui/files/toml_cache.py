"""Large TOML files as they were last parsed, kept as JSON, which is read ten times as fast."""

import hashlib
import json
from contextlib import suppress
from typing import Any

import tomli

from bunker_tui.files.folders import cache_folder

_LEAST_CHARACTERS = 16_000


def cached_loads(name: str, text: str) -> Any:
    """As `tomli.loads`. One copy is kept for each name, so an edit replaces the one before.

    A copy starts with a checksum of both the text and itself. A stale or damaged one is not used.
    """
    if len(text) < _LEAST_CHARACTERS:
        return tomli.loads(text)
    path = cache_folder() / "worlds" / hashlib.sha256(ascii(name).encode()).hexdigest()[:16]
    with suppress(OSError):
        checksum, _, copy = path.read_bytes().partition(b"\n")
        if checksum == _checksum(text, copy):
            return json.loads(copy)
    table = tomli.loads(text)
    with suppress(OSError, TypeError, ValueError):  # JSON has no dates, nor endless numbers.
        copy = json.dumps(table).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(text, copy) + b"\n" + copy)
    return table


def _checksum(text: str, copy: bytes) -> bytes:
    parts = (tomli.__version__.encode(), text.encode(), copy)
    return hashlib.sha256(b"\0".join(parts)).hexdigest().encode()
