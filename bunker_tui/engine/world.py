"""A loaded world: its rules, and everything else that the engine needs to run it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.encoding import Encoding
from bunker_tui.engine.guide import Guide
from bunker_tui.engine.offer import Offer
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
    encoding: Encoding[S, V]
    bot: Callable[[V, int], Action] | None = None
    """Picks a legal action from a view and the game's seed alone."""
    study: Study[S] | None = None
    guide: Guide[S] | None = None
    can_undo: bool = False
    has_secrets: bool = True
    """Whether some seats know what others must not, until the game is over."""
    offers: tuple[Offer, ...] = ()

    @property
    def has_bots(self) -> bool:
        return self.bot is not None

    @property
    def has_menu(self) -> bool:
        """Whether moves are offered as a numbered list, rather than typed as commands."""
        return not self.vocabulary.verbs


AnyWorld = World[Any, Any]
