"""A language model's three jobs in a game: it reads lines, words replies and holds seats."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from bunker_tui.engine.action import Action
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.files.text import counted
from bunker_tui.language.model import ModelParser
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Reading
from bunker_tui.language.speech import Speech
from bunker_tui.llm.client import PLAYER, ModelClient, by_id
from bunker_tui.llm.providers import Service
from bunker_tui.match.model_seats import STOPPED, Timer
from bunker_tui.match.seat import News, Seat
from bunker_tui.narrator.model import Retelling
from bunker_tui.narrator.model_prompt import PlayedTurn, Understanding

_PLAIN_MATCH = 0.5
"""The reader's score above which a sentence plainly has an intent."""


class Models:
    def __init__(self, service: Service, settings: Settings) -> None:
        self.client = ModelClient(service, settings)

    @property
    def status(self) -> str:
        return self.client.status

    def skip(self) -> None:
        """From any thread: the wait ends at once, and the turn finishes offline."""
        self.client.connection.skip()

    def warm(self) -> None:
        self.client.connection.start()

    def follow(self, old: "Models | None") -> None:
        """Takes over in mid-game."""
        self.client.tokens = old.client.tokens if old else 0
        self.warm()

    def begin_turn(self) -> None:
        self.client.begin_turn()

    def close(self) -> None:
        self.client.connection.close()

    def notices(self) -> list[Passage]:
        return list(map(notice, self.client.take_notices()))

    def reader(self, world: AnyWorld, parser: Parser) -> Callable[[str, View], Reading]:
        return ModelParser(world, parser, self.client).read

    def choose(self, world: AnyWorld, view: View) -> Action | None:
        """A seat's move. It asks even with one choice, or a pause would tell who has more."""
        actions = by_id(world.rules.legal(view))
        data = {
            "facts": world.presenter.briefing(view).facts,
            "actions": {name: world.presenter.label(view, it) for name, it in actions.items()},
        }
        return actions.get(self.client.choose(PLAYER, data, actions) or "") if actions else None

    def retell(
        self, seat: Seat, news: News, recent: Sequence[Passage], speech: Speech
    ) -> list[Passage]:
        """One of the seat's own turns, with the model speaking for the character."""
        assert news.own is not None
        opening = [] if seat.world.has_secrets else seat.opening()
        turn = PlayedTurn(*news.own, seat.view_at(news), news.passages, recent, opening)

        def intents(line: str, view: View) -> list[str]:
            scores = Parser(seat.world, speech).read(line, view).scores
            return [name for name, score in scores if score >= _PLAIN_MATCH]

        understanding = Understanding(speech.nearest, intents)
        passages = Retelling(seat.world, turn, understanding).passages(self.client)
        if passages != news.passages:
            seat.retell(news, passages)
        return passages


class ModelDecider:
    """Holds seats in a batch run, whose games come one after another."""

    def __init__(self, world: AnyWorld, models: Models, tell: Callable[[str], None]) -> None:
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
        for told in self._models.notices():
            self._tell(told.text)
        self._moves["model" if action else "fallback"] += 1
        return replace(action or self._world.bot(view, seed), seat=view.seat)

    def finish(self) -> str:
        """Closes the connection, and gives an account of the run."""
        self._models.close()
        used = counted(self._models.client.tokens, "token")
        made, missed = counted(self._moves["model"], "move"), self._moves["fallback"]
        return f"The model made {made} and used {used}. Bots stood in for {missed:,} more."
