"""A loaded world: its rules, and everything else that the engine needs to run it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Guide
from bunker_tui.engine.presenter import Presenter
from bunker_tui.engine.rules import Rules, S, V
from bunker_tui.engine.study import Study
from bunker_tui.engine.vocabulary import Vocabulary


class Identity(NamedTuple):
    id: str
    title: str
    version: str
    fingerprint: str
    folder: Path
    bundled: bool


@dataclass(frozen=True)
class World(Generic[S, V]):
    identity: Identity
    rules: Rules[S, V]
    presenter: Presenter[V]
    vocabulary: Vocabulary
    bot: Callable[[V, int], Action] | None = None
    """Picks a legal action from a view and the game's seed alone."""
    study: Study[S] | None = None
    guide: Guide[S] | None = None

    @property
    def group(self) -> bool:
        """A game of several seats, which has secrets and so no undo."""
        return self.bot is not None


AnyWorld = World[Any, Any]
