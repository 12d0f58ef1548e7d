"""The things and rooms that a sentence names, wherever in it they are."""

from collections.abc import Iterator
from typing import NamedTuple

from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser.english import ARTICLES, SENTENCE_WORDS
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
        if found:
            yield found
        at = found.end if found else at + 1


def is_topic(words: Words, named: Named, scene: Scene) -> bool:
    return topic_key(" ".join(words[named.start : named.end])) in scene.lexicon.topics


def _name_at(words: Words, start: int, nouns: list[Noun]) -> Named | None:
    for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
        name = words[start:end]
        if name[-1] in _SMALL or name in ((ROOM,), ("one",)):
            continue
        match = best_match(name, nouns)
        least = Fit.EXACT if name[0] in _SMALL else Fit.HEAD
        if match and match.fit >= least and len(match.nouns) == 1:
            return Named(start, end, match.nouns[0])
    return None
