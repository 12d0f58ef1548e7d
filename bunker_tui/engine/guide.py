"""What a search through a world's rules offers: a proof for authors, and hints for players."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event
from bunker_tui.engine.rules import S, Setup
from bunker_tui.engine.view import View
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


class Route(NamedTuple):
    """A game from its start."""

    setup: Setup
    actions: Sequence[Action]


def setup_flags(setup: Setup) -> str:
    """How to start such a game on the command line: `--set haven=stubborn --seed 2`."""
    values = {k: v if isinstance(v, str) else ",".join(v) for k, v in setup.options.items()}
    flags = [f"--set {key}={value}" for key, value in values.items()]
    return " ".join([*flags, f"--seed {setup.seed}"] if setup.seed else flags)


class Finding(NamedTuple):
    problem: Problem
    route: Route | None = None
    """A game that shows the problem."""


class Proof(NamedTuple):
    complete: bool
    """Whether the search covered every state that matters."""
    states: int
    dead_ends: int
    endings: Mapping[str, Route]
    """For each ending reached, a game that reaches it."""
    findings: Sequence[Finding]
    intended_losses: int = 0
    """The dead ends that the author has marked as meant. They are not among `dead_ends`."""


CanType = Callable[[View, Action], bool]
"""Whether some line, typed at a view, is read as an action. A search tries only such actions."""


class Guide(ABC, Generic[S]):
    @abstractmethod
    def prove(self, can_type: CanType, options: Mapping[str, str] = MappingProxyType({})) -> Proof:
        """For every setting that agrees with these `--set` options. Raises BunkerError."""

    @abstractmethod
    def advise(self, state: S, can_type: CanType) -> Advice:
        """The next step of a way to win. Safe to call from any thread."""
