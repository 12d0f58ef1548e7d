"""One game for agents: it takes their moves, plays the bots, and saves nothing."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from operator import index
from typing import Any

from bunker_tui.client.observation import Json, reward
from bunker_tui.client.protocol import checked_action
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event
from bunker_tui.engine.rules import MODEL_SEATS, Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.env.lines import LineReader
from bunker_tui.env.observer import Observation, Observer
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.toml import cleaned
from bunker_tui.narrator.authored import narrate
from bunker_tui.narrator.plain import panels_text, passage_text

MAX_MOVES = 1_000
NOT_UNDERSTOOD = "not_understood"


class IllegalMoveError(ValueError):
    """Something that is no move at all, or a number that is not in the mask."""


def agent_options(world: AnyWorld, given: Mapping[str, str]) -> dict[str, Any]:
    """A world's options, checked. Raises BunkerError."""
    options = world.rules.options(given)
    if world.has_bots and options.get(MODEL_SEATS):
        raise BunkerError(f'"{MODEL_SEATS}" is not for games with agents. Make the model an agent.')
    return options


class Episode:
    """Of the seats that may act, the first always does, as in a batch of bots' games."""

    def __init__(
        self, observer: Observer, lines: LineReader, seed: int, agents: Collection[str]
    ) -> None:
        self.setup = Setup(seed, observer.options, drawn=True)
        self.state = observer.world.rules.start(self.setup)
        self.to_move: str | None = None
        """The agent whose turn it is. None once the game is over."""
        self.moves = dict.fromkeys(agents, 0)
        self._observer = observer
        self._lines = lines
        self._world = observer.world
        self._news: dict[str, list[str]] = {seat: [] for seat in agents}
        self._refusals: dict[str, str | None] = dict.fromkeys(agents)
        self._observed: dict[str, Observation] = {}
        self._rules: dict[str, str] = {}
        self._tell(self._world.rules.opening(self.state))
        self._advance()

    def observe(self, seat: str) -> Json:
        vector, _, _, legal = self._observation(seat)
        return {"observation": vector.copy(), "action_mask": legal.mask.copy()}

    def info(self, seat: str) -> Json:
        observation, news = self._observation(seat), "\n".join(self._news[seat])
        if seat not in self._rules:
            view = self._world.rules.view(self.state, seat)
            self._rules[seat] = panels_text(self._world.presenter.help(view))
        return {
            "text": f"{news}\n\n{observation.text}" if news else observation.text,
            "news": news,
            "rules": self._rules[seat],
            "observation": observation.data,
            "actions": dict(observation.legal.listed),
            "refusal": self._refusals[seat],
        }

    def reward(self, seat: str) -> int:
        return reward(self._world.rules.view(self.state, seat)) or 0

    def step(self, move: object) -> str | None:
        """Plays a number, an action's JSON or a typed line. Returns the reason if it is refused.

        Raises IllegalMoveError, having changed nothing.
        """
        seat = self.to_move
        assert seat is not None
        given = self._checked(seat, move)
        self._news[seat] = []
        refusal = self._type(seat, given) if isinstance(given, str) else self._play(seat, given)
        self._refusals[seat] = refusal
        self.moves[seat] += 1
        self._advance()
        return refusal

    def hand_to_bot(self, seat: str) -> None:
        del self._news[seat]
        self._advance()

    def _observation(self, seat: str) -> Observation:
        if seat not in self._observed:
            self._observed[seat] = self._observer.observe(self.state, seat, seat == self.to_move)
        return self._observed[seat]

    def _checked(self, seat: str, move: Any) -> Action | str:
        if not isinstance(move, str | Mapping):
            try:
                return self._observation(seat).legal.by_number[index(move)]
            except (KeyError, TypeError):
                wrong = f"{move!r:.60} is not a legal action for the seat {seat}"
                raise IllegalMoveError(f"{wrong}. See its action_mask.") from None
        try:
            if isinstance(move, str):
                return self._lines.chosen(move, self._observation(seat).legal)
            action = checked_action(cleaned(dict(move)))
        except (BunkerError, TypeError, ValueError, RecursionError) as error:
            raise IllegalMoveError(str(error)) from error
        if action.seat not in ("", seat):
            raise IllegalMoveError(f"It is the turn of the seat {seat}, not of {action.seat}.")
        return action

    def _type(self, seat: str, line: str) -> str | None:
        actions, message = self._lines.read(line, self._world.rules.view(self.state, seat))
        for action in actions:
            if refusal := self._play(seat, action):
                return refusal
        self._news[seat] += [message] if message else []
        return None if actions else NOT_UNDERSTOOD

    def _play(self, seat: str, action: Action) -> str | None:
        action = action if action.seat == seat else replace(action, seat=seat)
        self.state, outcome = self._world.rules.execute(self.state, action)
        self._tell(outcome.events)
        return outcome.refusal

    def _advance(self) -> None:
        """Plays the bots until it is an agent's turn."""
        world, self._observed = self._world, {}
        while (waiting := world.rules.waiting(self.state)) and waiting[0] not in self._news:
            assert world.bot is not None
            seat = waiting[0]
            action = world.bot(world.rules.view(self.state, seat), self.setup.seed)
            if refusal := self._play(seat, action):
                raise RuntimeError(f"The bot in seat {seat} was refused {action.verb}: {refusal}")
        self.to_move = waiting[0] if waiting else None

    def _tell(self, events: Iterable[Event]) -> None:
        for passage in narrate(events, self._world.vocabulary.cast) if self._news else ():
            for seat, news in self._news.items():
                if passage.seen_by(seat):
                    news.append(passage_text(passage))
