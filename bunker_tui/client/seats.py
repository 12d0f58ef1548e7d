"""The seats that a language model holds. The world's bot stands in whenever it gives no move."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import MODEL_SEATS
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import counted
from bunker_tui.match.match import Game
from bunker_tui.match.recording import Recording

if TYPE_CHECKING:
    from bunker_tui.client.models import Models

MODEL_GAME_MINUTES = 30
STOPPED = f"A game with a model in a seat stops after {MODEL_GAME_MINUTES} minutes."
NO_MODEL = "This game has seats for a model, but none is in use (see --ai). Bots move in its place."


def model_seats(options: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(options.get(MODEL_SEATS, ()))


def check_seats(options: Mapping[str, Any], held: Collection[str], has_model: bool) -> None:
    """For a new game."""
    for seat in model_seats(options):
        if not has_model:
            raise BunkerError(f"--set {MODEL_SEATS} needs a model. Add --ai, such as --ai claude.")
        if seat in held:
            raise BunkerError(
                f'You and the model can\'t both hold the seat "{seat}".'
                " Take another with --seat, or watch with --seat none."
            )


def stopped(game: Game, recording: Recording | None) -> str:
    told = f"{STOPPED} This one has reached turn {game.view.turn} ({game.view.title})."
    if recording is None or not recording.saved:
        return told
    return (
        f'{told} It is saved as "{recording.name}": load or resume it to go on,'
        " or read it with `bunker report --spoilers`."
    )


class Timer:
    def __init__(self) -> None:
        self._began = monotonic()

    @property
    def is_up(self) -> bool:
        return monotonic() - self._began >= 60 * MODEL_GAME_MINUTES


class Seats:
    """The seats of one open game that no person holds."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._timer = Timer()
        self.of_model = model_seats(game.setup.options)

    def is_stopped(self, models: "Models | None") -> bool:
        """Whether the model is wanted next, and has had its time."""
        return bool(models and self._timer.is_up and self._game.bot_to_move() in self.of_model)

    def move(self, seat: str, models: "Models | None") -> None:
        game = self._game
        if seat not in self.of_model:
            game.make(game.bot_move(seat), "bot")
            return
        action = models and models.choose(game.world, game.world.rules.view(game.state, seat))
        if action and (move := game.attempt(replace(action, seat=seat))).outcome.ok:
            game.make(move, "model")
        else:
            game.make(game.bot_move(seat), "fallback")


class ModelDecider:
    """Holds seats in a batch run, whose games come one after another."""

    def __init__(self, world: AnyWorld, models: "Models", tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._world = world
        self._models = models
        self._timers: dict[int, Timer] = {}
        self._moves: Counter[str] = Counter()

    def __call__(self, view: View, seed: int) -> Action:
        if seed not in self._timers:
            self._timers = {seed: Timer()}
        if self._timers[seed].is_up:
            raise BunkerError(STOPPED)
        assert self._world.bot is not None
        action = self._models.choose(self._world, view)
        for notice in self._models.notices():
            self._tell(notice.text)
        self._moves["model" if action else "fallback"] += 1
        return replace(action or self._world.bot(view, seed), seat=view.seat)

    def finish(self) -> str:
        """Closes the connection, and gives an account of the run."""
        self._models.close()
        used = counted(self._models.client.tokens, "token")
        made, missed = counted(self._moves["model"], "move"), self._moves["fallback"]
        return f"The model made {made} and used {used}. Bots stood in for {missed:,} more."
