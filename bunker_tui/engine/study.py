"""What a game with bots offers to reports and batch runs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from bunker_tui.engine.panels import Panel
from bunker_tui.engine.rules import S, Setup
from bunker_tui.files.errors import BunkerError

Memory = Mapping[str, Any]
"""What bots carry from game to game, as TOML values without floats. Empty before the first."""


class Times(NamedTuple):
    """In ISO 8601. A simulated game has none."""

    created: str | None = None
    played: str | None = None


class Summary(ABC):
    """Running totals over many games. Its size does not grow with their number."""

    @abstractmethod
    def add(self, record: Mapping[str, Any]) -> None: ...

    @abstractmethod
    def panels(self) -> Sequence[Panel]: ...


class Study(ABC, Generic[S]):
    """It sees the whole state, secrets included."""

    @abstractmethod
    def record(self, state: S, setup: Setup, times: Times) -> dict[str, Any]:
        """One game as JSON, for `report --json` and `simulate --json`."""

    @abstractmethod
    def story(self, state: S) -> Sequence[Panel]:
        """One game, told for a person."""

    @abstractmethod
    def summary(self, runs: int) -> Summary: ...

    # For games whose bots learn.

    def learns(self, options: Mapping[str, Any]) -> bool:
        """Whether each game of a run depends on the ones before it."""
        return False

    def learn(self, memory: Memory, state: S) -> Memory:
        """The memory after one more finished game."""
        return memory

    def with_memory(self, given: Mapping[str, str]) -> dict[str, str]:
        """The `--set` pairs as they stand when there is a memory file."""
        raise BunkerError("The bots of this world keep nothing between games. Leave out --memory.")

    def checked_memory(self, memory: Memory, source: object) -> Memory:
        """A memory read from the file `source`. Raises FileError."""
        return memory
