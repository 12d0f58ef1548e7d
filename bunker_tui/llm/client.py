"""The two things asked of a model, a choice or a text, with an account of how that has gone."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.files.settings import Settings
from bunker_tui.files.text import clean, counted
from bunker_tui.llm.calls import UNREADABLE, ModelError, ModelRequest, SkippedError, prompt
from bunker_tui.llm.connection import Connection
from bunker_tui.llm.faults import CircuitBreaker
from bunker_tui.llm.keys import key_in
from bunker_tui.llm.providers import Service

PARSER, NARRATOR, PLAYER = "parser", "narrator", "player"
"""A model's jobs, which are also the names of their prompts."""

_LONGEST_ENUM = 250  # Services refuse much longer ones.
_LONGEST_ANSWER = 20_000
_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
"""Some local servers leave a model's thinking in its answer."""


class ModelClient:
    """A failure is put into `notices`, and never raised further than `choose` and `narrate`."""

    def __init__(self, service: Service, settings: Settings) -> None:
        self.service = service
        self.connection = Connection(service, settings.first_word_seconds, settings.reply_seconds)
        self.tokens = 0
        self._notices: list[str] = []
        self._breaker = CircuitBreaker()
        self._failed_this_turn = False

    @property
    def status(self) -> str:
        used = "resting" if self._breaker.resting else counted(self.tokens, "token")
        return f"{self.service.name}: {used}"

    def begin_turn(self) -> None:
        self._failed_this_turn = False
        self.connection.skipping.clear()

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def choose(self, job: str, data: Mapping[str, Any], ids: Collection[str]) -> str | None:
        """One of the ids, or None if the model gave none of them."""
        model = self.service.parser_model if job == PARSER else self.service.model
        request = ModelRequest(model, prompt(job), data, _schema(ids))
        try:
            with self._attempt(job):
                return _chosen(self._text(request), ids)
        except (ModelError, SkippedError):
            return None

    def narrate(
        self, instructions: str, background: Mapping[str, Any], data: Mapping[str, Any]
    ) -> str | None:
        """The model's text, or None unless it came whole."""
        try:
            with self._attempt(NARRATOR):
                return self._text(
                    ModelRequest(self.service.model, instructions, data, None, background)
                )
        except (ModelError, SkippedError):
            return None

    @contextmanager
    def _attempt(self, job: str) -> Iterator[None]:
        # One failure is all the waiting that a line may cost. A seat's move is a turn of its own.
        if self._breaker.resting or (self._failed_this_turn and job != PLAYER):
            raise SkippedError
        try:
            yield
        except ModelError as error:
            self._failed(job, error)
            raise
        self._breaker.worked(job)

    def _text(self, request: ModelRequest) -> str:
        text = ""
        with closing(self.connection.chunks(request)) as chunks:
            for chunk in chunks:
                self.tokens += chunk.tokens
                text += clean(chunk.text)
                if len(text) > _LONGEST_ANSWER:
                    raise ModelError(UNREADABLE)
        if key_in(text):
            raise ModelError(UNREADABLE)
        if not (text := _THINKING.sub("", text)).strip():
            raise ModelError("sent an empty answer")
        return text

    def _failed(self, job: str, error: ModelError) -> None:
        self._failed_this_turn = True
        is_news = str(error) != self._breaker.cause
        rest = self._breaker.failed(job, error)
        if is_news:
            instead = "A bot moves in its place" if job == PLAYER else "The game goes on offline"
            pause = counted(round(rest / 60), "minute") if rest >= 60 else f"{rest:g} s"
            until = f", and it is tried again in {pause}" if rest else " until it answers again"
            self._notices.append(f"The model ({self.service.name}) {error}. {instead}{until}.")


def by_id(actions: Iterable[Action]) -> dict[str, Action]:
    """Ids that a model can read, and that no intent has: `do:examine:pod`."""
    named: dict[str, Action] = {}
    for action in actions:
        name = ":".join(filter(None, ("do", action.verb, action.target, action.second)))
        named[f"{name}#{len(named)}" if name in named else name] = action
    return named


def _schema(ids: Collection[str]) -> dict[str, Any]:
    allowed = {"enum": list(ids)} if len(ids) <= _LONGEST_ENUM else {}
    return {
        "type": "object",
        "properties": {"id": {"type": "string", **allowed}},
        "required": ["id"],
        "additionalProperties": False,
    }


def _chosen(text: str, ids: Collection[str]) -> str:
    """Local servers don't enforce a schema, so the answer is checked whoever sent it."""
    try:
        chosen: str = json.loads(_FENCE.sub("", text.strip()))["id"].strip().lower()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError(UNREADABLE) from None
    if chosen not in ids:
        raise ModelError("chose an action that does not exist")
    return chosen
