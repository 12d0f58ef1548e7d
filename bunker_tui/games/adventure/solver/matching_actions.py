"""Every action that a trigger matches, as far as some rule could tell one from another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.games.adventure.action_args import ACTOR, TEXT, exact
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rulebook import Rulebook, triggers_of, verbs_of
from bunker_tui.games.adventure.schema import Trigger
from bunker_tui.games.adventure.state import NOTHING, PLAYER


def matching_actions(queries: WorldQueries, book: Rulebook, trigger: Trigger) -> Iterator[Action]:
    for verb in verbs_of(trigger) or queries.verbs:
        if verb == SAY and not trigger.actor:
            actions = _saying(queries, book, trigger)
        elif trigger.intent or verb == SAY or (trigger.text and not queries.verbs[verb].text):
            continue
        elif verb == GO:
            actions = _going(queries, trigger)
        else:
            actions = _doing(queries, book, verb, trigger)
        for action in actions:
            for actor in trigger.actor:
                yield replace(action, args={**action.args, ACTOR: actor})
            if not trigger.actor:
                yield action


def _going(queries: WorldQueries, trigger: Trigger) -> Iterator[Action]:
    """A rule for a room is met by walking, but for a refusal, which may come from anywhere."""
    for target in trigger.target or DIRECTIONS:
        if target in DIRECTIONS or target in queries.rooms:
            yield Action(GO, target)


def _saying(queries: WorldQueries, book: Rulebook, trigger: Trigger) -> Iterator[Action]:
    listeners = [n for n in trigger.target or queries.characters if n in queries.characters]
    for name in () if trigger.text else listeners:
        for intent in trigger.intent or sorted(book.answers[name]):
            seconds = _seconds(queries, book, Action(SAY, name, intent), trigger, needed=False)
            # "Ask about the thing" is speech of no other intent.
            yield from (Action(SAY, name, intent, s) for s in seconds if not s or intent == OTHER)
    if OTHER in (trigger.intent or [OTHER]):
        to_nobody = [None] if NOTHING in (trigger.target or [NOTHING]) else []
        for listener in (*to_nobody, *listeners):
            for text in trigger.text or book.passwords:
                yield Action(SAY, listener, OTHER, args={TEXT: exact(text)})


def _doing(queries: WorldQueries, book: Rulebook, name: str, trigger: Trigger) -> Iterator[Action]:
    verb = queries.verbs[name]
    objects = [*queries.objects, *[PLAYER] * (name == "examine")]
    for target in _filled(trigger.target or (NOTHING, *objects), verb.target):
        if target and target != PLAYER and target not in queries.objects:
            continue
        action = Action(name, target)
        for text in _texts(book, action, trigger) if verb.text else ():
            yield replace(action, args={TEXT: text})
        # "With the rope" may follow any target, whether or not the verb asks for it.
        needed = verb.second == "needed" and not (trigger.actor and name == "give")
        slot = "none" if not target else "needed" if needed else "optional"
        seconds = _seconds(queries, book, action, trigger, needed=slot == "needed")
        for second in () if trigger.text else _filled(seconds, slot):
            yield replace(action, second=second)


def _texts(book: Rulebook, action: Action, trigger: Trigger) -> list[str]:
    """The trigger's own, or else those that some rule names and one that none does."""
    if trigger.text:
        return list(map(exact, trigger.text))
    triggers = triggers_of(book.rules[number] for number in book.candidates(action))
    named = list(dict.fromkeys(exact(text) for on in triggers for text in on.text))
    return [next(str(n) for n in range(len(named) + 1) if str(n) not in named), *named]


def _seconds(
    queries: WorldQueries, book: Rulebook, action: Action, trigger: Trigger, needed: bool
) -> list[str | None]:
    """Where a second object is optional, only those that some rule tells apart."""
    names: Sequence[str] = trigger.second
    if not names:
        rules = (book.rules[number] for number in book.candidates(action))
        named = [name for on in triggers_of(rules) for name in on.second]
        names = [NOTHING, *(queries.objects if needed or NOTHING in named else named)]
    return [None if name == NOTHING else name for name in dict.fromkeys(names)]


def _filled(names: Iterable[str | None], slot: str) -> list[str | None]:
    """The names that a verb's slot allows, with None for leaving it empty."""
    found = [None if name == NOTHING else name for name in names]
    return [name for name in found if slot != ("needed" if name is None else "none")]
