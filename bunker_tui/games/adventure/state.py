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
ON = "on"
OFF = "off"

EMPTY: Mapping[str, Any] = MappingProxyType({})


class Said(NamedTuple):
    """What the telling remembers. No rule reads it, and the hash leaves it out."""

    takes: Mapping[str, int] = EMPTY
    """The next wording of each text that has been used, oldest first."""
    it: str | None = None
    subject: str | None = None
    previous: str | None = None
    told: Mapping[str, int] = EMPTY
    """How often each answer, and each of a character's other replies, has been given."""
    answer: str | None = None
    """The answer that a follow-up would be about."""
    cues: tuple[str, ...] = ()
    """The answer, intent, thing and rules that the last exchange involved."""
    topic: str | None = None
    """The subject that a pronoun refers to."""
    speaker: str | None = None
    question: str | None = None
    """The answer whose question is open."""
    asking_rule: str | None = None
    """The rule whose yes-or-no question is open."""
    raised_at: int = 0
    """The turn on which a character last brought up a subject."""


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
    aboard: str | None = None
    """The thing that the player is in or on. It is always directly in their room."""
    seed: int = 0
    """The game's, if anything in the world is left to chance."""
