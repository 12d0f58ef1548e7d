"""An adventure's state: only what differs from the world as written."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

PLAYER = "player"
WORN = "worn"
NOWHERE = "nowhere"
HERE = "here"
NOTHING = "nothing"

OPEN = "open"
CLOSED = "closed"
LOCKED = "locked"

EMPTY: Mapping[str, Any] = MappingProxyType({})


class Said(NamedTuple):
    """What the telling remembers. No rule reads it, and the hash leaves it out."""

    takes: Mapping[str, int] = EMPTY
    """The next wording of each text that has been used, oldest first."""
    it: str | None = None
    subject: str | None = None
    previous: str | None = None


class State(NamedTuple):
    room: str
    visited: frozenset[str]
    turn: int = 0
    flags: frozenset[str] = frozenset()
    places: Mapping[str, str] = EMPTY
    """Of things and characters."""
    states: Mapping[str, str] = EMPTY
    """Of things and rooms."""
    unlocked: frozenset[str] = frozenset()
    counters: Mapping[str, int] = EMPTY
    trust: Mapping[str, int] = EMPTY
    ending: str | None = None
    over: bool = False
    said: Said = Said()
