"""A line read as a command, and how firmly."""

from collections.abc import Sequence
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.language.reading import Reader, Reading

CERTAIN, LIKELY, POSSIBLE = 10.0, 0.6, 0.25


class Command(NamedTuple):
    reading: Reading
    strength: float = CERTAIN
    """The score that the line must have as speech, to be that instead."""
    is_guess: bool = False
    """The player is shown the reading."""

    @property
    def is_certain(self) -> bool:
        return self.strength == CERTAIN

    def at_most(self, strength: float) -> "Command":
        return self if strength >= self.strength else Command(self.reading, strength, True)


def doing(*actions: Action) -> Command:
    return Command(Reading(Reader.GRAMMAR, actions))


def asking(question: str, choices: Sequence[Action]) -> Command:
    return Command(Reading(Reader.GRAMMAR, choices=tuple(choices), message=question))


def declining(message: str, unknown: str = "") -> Command:
    """A refusal that costs no turn."""
    return Command(Reading(Reader.GRAMMAR, message=message, unknown=unknown))


def better(one: Command | None, other: Command | None) -> Command | None:
    """The one that does or asks something, and then the firmer. The first, of equals."""
    found = filter(None, (one, other))
    return max(found, key=lambda c: (not c.reading.unknown, c.strength), default=None)
