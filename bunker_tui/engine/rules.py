"""The rules protocol: the only code that changes a game's state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.outcome import Event, Outcome
from bunker_tui.engine.view import View
from bunker_tui.files.errors import BunkerError

S = TypeVar("S")
V = TypeVar("V", bound=View)

MODEL_SEATS = "model"
"""The option that lists the seats a model holds, in any game that has it."""


class Setup(NamedTuple):
    seed: int = 0
    options: Mapping[str, Any] = MappingProxyType({})
    """As `Rules.options` returned them."""
    memory: Mapping[str, Any] = MappingProxyType({})
    """What bots bring from earlier games. Only `start` gets it, and keeps it in the state."""
    drawn: bool = False
    """Nobody chose the seed, so a game may keep it secret."""


class MisfitError(BunkerError):
    """A delta that is malformed, or names what the world no longer has."""


class Rules(ABC, Generic[S, V]):
    """Pure and deterministic: no clock, no I/O, no global randomness, and states never mutate."""

    @abstractmethod
    def options(self, given: Mapping[str, str]) -> dict[str, Any]:
        """`--set` pairs, checked and completed, as TOML values. Raises BunkerError."""

    @abstractmethod
    def seats(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        """Every seat, in lower case. A person takes the first unless they choose."""

    @abstractmethod
    def start(self, setup: Setup) -> S: ...

    @abstractmethod
    def opening(self, state: S) -> Sequence[Event]:
        """What is told before the first turn."""

    @abstractmethod
    def waiting(self, state: S) -> tuple[str, ...]:
        """The seats that may act. Empty once the game is over."""

    @abstractmethod
    def view(self, state: S, seat: str) -> V:
        """For any seat, and for WATCHER."""

    @abstractmethod
    def legal(self, view: V) -> Sequence[Action]:
        """What the view's seat can do now. It comes from the view, so it can't leak."""

    @abstractmethod
    def execute(self, state: S, action: Action) -> tuple[S, Outcome]:
        """Takes any action at all without raising: a wrong one is refused, with its reason."""

    @abstractmethod
    def delta(self, state: S) -> Delta:
        """The state as plain data, without defaults."""

    @abstractmethod
    def restore(self, delta: Delta, setup: Setup) -> S:
        """The inverse of `delta`. Raises MisfitError."""
