"""Keeps fitted arrays between runs. Anything wrong with the cache only costs a new fit."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bunker_tui.files.atomic import replacing
from bunker_tui.files.folders import cache_folder

Arrays = dict[str, NDArray[Any]]

KEPT = 24
"""Each edit to a world's examples makes a new file, so the oldest are dropped."""


def cached(source: object, make: Callable[[], Arrays]) -> Arrays:
    """What `make` returned for this same `source`, which is anything that JSON can hold."""
    name = hashlib.sha256(json.dumps(source).encode()).hexdigest()[:32]
    path = cache_folder() / "speech" / f"{name}.npz"
    # A damaged archive fails its checksums, or fails in any of many ways before that.
    with suppress(Exception), path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        arrays = dict(stored)
        if arrays.pop("names").tolist() == [name, *arrays]:
            return arrays
    arrays = make()
    with suppress(OSError):
        _store(path, {"names": np.array([name, *arrays]), **arrays})
    return arrays


def _store(path: Path, arrays: Arrays) -> None:
    with replacing(path) as file:
        np.savez(file, allow_pickle=False, **arrays)
    by_age = sorted(path.parent.glob("*.npz"), key=lambda other: other.stat().st_mtime_ns)
    for old in by_age[:-KEPT]:
        old.unlink()
