"""Which nouns some words name, and where in a line the names are."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bunker_tui.engine.vocabulary import Noun
from bunker_tui.language import small_words as small
from bunker_tui.language.tokens import MARKS, Words, stem, words_of

CHARACTER, ROOM, THING = "character", "room", "thing"
_LONGEST_NAME = 5
_LONGEST_UNKNOWN_NAME = 4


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


class Mention(NamedTuple):
    """A name in a line, from one word up to another."""

    start: int
    end: int
    nouns: tuple[Noun, ...]


class Names(NamedTuple):
    """A noun's phrases, made ready for matching."""

    spelt: frozenset[Words]
    keys: frozenset[str]
    stems: frozenset[str]
    heads: frozenset[str]
    words: Words


@lru_cache(maxsize=8192)
def names(phrases: tuple[str, ...]) -> Names:
    split = [words for phrase in phrases if (words := words_of(phrase))]
    stemmed = [stems(words) or words for words in split]
    return Names(
        spelt=frozenset(split),
        keys=frozenset(map(key_of, split)),
        stems=frozenset(word for words in stemmed for word in words),
        heads=frozenset(w[w.index("of") - 1] if "of" in w[1:] else w[-1] for w in stemmed),
        words=tuple(dict.fromkeys(word for words in split for word in words)),
    )


@lru_cache(maxsize=1024)
def stems(words: Words) -> Words:
    """Without articles, and in one form for singular and plural. "Reading" is not "read"."""
    named = (word for word in words if word not in small.ARTICLES)
    return tuple(w.rstrip("s") if w.endswith(("ing", "ings", "ed")) else stem(w) for w in named)


def key_of(words: Words) -> str:
    """The same for "the cryo pods" and "cryopod"."""
    return "".join(stems(words))


def best_match(words: Words, nouns: Sequence[Noun]) -> Match | None:
    """The nouns that account for every one of the words."""
    bare = words[1:] if words[1:] and words[0] in small.ARTICLES else words
    # Most commands name a thing just as the world does, and that is quick to see.
    typed = " ".join(bare)
    if named := [noun for noun in nouns if typed in noun.phrases]:
        return Match(tuple(named), Fit.VERBATIM)
    wanted = stems(words)
    key = "".join(wanted)
    if not wanted:
        return None
    fits = [(_fit(bare, wanted, key, names(noun.phrases)), noun) for noun in nouns]
    if best := max((fit for fit, _ in fits if fit), default=None):
        return Match(tuple(noun for fit, noun in fits if fit == best), best)
    return _by_kind(bare, nouns)


def mentions(words: Words, nouns: Sequence[Noun], least: Fit = Fit.HEAD) -> Iterator[Mention]:
    """From left to right, the longest name winning."""
    in_line = {*stems(words), *(key_of(words[at : at + 2]) for at in range(len(words)))}
    nouns = [
        noun
        for noun in nouns
        if not (known := names(noun.phrases)).stems.isdisjoint(in_line) or known.keys & in_line
    ]
    start = 0
    while nouns and start < len(words):
        found = _mention_at(words, start, nouns, least)
        if found:
            yield found
        start = found.end if found else start + 1


def could_be_name(words: Words) -> bool:
    """Whether these might name something, known or not, rather than go on with a sentence."""
    content = [word for word in words if word not in small.ARTICLES and word != "of"]
    is_one_phrase = all(w not in small.ARTICLES for w in words[2:] if w != "'s") or "of" in words
    is_short = 0 < len(content) <= _LONGEST_UNKNOWN_NAME
    return is_short and is_one_phrase and small.SENTENCE_WORDS.isdisjoint(content)


def the(noun: Noun) -> str:
    is_proper = noun.kind != ROOM and noun.name[:1].isupper()
    return noun.name if is_proper or noun.name.lower().startswith("the ") else f"the {noun.name}"


def _fit(bare: Words, wanted: Words, key: str, known: Names) -> Fit | None:
    if key in known.keys:
        return Fit.VERBATIM if bare in known.spelt else Fit.EXACT
    if not known.stems.issuperset(wanted) or small.SENTENCE_WORDS.issuperset(bare):
        return None
    return Fit.PART if known.heads.isdisjoint(wanted) else Fit.HEAD


def _by_kind(words: Words, nouns: Sequence[Noun]) -> Match | None:
    """Some of a noun's own words, and then a word for what sort of thing or place it is."""
    kinds = {THING: small.KINDS_OF_THING, ROOM: small.KINDS_OF_PLACE}
    sort = words[-1].removesuffix("s")
    fitting = [noun for noun in nouns if sort in kinds.get(noun.kind, ())] if words[1:] else []
    match = best_match(words[:-1], fitting) if fitting else None
    return match and Match(match.nouns, Fit.HEAD)


def _mention_at(words: Words, start: int, nouns: Sequence[Noun], least: Fit) -> Mention | None:
    for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
        name = words[start:end]
        if name[-1] in small.ARTICLES or not MARKS.isdisjoint(name):
            continue
        # A small word belongs to a name only where the world spells it so.
        is_edged = name[0] in small.ARTICLES or {name[0], name[-1]} & small.SENTENCE_WORDS
        if is_edged:
            spelt = tuple(noun for noun in nouns if name in names(noun.phrases).spelt)
            is_small = small.SENTENCE_WORDS.issuperset(name)
            if named := tuple(n for n in spelt if not is_small or n.kind not in (THING, ROOM)):
                return Mention(start, end, named)
        elif (match := best_match(name, nouns)) and match.fit >= least:
            return Mention(start, end, match.nouns)
    return None
