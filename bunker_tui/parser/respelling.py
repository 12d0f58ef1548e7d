"""A short line with its slips mended, towards the verbs and the nouns in view."""

from collections.abc import Iterator, Sequence

from bunker_tui.parser import cues, routines
from bunker_tui.parser.english import KINDS_OF_PLACE, KINDS_OF_THING
from bunker_tui.parser.nouns import ROOM, names
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.spelling import corrections, is_short_for
from bunker_tui.parser.words import Words

_LONGEST_LINE = 10
_MOST_SLIPS = 4
_MOST_SPELLINGS = 3
_LONGEST_FIRST_PART = 10
_SHORT_WORD = 4
_SMALL_WORDS = ("the", "to", "at", "with", "carrying", "holding")
_OPENERS = ("just", "please", "lets")
_GRAMMAR_WORDS = sorted(
    word
    for word in cues.INCIDENTAL.union(routines.WORDS, KINDS_OF_THING, KINDS_OF_PLACE)
    if len(word) >= _SHORT_WORD
)
"""Tried after the world's own words."""


def respellings(words: Words, scene: Scene) -> Iterator[Words]:
    """The likeliest few ways to read the words. There are none if every word is known."""
    if len(words) > _LONGEST_LINE:
        return
    slips = [
        at for at, word in enumerate(words) if not (word in routines.WORDS or scene.knows(word))
    ]
    if not 0 < len(slips) <= _MOST_SLIPS:
        return
    requested = (request.noun for request in scene.lexicon.vocabulary.requests)
    nouns = [*scene.scope.nouns, *scene.of_kind(ROOM), *requested]
    named = list(dict.fromkeys(word for noun in nouns for word in names(noun.phrases).words))
    verbs = scene.lexicon.first_words
    later = [*named, *_SMALL_WORDS, *verbs]
    first = [*verbs, *named, *_OPENERS]
    options = {at: _mends(words[at], later if at else first, scene) for at in slips}
    for rank in range(min(max(map(len, options.values())), _MOST_SPELLINGS)):
        mended = {at: found[min(rank, len(found) - 1)] for at, found in options.items() if found}
        yield tuple(mended.get(at, word) for at, word in enumerate(words))
    yield from _respaced(words, slips[0], later)


def _mends(word: str, known: Sequence[str], scene: Scene) -> list[str]:
    """Short words rhyme too often for "test" to be taken as "rest", or "hang" as "bang"."""
    found = corrections(word, known)
    others = [each for each in corrections(word, _GRAMMAR_WORDS) if each not in found]
    if len(word) > _SHORT_WORD:
        return found + others
    rare = scene.lexicon.rare_verbs
    found = [each for each in found if each not in rare or each[0] in word[:2]]
    return found + [
        each for each in others if sorted(each) == sorted(word) or is_short_for(word, each)
    ]


def _respaced(words: Words, at: int, known: Sequence[str]) -> Iterator[Words]:
    """With a space that was missing or misplaced put right: "goeast", "g oeast"."""
    for start, end in ((at, at + 1), (at, at + 2), (max(at - 1, 0), at + 1)):
        letters = "".join(words[start:end])
        for cut in range(1, min(len(letters) - 2, _LONGEST_FIRST_PART)):
            if letters[:cut] in known and letters[cut:] in known:
                yield (*words[:start], letters[:cut], letters[cut:], *words[end:])
                return
