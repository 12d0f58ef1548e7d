"""What a search through a world's rules offers: a proof for authors, and hints for players."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from bunker_tui.engine.rules import S
from bunker_tui.files.errors import Problem


class Hint(NamedTuple):
    nudge: str
    clue: str
    command: str | None
    """A line to type next. None when no line would help."""


class Proof(NamedTuple):
    complete: bool
    """Whether the search covered every state that matters."""
    states: int
    dead_ends: int
    endings: Mapping[str, Sequence[str]]
    """For each ending reached, lines that reach it when typed."""
    problems: Sequence[Problem]


class Guide(ABC, Generic[S]):
    @abstractmethod
    def prove(self) -> Proof: ...

    @abstractmethod
    def hint(self, state: S) -> Hint: ...
