"""Actions as lines that a player could type."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bunker_tui.client.commands.parsing import is_program_command
from bunker_tui.engine.action import GO, OTHER, Action
from bunker_tui.engine.guide import Route
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.language.parser import Parser

_DECIDING_ARGS = ("text", "actor")
"""The others only choose wording."""
_SMALL_TALK = ('say "nice weather for ducks"', 'say "my aunt keeps bees"')


class TypedLine(NamedTuple):
    text: str
    is_understood: bool = True
    """Whether the parser reads the line as the action that it stands for."""
    choice: int | None = None
    """If the game then asks which was meant, the number to answer with."""


class Typist:
    """Finds a line for an action, by trying wordings on the real parser."""

    def __init__(self, world: AnyWorld, parser: Parser) -> None:
        self._world = world
        self._parser = parser

    def can_type(self, view: View, action: Action) -> bool:
        return self._typed(view, action).is_understood

    def line(self, view: View, action: Action) -> TypedLine:
        """An action that no line means may still be the answer to the story's open question."""
        line = self._typed(view, action)
        if not line.is_understood and view.question and action in view.question:
            return TypedLine("yes" if action == view.question.yes else "no")
        return line

    def walkthrough(self, route: Route) -> Iterator[TypedLine]:
        """With an answer wherever the game would ask which was meant, or ask to be sure."""
        rules = self._world.rules
        state = rules.start(route.setup)
        for action in route.actions:
            yield (line := self.line(rules.view(state, rules.waiting(state)[0]), action))
            state, outcome = rules.execute(state, action)
            if line.choice:
                yield TypedLine(str(line.choice))
            if outcome.confirm and line.text != "yes":
                yield TypedLine("yes")

    def _typed(self, view: View, action: Action) -> TypedLine:
        if action.verb == GO:
            rooms = dict(self._world.presenter.scope(view).exits)
            action = replace(action, target=rooms.get(action.target or "", action.target))
        plainest = self._parser.phrase(view, action)
        for text in chain([plainest], self._other_wordings(view, action)):
            if is_program_command(text) or (reading := self._parser.read(text, view)).rest:
                continue
            if len(reading.actions) == 1 and _same(reading.actions[0], action):
                return TypedLine(text)
            for number, choice in enumerate(reading.choices, 1):
                if _same(choice, action):
                    return TypedLine(text, choice=number)
        return TypedLine(plainest, is_understood=False)

    def _other_wordings(self, view: View, action: Action) -> Iterator[str]:
        """For when the plainest is taken by the program, or means something else in this world."""
        words = self._world.vocabulary
        if action.target is None and action.verb in words.verbs:
            yield from words.verbs[action.verb].phrases
        for noun in self._world.presenter.scope(view).nouns:
            for typed, meant in noun.synonyms.items():
                if (noun.id, meant) == (action.target, action.verb):
                    yield from (f"{phrase} {noun.name}" for phrase in words.verbs[typed].phrases)
        for verb, noun, intent in words.requests:
            if intent == action.intent:
                yield from (f"{phrase} {noun.name}" for phrase in words.verbs[verb].phrases[:1])
        if action.intent and action.intent in words.intents:
            yield from (f"ask about {topic}" for topic in words.intents[action.intent].about)
        if action.intent == OTHER:
            yield from _SMALL_TALK
        elif action.intent:
            answers = (each for each in words.intents.values() if each.refines == action.intent)
            yield from (example for answer in answers for example in answer.examples[:1])


def _same(read: Action, meant: Action) -> bool:
    """Speech that names nobody goes to whoever has an answer."""
    if read.intent and not (read.target and meant.target):
        read = replace(read, target=meant.target)
    args = {key: str(read.args[key]).casefold() for key in _DECIDING_ARGS if key in read.args}
    return Action(read.verb, read.target, read.intent, read.second, args) == meant
