"""A line as words and punctuation, however it was capitalised, accented or contracted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Generic, TypeVar

from bunker_tui.language.english import data, inverted, items

T = TypeVar("T")

Words = tuple[str, ...]

QUOTE = '"'
POSSESSIVE = "'s"
STOPS = frozenset(".;!?\n")
MARKS = STOPS | {",", ":", QUOTE}

_TOKEN = re.compile(
    r"\{\w+\}|(?<=\})'s\b"  # A slot in an example, and its possessive.
    r"|\b(?:dr|mrs?|ms|st)\.(?=\s*\w)"  # A title's full stop ends no sentence.
    r"|[^\W_](?:[^\W_]|[\u0300-\u036f]|['‘’`´ʼ](?=[^\W_])|(?<=\d)\.(?=\d))*"
    r'|[.;!?,:"“”„«»…&\n—–]|(?<= )-+(?= )',
    re.IGNORECASE,
)
_MARK_FOR = dict.fromkeys("“”„«»", QUOTE) | dict.fromkeys("—–-", ",") | {"…": ".", "&": "and"}
_APOSTROPHES = str.maketrans("‘’`´ʼ", "'''''")
_SHORT_FORMS = inverted(data("spelling")["short_forms"])
_SLANG = inverted(data("spelling")["slang"])


class Line:
    """Keeps each word's place, so that what was said can be passed on as it was typed."""

    __slots__ = ("_starts", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        found = [(word, at.start()) for at in _TOKEN.finditer(text) for word in _spelt_out(at[0])]
        self.words: Words = tuple([word for word, _ in found])
        self._starts = [start for _, start in found]

    def typed(self, start: int, end: int | None = None) -> str:
        """The text from one word up to another, or to the end of the line."""
        count = len(self.words)
        if start >= count:
            return ""
        stop = None if end is None or end >= count else self._starts[end]
        return self.text[self._starts[start] if start else 0 : stop].strip()


@lru_cache(maxsize=32_768)
def _spelt_out(token: str) -> Words:
    if token in MARKS or token[0] in _MARK_FOR or token[0] == "{" or token == "'s":
        return (_MARK_FOR.get(token[0], token.lower()),)
    if token[0].isdigit() and "." in token:  # Without its point it would be another number.
        return (token.casefold(),)
    letters = unicodedata.normalize("NFKD", token.translate(_APOSTROPHES)).casefold()
    word = "".join(filter(str.isalnum, letters))
    if word in _SHORT_FORMS:
        return tuple(_SHORT_FORMS[word].split())
    for ending, meant in data("spelling")["endings"].items():
        if letters.endswith(ending) and letters != ending:
            return (*_spelt_out(letters.removesuffix(ending)), meant)
    return (word,) if word else ()


def tokens_of(text: str) -> Words:
    """With punctuation."""
    return tuple(chain.from_iterable(map(_spelt_out, _TOKEN.findall(text))))


def words_of(text: str) -> Words:
    """Without punctuation."""
    return unmarked(tokens_of(text))


def unmarked(words: Words) -> Words:
    return words if MARKS.isdisjoint(words) else tuple([w for w in words if w not in MARKS])


def without_slang(words: Words) -> Words:
    if _SLANG.keys().isdisjoint(words):
        return words
    pairs = zip(words, (*words[1:], "."), strict=True)
    plain = (word if after in MARKS else _SLANG.get(word, word) for word, after in pairs)
    return tuple(part for word in plain for part in (word.split(" ")))


@lru_cache(maxsize=32_768)
def stem(word: str) -> str:
    """The same for `survive`, `survived` and `survival`."""
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer keeps state as it works, so threads can't share one.
    return str(EnglishStemmer().stemWord(word))


class Phrases(Generic[T]):
    """Phrases of one or more words, each with a value, to find at a given place in a line."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._by_first: dict[str, list[tuple[Words, T]]] = {}
        split = [(words_of(text), value) for text, value in entries]
        for words, value in sorted(split, key=lambda entry: -len(entry[0])):
            if words:
                self._by_first.setdefault(words[0], []).append((words, value))

    def at(self, words: Words, start: int = 0) -> Iterator[tuple[int, T]]:
        """Where each phrase that starts there ends, and its value. The longest comes first."""
        for phrase, value in self._by_first.get(words[start], ()) if start < len(words) else ():
            if words[start : start + len(phrase)] == phrase:
                yield start + len(phrase), value

    def longest(self, words: Words, start: int = 0) -> tuple[int, T] | None:
        if start >= len(words) or words[start] not in self._by_first:
            return None
        return next(self.at(words, start), None)

    def whole(self, words: Words) -> T | None:
        """The value of the phrase that is exactly these words."""
        found = self.longest(words)
        return found[1] if found and found[0] == len(words) else None

    def vocabulary(self) -> Iterator[str]:
        return (word for found in self._by_first.values() for words, _ in found for word in words)


def phrases(lists: dict[str, str] | str) -> Phrases[str]:
    """Those of a list, each its own value, or of a table of lists, with its key as their value."""
    if isinstance(lists, str):
        return Phrases((item, item) for item in items(lists))
    return Phrases(inverted(lists).items())
