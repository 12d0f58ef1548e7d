"""What the reader makes of a line."""

from enum import StrEnum
from typing import NamedTuple

from bunker_tui.engine.action import Action

MOST_OFFERS = 3


class Reader(StrEnum):
    """What settled a line. Journals and the JSON protocol use these names."""

    GRAMMAR = "grammar"
    WORDS = "words"
    MEANING = "meaning"
    MODEL = "model"


class Evidence(NamedTuple):
    """How well a line matches one candidate."""

    id: str
    score: float
    """About one for a line that is plainly this candidate, and about zero for one that is not."""
    nearest: float
    """The line's cosine with the candidate's closest example."""
    alike: float
    """The same, among the examples that have the line's own stance."""

    @property
    def strength(self) -> float:
        """Near twins split the score and a lone candidate inflates it, so nearness counts too."""
        return self.score + self.nearest


Scores = tuple[tuple[str, float], ...]
"""Candidates with their scores, best first."""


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
    confirm: str = ""
    """A question that needs a yes before the actions are taken."""
