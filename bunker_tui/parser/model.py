"""Free lines read by a language model, which can only pick an intent or an action of the view."""

from dataclasses import replace
from typing import Any

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.view import View
from bunker_tui.engine.vocabulary import Intent, Scope
from bunker_tui.engine.world import AnyWorld
from bunker_tui.llm.client import PARSER, ModelClient, by_id
from bunker_tui.parser.parser import Parser
from bunker_tui.parser.reading import Guess, Reader, Reading

NOT_LANGUAGE = "not-language"

_EXAMPLES = 3


class ModelParser:
    """What the grammar settles costs no call, and the offline reader takes what the model drops."""

    def __init__(self, world: AnyWorld, parser: Parser, client: ModelClient) -> None:
        self._world = world
        self._parser = parser
        self._client = client
        self._intents = {name: _described(it) for name, it in world.vocabulary.intents.items()}

    def read(self, line: str, view: View) -> Reading:
        reading = self._parser.settle(line, view) or self._by_model(line, view)
        return reading or self._parser.read(line, view)

    def _by_model(self, line: str, view: View) -> Reading | None:
        if view.over:
            return None
        presenter = self._world.presenter
        scope = presenter.scope(view)
        rest = self._spoken(line, view, OTHER).rest
        words = line.removesuffix(rest).strip()
        actions = by_id(action for action in self._world.rules.legal(view) if action.verb != SAY)
        data = {
            "intents": self._intents,
            "actions": {name: presenter.label(view, action) for name, action in actions.items()},
            "place": view.title,
            "listeners": [noun.name for noun in scope.nouns if noun.id in scope.listeners],
            "subject": scope.subject,
            "line": words,
        }
        chosen = self._client.choose(PARSER, data, [*self._intents, *actions, NOT_LANGUAGE])
        if chosen is None:
            return None
        if chosen in actions:
            action = replace(actions[chosen], words=words)
            return Reading(Reader.MODEL, (action,), gloss=presenter.label(view, action), rest=rest)
        reading = self._spoken(line, view, chosen if chosen in self._intents else None)
        # The label of an intent that no one here answers could give away what is still to come.
        if all(_is_answered(action, scope) for action in reading.actions):
            return reading
        return self._spoken(line, view, OTHER)

    def _spoken(self, line: str, view: View, intent: str | None) -> Reading:
        reading = self._parser.spoken(line, view, Guess(Reader.MODEL, intent))
        return reading._replace(by=Reader.MODEL)


def _described(intent: Intent) -> dict[str, Any]:
    spread = intent.examples[:: max(len(intent.examples) // _EXAMPLES, 1)]
    return {"meaning": intent.meaning or intent.label, "examples": spread[:_EXAMPLES]}


def _is_answered(action: Action, scope: Scope) -> bool:
    answered = scope.answers.get(action.target or "", scope.intents)
    return action.verb != SAY or answered is None or action.intent in answered
