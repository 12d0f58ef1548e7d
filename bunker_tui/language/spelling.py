"""Slips of the fingers. "Hatxh" is one, but "patch" is just another word."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from bunker_tui.language import small_words as small
from bunker_tui.language.english import data, items
from bunker_tui.language.tokens import Words, stem, unmarked

_KEYS = {
    key: (row, at + row / 2)
    for row, keys in enumerate(items(data("spelling")["keyboard"]))
    for at, key in enumerate(keys)
}
_VOWELS = frozenset("aeiouy")
_SHORTEST = 3
_LONG = 6
"""From this length, a word is unlikely to be one letter away from another by chance."""
_VERY_LONG = 8
_MOST_SLIPS = 12
"""Searched for in one line, so that a page of noise is read as quickly as a sentence."""

Dictionary = Callable[[str], bool]


class Speller:
    """Knows the words of a world, and mends slips towards them."""

    def __init__(self, examples: Iterable[Words], certain: Iterable[str]) -> None:
        self.spoken = Counter(word for words in examples for word in words)
        self._real = {*certain, *items(data("spelling")["common"]), *small.SENTENCE_WORDS}
        # Examples have slips of their own, but seldom the same one twice.
        self._real.update(word for word, uses in self.spoken.items() if uses > 1)
        self._by_use = sorted(self._real, key=lambda word: (-self.spoken[word], word))
        self._likeliest = lru_cache(maxsize=512)(lambda word: correction(word, self._by_use))

    def is_real(self, word: str) -> bool:
        return word in self._real or not word.isalpha()

    def towards(self, words: Words, expected: Sequence[str]) -> Words:
        """With slips for expected words mended, and two that were run together parted."""
        unknown = [word for word in words if not self.is_real(word) and word not in expected]
        mends = {word: _mend(word, tuple(expected)) for word in unknown[:_MOST_SLIPS]}
        return tuple(part for word in words for part in mends.get(word, (word,)))

    def mended(self, words: Words, is_word: Dictionary | None = None) -> Words:
        """With slips mended towards any word of the world. A dictionary spares rare words."""
        is_word = is_word or self.spoken.__contains__
        unknown = [word for word in words if not (self.is_real(word) or is_word(word))]
        mends = {word: self._likeliest(word) for word in unknown[:_MOST_SLIPS]}
        return tuple(mends.get(word) or word for word in words)

    def is_language(self, words: Words, is_word: Dictionary | None = None) -> bool:
        """Whether the line has a known word other than an article, or is all slips for some."""
        telling = tuple(w for w in unmarked(words) if w not in small.ARTICLES and not w.isdigit())

        def is_known(word: str) -> bool:
            in_dictionary = is_word is not None and len(word) > _SHORTEST and is_word(word)
            return (
                word in self.spoken or in_dictionary or any(map(self.is_real, (word, stem(word))))
            )

        is_long = max(map(len, telling), default=0) > _SHORTEST
        return any(map(is_known, telling)) or (is_long and all(map(is_known, self.mended(telling))))


def correction(word: str, known: Sequence[str]) -> str | None:
    """The known word that this one is likeliest to be a slip for. Earlier ones are preferred."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=2, limit=None)
    # Swapped letters are the commonest slip, and first letters are seldom wrong.
    slips = [
        (edits, sorted(meant) != sorted(word), meant[0] != word[0], at, meant)
        for meant, edits, at in near
        if edits and _is_slip(word, meant, int(edits))
    ]
    return min(slips)[-1] if slips else None


@lru_cache(maxsize=64)
def _mend(word: str, expected: Words) -> Words:
    if meant := correction(word, expected):
        return (meant,)
    if len(word) <= _SHORTEST:
        return (word,)
    begun = ((each,) for each in expected if each.startswith(word))
    halves = ((word[:at], word[at:]) for at in range(1, len(word) - _SHORTEST))
    joined = filter(frozenset(expected).issuperset, halves)
    return next(begun, None) or next(joined, (word,))


def _is_slip(typed: str, meant: str, edits: int) -> bool:
    """Short words lie close together, so fewer kinds of difference count as a slip in them."""
    if edits > 1:
        return max(len(typed), len(meant)) >= _VERY_LONG and typed[:2] == meant[:2]
    if min(len(typed), len(meant)) < _SHORTEST - (sorted(typed) == sorted(meant)):
        return False
    if sorted(typed) == sorted(meant) or len(typed) < len(meant) or len(meant) >= _LONG:
        return True
    at = next((i for i, letter in enumerate(meant) if letter != typed[i]), len(meant))
    if len(typed) > len(meant):
        beside = typed[max(at - 1, 0) : at] + typed[at + 1 : at + 2]
        return any(_touch(typed[at], key) for key in beside)
    is_vowel_swap = len(meant) > _SHORTEST and {typed[at], meant[at]} <= _VOWELS
    is_telling = at > 0 or len(meant) > _SHORTEST
    return is_vowel_swap or (is_telling and _touch(typed[at], meant[at]))


def _touch(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
