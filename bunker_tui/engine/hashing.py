"""Hashes that are the same on every machine, and in every release."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping, Set
from typing import Any

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.view import View

UNHASHED = ("said", "names")
"""A delta keeps wording under these keys, so rewording a world or using a model changes no hash."""


def state_hash(delta: Delta) -> str:
    return _digest({key: value for key, value in delta.items() if key not in UNHASHED})


def view_hash(view: View) -> str:
    """Stands in for the state's hash while that would give a secret away."""
    return _digest(view)


def _plain(value: Any) -> Any:
    if isinstance(value, Set):
        return sorted(value)
    if isinstance(value, Mapping):
        return dict(value)
    return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}


_canonical = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), default=_plain, check_circular=False
).encode


def _digest(value: object) -> str:
    return hashlib.sha256(_canonical(value).encode()).hexdigest()
