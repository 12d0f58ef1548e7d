"""A line as words and punctuation, however it was capitalised, accented or quoted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

Words = tuple[str, ...]

QUOTE = '"'
STOPS = frozenset(".;!?\n")
MARKS = STOPS | {",", ":", QUOTE}

_TOKEN = re.compile(
    r"(?:dr|mrs?|ms|st)\.(?=\s*\w)"  # A title's full stop ends no sentence.
    r"|[^\W_](?:[^\W_]|[\u0300-\u036f]|['’`](?=[^\W_])|(?<=\d)\.(?=\d))*"
    r'|[.;!?,:"“”„«»…&\n]',
    re.IGNORECASE,
)
_MARK_FOR = dict.fromkeys("“”„«»", QUOTE) | {"…": ".", "&": "and"}


class Line:
    """Keeps each word's place, so that what was spoken can be passed on as it was typed."""

    __slots__ = ("_tokens", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = list(_TOKEN.finditer(text))
        self.words: Words = tuple([_plain(token[0]) for token in self._tokens])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where words `start` to `end`, at least one, are in the text."""
        return self._tokens[start].start(), self._tokens[end - 1].end()

    def typed(self, start: int, end: int | None = None) -> str:
        """The text from one word up to another, or to the end of the line."""
        count = len(self._tokens)
        if start >= count:
            return ""
        stop = None if end is None or end >= count else self._tokens[end].start()
        return self.text[self._tokens[start].start() : stop].strip()


def _plain(token: str) -> str:
    if token.isascii() and token.isalnum():
        return token.lower()
    if token in MARKS:
        return token
    letters = unicodedata.normalize("NFKD", token).casefold()
    return _MARK_FOR.get(token) or "".join(filter(str.isalnum, letters))


def words_of(text: str) -> Words:
    """Without punctuation."""
    return unmarked(Line(text).words)


def unmarked(words: Words) -> Words:
    return tuple([word for word in words if word not in MARKS])


def singular(word: str) -> str:
    """Crude, but the same for both forms of nearly any noun, which is all that matching needs."""
    if len(word) < 4 or word.endswith("ss"):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "xes", "sses")):
        return word[:-2]
    if word.endswith(("ie", "che")):
        return singular(word + "s")
    return word.removesuffix("s")


class Phrases(Generic[T]):
    """Phrases of one or more words, each with a value, to find at a given place in a line."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._by_first: dict[str, list[tuple[Words, T]]] = {}
        split = [(tuple(text.split()), value) for text, value in entries]
        for words, value in sorted(split, key=lambda entry: -len(entry[0])):
            if words:
                self._by_first.setdefault(words[0], []).append((words, value))

    def starting(self, word: str) -> list[tuple[Words, T]]:
        return self._by_first.get(word, [])

    def at(self, words: Words, start: int = 0) -> Iterator[tuple[int, T]]:
        """Where each phrase that starts there ends, and its value. The longest comes first."""
        for phrase, value in self.starting(words[start]) if start < len(words) else ():
            if words[start : start + len(phrase)] == phrase:
                yield start + len(phrase), value

    def longest(self, words: Words, start: int = 0) -> tuple[int, T] | None:
        if start >= len(words) or words[start] not in self._by_first:
            return None
        return next(self.at(words, start), None)

    def vocabulary(self) -> Iterator[str]:
        return (word for found in self._by_first.values() for words, _ in found for word in words)
