"""Actions as lines that a player could type."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.outcome import Question
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.parser.parser import Parser


class Typed(NamedTuple):
    line: str
    is_understood: bool = True
    """Whether the parser reads the line as the action that it stands for."""


def typed(world: AnyWorld, parser: Parser, view: View, action: Action) -> Typed:
    if action.verb == GO:
        exits = world.presenter.scope(view).exits
        action = Action(
            GO, next((e.room for e in exits if e.direction == action.target), action.target)
        )
    lines = [parser.phrase(view, action), *_roundabout(world, action)]
    for line in lines:
        reading = parser.read(line, view)
        if not reading.rest and len(reading.actions) == 1 and _same(reading.actions[0], action):
            return Typed(line)
    return Typed(lines[0], is_understood=False)


def walkthrough(world: AnyWorld, parser: Parser, actions: Iterable[Action]) -> Iterator[Typed]:
    """From the start of a game, with a `yes` wherever the game would ask to be sure."""
    rules = world.rules
    state = rules.start(Setup())
    question: Question | None = None
    for action in actions:
        line = typed(world, parser, rules.view(state, rules.waiting(state)[0]), action)
        agrees = not line.is_understood and question and _same(question.yes, action)
        state, outcome = rules.execute(state, action)
        if not agrees:
            yield line
        if agrees or outcome.confirm:
            yield Typed("yes")
        question = outcome.question


def _roundabout(world: AnyWorld, action: Action) -> Iterator[str]:
    """An intent with no examples may still have a command or a topic that means it."""
    words = world.vocabulary
    for request in words.requests:
        if request.intent == action.intent:
            yield f"{words.verbs[request.verb].phrases[0]} {request.noun.name}"
    if action.intent and action.intent in words.intents:
        yield from (f"ask about {topic}" for topic in words.intents[action.intent].about)


def _same(read: Action, meant: Action) -> bool:
    """Speech that names nobody goes to whoever has an answer."""
    target = meant.target if read.intent and not read.target else read.target
    return Action(read.verb, target, read.intent, read.second) == meant
