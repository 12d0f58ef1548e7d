"""What a reader makes of a line."""

from enum import StrEnum
from typing import NamedTuple

from bunker_tui.engine.action import Action


class Reader(StrEnum):
    """Journals and the JSON protocol use these names."""

    GRAMMAR = "grammar"
    WORDS = "words"
    MEANING = "meaning"
    MODEL = "model"


Scores = tuple[tuple[str, float], ...]
"""Intents with their scores, best first."""


class Guess(NamedTuple):
    """What a line of speech means."""

    by: Reader
    intent: str | None
    """None when unsure, or when the line is not language at all. `other` when none fits."""
    offers: tuple[str, ...] = ()
    """Up to three intents that are safe to offer, best first: now if unsure, else after `oops`."""
    scores: Scores = ()


class Reading(NamedTuple):
    """The first command of a line: actions, or choices, or only a message."""

    by: Reader
    actions: tuple[Action, ...] = ()
    """Several for `take all`, or for `go to` a distant room."""
    choices: tuple[Action, ...] = ()
    message: str = ""
    """The question that goes with the choices, or why the line was not understood."""
    gloss: str = ""
    """The reading in a few words, where the player can't be sure of it."""
    rest: str = ""
    """The commands that follow, to be read once these actions have changed the view."""
    others: tuple[Action, ...] = ()
    """What `oops` would offer instead."""
    scores: Scores = ()
    unknown: str = ""
    """A word that was not known, which `oops WORD` would replace."""
    past_limit: bool = False
    """The message names a limit that the line has passed."""
