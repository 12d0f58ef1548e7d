"""The seats that a language model holds. The world's bot stands in whenever it gives no move."""

from collections.abc import Callable, Collection, Mapping
from time import monotonic
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import MODEL_SEATS
from bunker_tui.engine.view import View
from bunker_tui.files.errors import BunkerError

MODEL_GAME_MINUTES = 30
STOPPED = f"A game with a model in a seat stops after {MODEL_GAME_MINUTES} minutes."
NO_MODEL = "This game has seats for a model, but none is in use (see --ai). Bots move in its place."


class Timer:
    """The time that a model has for one game."""

    def __init__(self) -> None:
        self._began = monotonic()

    @property
    def is_up(self) -> bool:
        return monotonic() - self._began >= 60 * MODEL_GAME_MINUTES


class ModelSeats:
    """One game's. Its time runs from when this is made."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.seats = tuple(options.get(MODEL_SEATS, ()))
        self.ask: Callable[[View], Action | None] | None = None
        """Gets a move from the model, while one is in use."""
        self._timer = Timer()

    def check(self, held: Collection[str], has_model: bool) -> None:
        """Raises BunkerError if a new game can't be played with these seats."""
        for seat in self.seats:
            if not has_model:
                raise BunkerError(
                    f"--set {MODEL_SEATS} needs a model. Add --ai, such as --ai claude."
                )
            if seat in held:
                raise BunkerError(
                    f'You and the model can\'t both hold the seat "{seat}".'
                    " Take another with --seat, or watch with --seat none."
                )

    def is_asked(self, seat: str | None) -> bool:
        return self.ask is not None and seat in self.seats

    def is_stopped(self, seat: str | None) -> bool:
        """Whether the model would move for this seat, but has had its time."""
        return self.is_asked(seat) and self._timer.is_up

    def choose(self, view: View) -> Action | None:
        return self.ask(view) if self.ask and view.seat in self.seats else None
