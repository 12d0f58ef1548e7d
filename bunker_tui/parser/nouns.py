"""Which nouns some words name."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser.english import ARTICLES, KINDS_OF_PLACE, KINDS_OF_THING, SENTENCE_WORDS
from bunker_tui.parser.words import Words, singular, words_of

CHARACTER = "character"
ROOM = "room"
_LONGEST_NAME = 4


class Fit(IntEnum):
    """How well words name the "brass door key"."""

    GUESSED = 1
    """"Old key": some of them mean nothing."""
    PART = 2
    """"Brass"."""
    HEAD = 3
    """"Brass key"."""
    EXACT = 4
    """"Brass door keys"."""
    VERBATIM = 5


class Match(NamedTuple):
    nouns: tuple[Noun, ...]
    """Those that fit equally well. At least one."""
    fit: Fit


class Names(NamedTuple):
    """A noun's phrases, made ready for matching."""

    whole: frozenset[str]
    """Each phrase without its spaces, so that "cryopod" is "cryo pod"."""
    spelt: frozenset[Words]
    stems: frozenset[str]
    heads: frozenset[str]
    words: Words
    """As they are spelt."""


@lru_cache(maxsize=8192)
def names(phrases: tuple[str, ...]) -> Names:
    split = [words for phrase in phrases if (words := words_of(phrase))]
    stemmed = [stems(words) or words for words in split]
    return Names(
        whole=frozenset("".join(words) for words in stemmed),
        spelt=frozenset(split),
        stems=frozenset(word for words in stemmed for word in words),
        heads=frozenset(_head(words) for words in stemmed),
        words=tuple(dict.fromkeys(word for words in split for word in words)),
    )


def stems(words: Words) -> Words:
    return tuple([singular(word) for word in words if word not in ARTICLES])


def _head(words: Words) -> str:
    return words[words.index("of") - 1] if "of" in words[1:] else words[-1]


def best_match(words: Words, nouns: Sequence[Noun]) -> Match | None:
    """The nouns that account for every one of the words."""
    # Most commands name a thing just as the world does, and that is quick to see.
    typed = " ".join(words[1:] if words[:1] == ("the",) else words)
    if named := [noun for noun in nouns if typed in noun.phrases]:
        return Match(tuple(named), Fit.VERBATIM)
    wanted = stems(words)
    if not wanted:
        return None
    whole, best = "".join(wanted), Fit.PART
    bare = words[1:] if words[0] in ARTICLES else words
    found: list[Noun] = []
    for noun in nouns:
        known = names(noun.phrases)
        if whole in known.whole:
            fit = Fit.EXACT if known.spelt.isdisjoint((words, bare)) else Fit.VERBATIM
        elif not known.stems.issuperset(wanted) or SENTENCE_WORDS.issuperset(wanted):
            continue
        else:
            fit = Fit.PART if known.heads.isdisjoint(wanted) else Fit.HEAD
        if fit > best:
            best, found = fit, []
        if fit == best:
            found.append(noun)
    return Match(tuple(found), best) if found else _by_kind(wanted, nouns)


def _by_kind(wanted: Words, nouns: Sequence[Noun]) -> Match | None:
    """Some of a noun's own words, and then a word for what sort of thing or place it is."""
    kind = wanted[-1]
    if len(wanted) < 2 or not (kind in KINDS_OF_THING or kind in KINDS_OF_PLACE):
        return None
    fitting = [
        noun
        for noun in nouns
        if noun.kind != CHARACTER
        and kind in (KINDS_OF_PLACE if noun.kind == ROOM else KINDS_OF_THING)
    ]
    match = best_match(wanted[:-1], fitting)
    return match and Match(match.nouns, Fit.HEAD)


def could_be_name(words: Words) -> bool:
    """Whether these might name something, known or not, rather than go on with a sentence."""
    content = [word for word in words if word not in ARTICLES and word != "of"]
    return 0 < len(content) <= _LONGEST_NAME and SENTENCE_WORDS.isdisjoint(content)


def the(noun: Noun) -> str:
    is_proper = noun.kind != ROOM and noun.name[:1].isupper()
    return noun.name if is_proper or noun.name.lower().startswith("the ") else f"the {noun.name}"
