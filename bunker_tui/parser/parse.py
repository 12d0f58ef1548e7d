"""What the grammar makes of one command, and how sure it is."""

from enum import IntEnum
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.parser.reading import Reader, Reading


class Sure(IntEnum):
    DOUBTFUL = 1
    """It may be speech, so it stands only if the line means nothing when spoken."""
    LIKELY = 2
    """A command, though some of it was guessed or names nothing."""
    CERTAIN = 3


class Parse(NamedTuple):
    reading: Reading
    sure: Sure

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those to carry out, or to choose from."""
        return self.reading.actions or self.reading.choices

    def at_most(self, sure: Sure) -> "Parse":
        return self if self.sure <= sure else Parse(self.reading, sure)


def doing(*actions: Action, sure: Sure = Sure.CERTAIN) -> Parse:
    return Parse(Reading(Reader.GRAMMAR, actions), sure)


def asking(question: str, choices: list[Action], sure: Sure = Sure.CERTAIN) -> Parse:
    return Parse(Reading(Reader.GRAMMAR, choices=tuple(choices), message=question), sure)


def declining(message: str, unknown: str = "", sure: Sure = Sure.LIKELY) -> Parse:
    return Parse(Reading(Reader.GRAMMAR, message=message, unknown=unknown), sure)


def better(first: Parse | None, second: Parse | None) -> Parse | None:
    """Something to do beats a message, and then the surer wins. A tie goes to the first."""
    if first is None or second is None:
        return first or second
    if first.actions and second.actions:
        return second if second.sure > first.sure else first
    return second if second.actions else first
