"""Turns a line as typed into plain words: one case, short forms spelt out, slips mended."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.text import one_line
from bunker_tui.parser.speech.english import (
    COMMON_WORDS,
    CONTRACTIONS,
    NAME_CALLING,
    SHORT_FORMS,
    is_pronounceable,
    sound_of,
)

Words = tuple[str, ...]
"""A line's words, placeholders such as `{thing}`, and marks of punctuation."""

_APOSTROPHES = str.maketrans("‘’‛`´ʼ", "''''''")
_ACCENTS = re.compile("[\u0300-\u036f]")
_QUOTES = re.compile("['\"“”„«»]")
_TOKEN = re.compile(r"\{\w+\}|[^\W_]+(?:'[^\W_]+)*|[?.,!;:%=]")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_IN_QUOTES = re.compile('["“]([^"“”]*)["”]')
_BETWEEN_STARS = re.compile(r"\*\w[^*]* [^*]*\*|^\*\w+\*")
_ARTICLES = ("a", "an", "the")
_SHORTEST_SPEECH = 3
"""Fewer words in quotes are more likely mentioned than said."""
_SHORTEST_LONE_SLIP = 4
_MOST_SLIPS = 12
"""Searched for in one line, so that a page of noise is read as quickly as a sentence."""


def exact_key(line: str) -> str:
    """The same for lines that differ only in case, spacing, quotes or end punctuation."""
    return " ".join(_QUOTES.sub("", _folded(line)).split()).rstrip(" .!?,;:")


def words_of(line: str) -> Words:
    text = _STRETCHED.sub(r"\1\1", _folded(line[:LINE_CHARACTERS]))
    return tuple(word for token in _TOKEN.findall(text) for word in _spelt_out(token))


def spoken_part(line: str) -> str:
    """The heart of a line: what is in quotes, or not between stars, less any name-calling."""
    said = " ".join(_IN_QUOTES.findall(line))
    said = said if len(said.split()) >= _SHORTEST_SPEECH else _BETWEEN_STARS.sub(" ", line)
    civil = re.sub(NAME_CALLING, "", said, flags=re.IGNORECASE)
    return civil if len(civil.split()) > 1 else said


def _folded(line: str) -> str:
    text = one_line(line).translate(_APOSTROPHES)
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def _spelt_out(token: str) -> Words:
    if token in SHORT_FORMS:
        return SHORT_FORMS[token]
    if "'" in token:
        for ending, word in CONTRACTIONS.items():
            if token.endswith(ending):
                return (token.removesuffix(ending), word)
    return (token.replace("'", ""),)


class Speller:
    """Mends slips towards the words of a world's examples."""

    def __init__(self, examples: Iterable[Words], is_word: Callable[[str], bool] | None = None):
        counts = Counter(word for words in examples for word in words)
        counts.update(sorted(COMMON_WORDS))
        self._counts = counts
        self._is_word = is_word
        self._mend = lru_cache(maxsize=256)(self._nearest)
        self._by_use = [word for word, _ in counts.most_common() if word.isalpha()]

    def mended(self, words: Words) -> Words:
        unknown = [word for word in words if word.isalpha() and self._may_be_slip(word)]
        mends = {word: self._mend(word) for word in unknown[:_MOST_SLIPS]}
        return tuple(mends.get(word, word) for word in words)

    def is_language(self, typed: Words) -> bool:
        """Whether some word is known, and the known ones are not lost in noise."""
        typed = tuple(word for word in typed if _is_telling(word))
        spoken = self.mended(typed)
        if not any(map(self._knows, typed)):
            # Nearly any few letters are one slip away from some word.
            is_long = max(map(len, typed), default=0) >= _SHORTEST_LONE_SLIP
            return is_long and all(map(self._knows, spoken))
        known = sum(map(self._knows, spoken))
        noise = sum(not self._knows(word) and not is_pronounceable(word) for word in spoken)
        return known > 0 and known >= noise

    def _may_be_slip(self, word: str) -> bool:
        """Examples have slips too, which a dictionary can tell from their rare words."""
        if self._is_word and self._counts[word] == 1:
            return not self._is_word(word)
        return not self._knows(word)

    def _knows(self, word: str) -> bool:
        if word in self._counts or word[0] == "{":
            return True
        return self._is_word is not None and is_pronounceable(word) and self._is_word(word)

    def _nearest(self, word: str) -> str:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 8 else 2
        near = process.extract(
            word, self._by_use, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        uses = self._counts[word]
        likely = (each for each, _, _ in near if self._counts[each] > uses and _is_slip(word, each))
        # Only a reader with a dictionary can tell "rashuns" from a word that it has not met.
        alike = self._by_sound.get(sound_of(word), word) if self._is_word and not uses else word
        return next(likely, alike)

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        return {sound_of(word): word for word in reversed(self._by_use) if len(word) > 3}


def _is_telling(word: str) -> bool:
    """An article says nothing of the line that it is in, nor does one key held down."""
    is_held_key = len(word) > 1 and len(set(word)) == 1
    return (word[0].isalpha() or word[0] == "{") and word not in _ARTICLES and not is_held_key


def _is_slip(typed: str, meant: str) -> bool:
    """Short words lie close together, so fewer kinds of difference count as a slip in them."""
    if sorted(typed) == sorted(meant):
        return len(typed) > 2
    if typed[0] != meant[0] or len(typed) < 3:
        return False
    return len(typed) > 5 or len(meant) > len(typed) or set(typed) == set(meant)
