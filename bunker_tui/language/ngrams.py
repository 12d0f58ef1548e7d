"""How alike sentences are in their words, pairs of words and runs of letters, by TF-IDF."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, count, pairwise

import numpy as np
from numpy.typing import NDArray

from bunker_tui.language.sentence_model import Floats
from bunker_tui.language.tokens import Words, stem, unmarked

Rows = NDArray[np.intp]

_RUNS = (3, 4)
_WORD_WEIGHT, _PAIR_WEIGHT, _RUN_WEIGHT = 1.0, 0.7, 0.4


class NgramIndex:
    """A sparse matrix of unit rows, held both by sentence and by feature."""

    def __init__(self, sentences: Sequence[Words]) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        numbered = cache(lambda word: [numbers[it] for it in _word_features(word)])
        rows = [
            list(dict.fromkeys(chain([numbers[it] for it in _pairs(words)], *map(numbered, words))))
            for words in map(unmarked, sentences)
        ]
        self._numbers = dict(numbers)
        self._count = len(rows)
        sizes = np.array([len(row) for row in rows], np.intp)
        self._starts = np.concatenate([[0], np.cumsum(sizes)])
        self._features = np.fromiter(chain.from_iterable(rows), np.int32)
        owners = np.repeat(np.arange(len(rows), dtype=np.int32), sizes)

        uses = np.bincount(self._features, minlength=len(numbers))
        self._rarest = float(np.log(len(rows) + 1) + 1)
        rarity = np.log((len(rows) + 1) / (uses + 1)) + 1
        self._worth = (rarity * [_weight(name) for name in numbers]).astype(np.float32)
        weights = self._worth[self._features]
        lengths = np.sqrt(np.bincount(owners, weights**2, len(rows))).astype(np.float32)
        self._weights = weights / lengths[owners]

        order = np.argsort(self._features, kind="stable")
        self._feature_starts = np.concatenate([[0], np.cumsum(uses)])
        self._owners, self._owned_weights = owners[order], self._weights[order]

    def similarities(self, words: Words) -> Floats:
        """The cosine of a line with each sentence."""
        features = _features(words)
        known = np.array([self._numbers[f] for f in features if f in self._numbers], np.intp)
        unknown = sum((_weight(f) * self._rarest) ** 2 for f in features if f not in self._numbers)
        worth = self._worth[known]
        length = np.sqrt((worth**2).sum() + unknown) or 1
        entries, which = _spans(self._feature_starts, known)
        products = self._owned_weights[entries] * worth[which]
        return (np.bincount(self._owners[entries], products, self._count) / length).astype("f4")

    def among(self, rows: Rows) -> Floats:
        """The cosine of each of these sentences with each other."""
        entries, which = _spans(self._starts, rows)
        features = self._features[entries]
        # A feature that only one of them has adds nothing off the diagonal.
        is_shared = np.bincount(features) > 1
        columns, kept = np.cumsum(is_shared) - 1, is_shared[features]
        dense = np.zeros((len(rows), int(is_shared.sum())), np.float32)
        dense[which[kept], columns[features[kept]]] = self._weights[entries[kept]]
        cosines = dense @ dense.T
        np.fill_diagonal(cosines, 1)
        return cosines


def _spans(starts: Rows, chosen: Rows) -> tuple[Rows, Rows]:
    """The entries of the chosen spans, end to end, and for each the place of its span."""
    sizes = starts[chosen + 1] - starts[chosen]
    which = np.repeat(np.arange(len(chosen)), sizes)
    return np.arange(len(which)) + (starts[chosen] - np.cumsum(sizes) + sizes)[which], which


def _features(words: Words) -> list[str]:
    """Each has a first character for its kind."""
    words = unmarked(words)
    return list(dict.fromkeys(chain(_pairs(words), *map(_word_features, words))))


def _pairs(words: Words) -> list[str]:
    return [f"+{one} {other}" for one, other in pairwise(["^", *map(stem, words), "$"])]


@lru_cache(maxsize=32_768)
def _word_features(word: str) -> list[str]:
    padded = "" if word[0] == "{" else f" {word} "
    runs = [f"~{padded[at : at + n]}" for n in _RUNS for at in range(len(padded) - n + 1)]
    return [f"={stem(word)}", *runs]


def _weight(feature: str) -> float:
    return {"=": _WORD_WEIGHT, "+": _PAIR_WEIGHT, "~": _RUN_WEIGHT}[feature[0]]
