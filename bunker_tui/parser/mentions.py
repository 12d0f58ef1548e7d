"""The things and rooms that a sentence names, wherever in it they are."""

from collections.abc import Iterator
from typing import NamedTuple

from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser.english import ARTICLES, SENTENCE_WORDS, TOWARD
from bunker_tui.parser.lexicon import topic_key
from bunker_tui.parser.nouns import ROOM, Fit, best_match
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Words

_LONGEST_NAME = 4
_SMALL = (SENTENCE_WORDS | ARTICLES) - {"myself"}


class Named(NamedTuple):
    start: int
    end: int
    noun: Noun


def named_in(words: Words, scene: Scene) -> Iterator[Named]:
    """From left to right, the longest name winning. A name that fits two things is passed over."""
    # "The door" is the one that must be asked for, even beside a hatch door.
    requested = [request.noun for request in scene.lexicon.vocabulary.requests]
    nouns = [*scene.scope.nouns, *scene.of_kind(ROOM), *requested]
    nouns = list({noun.id: noun for noun in nouns}.values())
    at = 0
    while at < len(words):
        found = None if words[at] in ARTICLES else _name_at(words, at, nouns)
        if found and _is_of_another(words, found, scene):
            found = None
        if found:
            yield found
        at = found.end if found else at + 1


def is_topic(words: Words, named: Named, scene: Scene) -> bool:
    return topic_key(" ".join(words[named.start : named.end])) in scene.lexicon.topics


def _is_of_another(words: Words, named: Named, scene: Scene) -> bool:
    """Whether the word before makes it the name of something that isn't here."""
    longer = words[max(named.start - 1, 0) : named.end]
    is_name = topic_key(" ".join(longer)) in scene.lexicon.noun_keys
    return is_name and best_match(longer, [named.noun]) is None


def _name_at(words: Words, start: int, nouns: list[Noun]) -> Named | None:
    for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
        name = words[start:end]
        # "Control" is a room only where someone is bound for it.
        is_goal = not TOWARD.isdisjoint(words[max(start - 2, 0) : start])
        if (name[-1] in _SMALL and not is_goal) or name in ((ROOM,), ("one",)):
            continue
        match = best_match(name, nouns)
        is_room = is_goal and match is not None and match.nouns[0].kind == ROOM
        if name[-1] in _SMALL and not is_room:
            continue
        least = Fit.EXACT if name[0] in _SMALL and not is_room else Fit.HEAD
        if match and match.fit >= least and len(match.nouns) == 1:
            return Named(start, end, match.nouns[0])
    return None
