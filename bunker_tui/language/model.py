"""Free lines read by a language model, which can only pick from a shortlist."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.view import View
from bunker_tui.engine.vocabulary import Intent
from bunker_tui.engine.world import AnyWorld
from bunker_tui.language.names import stems
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Reader, Reading
from bunker_tui.language.talk import NONSENSE
from bunker_tui.language.tokens import words_of
from bunker_tui.llm.client import PARSER, ModelClient, by_id

T = TypeVar("T")

NOT_LANGUAGE = "not-language"

# With the instructions, a request stays under 1,500 tokens, which suits the smallest local model.
_INTENT_CHARACTERS = 1_900
_ACTION_CHARACTERS = 700
_WITH_EXAMPLES = 4
_EXAMPLES = 2


class ModelParser:
    """What the grammar settles costs no call, and the offline reader takes what the model drops."""

    def __init__(self, world: AnyWorld, parser: Parser, client: ModelClient) -> None:
        self._world = world
        self._parser = parser
        self._client = client

    def read(self, line: str, view: View) -> Reading:
        if settled := self._parser.settle(line, view):
            return settled
        offline = self._parser.read(line, view)
        words = line.strip().removesuffix(offline.rest).strip()
        reading = None if view.over else self._by_model(words, view, offline)
        return reading._replace(rest=reading.rest or offline.rest) if reading else offline

    def _by_model(self, words: str, view: View, offline: Reading) -> Reading | None:
        presenter = self._world.presenter
        line = self._parser.line(words, view)
        scope = line.scene.scope
        intents = self._intents([name for name, _ in offline.scores], line.scene.intents())
        actions = self._actions(words, view, offline)
        labels = _within(
            ((n, presenter.label(view, a)) for n, a in actions.items()), _ACTION_CHARACTERS
        )
        data = {
            "intents": intents,
            "actions": labels,
            "place": view.title,
            "listeners": [noun.name for noun in scope.nouns if noun.id in scope.listeners],
            "subject": scope.subject,
            "line": words,
        }
        chosen = self._client.choose(PARSER, data, [*intents, *labels, NOT_LANGUAGE])
        if chosen in labels:
            action, gloss = replace(actions[chosen], words=words), labels[chosen]
            # A group game has no undo, so a move that the offline reader would not make is asked.
            is_agreed = offline.actions == (action,) and not offline.confirm
            confirm = "" if self._world.vocabulary.verbs or is_agreed else f"{gloss.rstrip('.?')}?"
            return Reading(Reader.MODEL, (action,), gloss=gloss, confirm=confirm)
        if chosen == NOT_LANGUAGE:
            return Reading(Reader.MODEL, message=NONSENSE)
        return line.meaning(chosen) if chosen else None

    def _intents(self, ranked: list[str], allowed: frozenset[str] | None) -> dict[str, Any]:
        """The ranker's best, then as many general intents as fit, for a line in another tongue."""
        intents = self._world.vocabulary.intents
        known = [intents[name] for name in dict.fromkeys([OTHER, *ranked]) if name in intents]
        # An answer has no label, so without its examples it would mean nothing to the model.
        described = {
            it.id: _described(it, 0 < at <= _WITH_EXAMPLES)
            for at, it in enumerate(known)
            if at <= _WITH_EXAMPLES or not it.refines
        }
        for it in intents.values():
            if not it.refines and (not allowed or it.id in allowed):
                described.setdefault(it.id, it.label)
        return _within(described.items(), _INTENT_CHARACTERS)

    def _actions(self, words: str, view: View, offline: Reading) -> dict[str, Action]:
        """What the offline reader made of the line, then legal actions by the words they share."""
        label, said = self._world.presenter.label, set(stems(words_of(words)))
        legal = sorted(
            self._world.rules.legal(view),
            key=lambda action: -len(said.intersection(stems(words_of(label(view, action))))),
        )
        own = (*offline.actions[:1], *offline.choices, *offline.others)
        unseated = dict.fromkeys(replace(action, seat="") for action in (*own, *legal))
        return by_id(action for action in unseated if action.verb != SAY)


def _described(intent: Intent, with_examples: bool) -> Any:
    meaning = intent.meaning or intent.label
    spread = intent.examples[:: max(len(intent.examples) // _EXAMPLES, 1)][:_EXAMPLES]
    return {"meaning": meaning, "examples": spread} if with_examples else meaning


def _within(entries: Iterable[tuple[str, T]], characters: int) -> dict[str, T]:
    """As many as fit. An id is sent twice, since the schema of the answer lists it too."""
    kept = {}
    for name, entry in entries:
        characters -= 2 * len(name) + len(json.dumps(entry))
        if characters < 0:
            break
        kept[name] = entry
    return kept
