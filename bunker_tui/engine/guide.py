"""What a search through a world's rules offers: a proof for authors, and hints for players."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event
from bunker_tui.engine.rules import S
from bunker_tui.files.errors import Problem


class Hint(NamedTuple):
    nudge: str
    clue: str
    command: str | None
    """A line to type next. None when no line would help."""


class Advice(NamedTuple):
    """A hint, before the narrator and the parser have put it into words."""

    nudge: Event
    clue: Event
    action: Action | None


class Finding(NamedTuple):
    problem: Problem
    way: Sequence[Action] = ()
    """The actions that show it, from the start of a game."""


class Proof(NamedTuple):
    complete: bool
    """Whether the search covered every state that matters."""
    states: int
    dead_ends: int
    endings: Mapping[str, Sequence[Action]]
    """For each ending reached, the actions that reach it."""
    findings: Sequence[Finding]


class Guide(ABC, Generic[S]):
    @abstractmethod
    def prove(self) -> Proof: ...

    @abstractmethod
    def advise(self, state: S) -> Advice:
        """Safe to call from any thread."""
