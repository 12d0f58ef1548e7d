"""What a game with bots offers to reports and batch runs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from bunker_tui.engine.panels import Panel
from bunker_tui.engine.rules import S, Setup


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
