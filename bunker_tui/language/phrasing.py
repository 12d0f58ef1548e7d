"""Actions back into words, for hints and walkthroughs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.language.names import the
from bunker_tui.language.scene import Scene
from bunker_tui.language.verbs import TO_SOMEONE

_MOST_EXAMPLES = 8


def phrasings(action: Action, scene: Scene) -> Iterator[str]:
    """Lines that may mean the action, the most natural first. There is always one."""
    verb = scene.vocabulary.verbs.get(action.verb)
    if actor := action.args.get("actor"):
        plain = replace(action, args={})
        if action.verb in TO_SOMEONE and not action.second:
            orders = [f"{action.verb} me {name}" for name in _names(action.target, scene)]
        else:
            orders = list(phrasings(plain, scene))
        called = [name.removeprefix("the ") for name in _names(actor, scene)]
        yield from (f"{name}, {order}" for order in orders for name in called)
    elif text := action.args.get("text"):
        yield from _quoting(action, text, scene)
    elif scene.vocabulary.verbs and action.verb == SAY:
        yield from _speaking(action, scene)
    elif scene.vocabulary.verbs and action.verb == GO:
        yield from _going(action.target, scene)
    elif verb and action.target is None:
        yield from verb.phrases
    elif verb:
        links = (*verb.links, "with")
        seconds = [f" {link} {name}" for name in _names(action.second, scene) for link in links]
        for phrase, name, second in product(
            verb.phrases, _names(action.target, scene), seconds or [""]
        ):
            yield f"{phrase} {name}{second}"
    yield scene.label(action)


def _quoting(action: Action, text: str, scene: Scene) -> Iterator[str]:
    verb, things = scene.vocabulary.verbs[action.verb], _names(action.target, scene)
    for phrase in verb.phrases:
        if action.verb == SAY:
            yield from (f"{phrase} {text}", *(f"{phrase} {text} to {name}" for name in things))
        elif things:
            link = next(iter(verb.links), "on")
            shape = "{0} {1} to {2}" if link == "to" or action.verb == "set" else "{0} {2} {3} {1}"
            yield from (shape.format(phrase, name, text, link) for name in things)
        else:
            yield f"{phrase} {text}"


def _going(target: str | None, scene: Scene) -> Iterator[str]:
    yield from (exit.direction for exit in scene.scope.exits if exit.room == target)
    if target in DIRECTIONS:
        yield f"go {target}"
    yield from (f"go to {name}" for name in _names(target, scene))


def _speaking(action: Action, scene: Scene) -> Iterator[str]:
    listeners = scene.scope.listeners
    called = _names(action.target, scene)
    if action.args.get("more"):
        yield "tell me more"
    for topic in _names(action.second, scene):
        yield from (f"ask {name} about {topic}" for name in called)
        yield f"ask about {topic}"
    intent = scene.vocabulary.intents.get(action.intent or OTHER)
    is_addressed = action.target is not None and listeners != (action.target,)
    for example in intent.examples[:_MOST_EXAMPLES] if intent else ():
        if is_addressed:
            yield from (f"{name.removeprefix('the ')}, {example}" for name in called)
            yield from (f'say "{example}" to {name}' for name in called)
        yield example


def _names(noun_id: str | None, scene: Scene) -> list[str]:
    if noun_id is None:
        return []
    noun = scene.noun(noun_id)
    if noun is None:
        return [noun_id.replace("_", " ")]
    return [the(noun), *(f"the {phrase}" for phrase in noun.phrases[1:])]
