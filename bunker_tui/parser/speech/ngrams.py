"""Compares a line with every example by the words and letters that they share (TF-IDF)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bunker_tui.parser.speech.english import NEGATIONS, stem
from bunker_tui.parser.speech.symmetric import Floats, Symmetric
from bunker_tui.parser.speech.wording import Words

Integers = NDArray[np.int64]

_SHARES = np.array([0.35, 0.25, 0.4])
"""Of a similarity: single words, pairs of words, and runs of letters."""
_NEGATED_WORDS = 4
_UNSEEN_LINES = 200
"""Added in judging rarity: in a tiny world, a word in half the examples is still telling."""


class NgramIndex(NamedTuple):
    """For each n-gram, the examples that hold it. Plain arrays, so that it can be cached."""

    grams: Integers
    """Sorted. Each is its kind and its checksum, in one number."""
    starts: Integers
    """Where each n-gram's run begins in `examples` and `weights`, and where the last ends."""
    examples: NDArray[np.int32]
    weights: Floats

    @classmethod
    def of(cls, lines: Sequence[Words]) -> "NgramIndex":
        found = [_grams(words) for words in lines]
        flat = np.concatenate(found)
        examples = np.repeat(np.arange(len(lines), dtype=np.int32), [len(row) for row in found])
        grams, which, uses = np.unique(flat, return_inverse=True, return_counts=True)
        weights = _weights(flat, uses[which], examples, len(lines))
        order = np.argsort(which, kind="stable")
        return cls(grams, np.append(0, np.cumsum(uses)), examples[order], weights[order])

    def similarities(self, words: Words, count: int) -> Floats:
        """The line's cosine with each of the `count` examples."""
        grams = _grams(words)
        at = np.searchsorted(self.grams, grams).clip(max=len(self.grams) - 1)
        uses = np.where(self.grams[at] == grams, self.starts[at + 1] - self.starts[at], 0)
        weights = _weights(grams, uses, np.zeros(len(grams), np.int32), count)
        runs = np.repeat(self.starts[at] - (np.cumsum(uses) - uses), uses) + np.arange(uses.sum())
        shared = self.weights[runs] * np.repeat(weights, uses)
        return np.bincount(self.examples[runs], shared, count).astype(np.float32)

    def all_similarities(self, count: int) -> Symmetric:
        """Every example's cosine with every other."""
        table = Symmetric(count)
        uses = np.diff(self.starts)
        # Adding up pairs is quickest for rare n-grams, and multiplying matrices for common ones.
        common = uses > max(count // 50, 1)
        for size in np.unique(uses[~common]):
            runs = self.starts[:-1][uses == size, None] + np.arange(size)
            rows, weights = self.examples[runs], self.weights[runs]
            shared = weights[:, :, None] * weights[:, None, :]
            table.add(rows[:, :, None], rows[:, None, :], shared)
        dense = np.zeros((int(common.sum()), count), np.float32)
        for row, gram in zip(dense, np.flatnonzero(common), strict=True):
            run = slice(self.starts[gram], self.starts[gram + 1])
            row[self.examples[run]] = self.weights[run]
        for block, strip in table.strips():
            strip += dense[:, block].T @ dense[:, : block.stop]
        return table


def _weights(grams: Integers, uses: Integers, lines: NDArray[np.int32], count: int) -> Floats:
    """Rarer n-grams weigh more, and each kind in each line has its share of a unit length."""
    rarity = np.log((_UNSEEN_LINES + count) / (1 + uses)) + 1
    kinds = grams >> 32
    parts = lines * len(_SHARES) + kinds
    weights = rarity * np.sqrt(_SHARES[kinds] / np.bincount(parts, rarity**2)[parts])
    return np.asarray(weights, np.float32)


def _grams(line: Words) -> Integers:
    words = [word for word in line if len(word) > 1 or word.isalnum()]
    stems = [_stem(word) for word in words]
    found = {_gram(0, text) for text in (*stems, *_negated(line))}
    found.update(_gram(1, f"{one} {two}") for one, two in pairwise(["^", *stems, "$"]))
    for word in words:
        found.update(_letter_runs(word))
    return np.array(sorted(found), np.int64)


def _negated(line: Words) -> Iterator[str]:
    """`not give`, `not up`: a denial shares every other n-gram with the thing that it denies."""
    reach = 0
    for word in line:
        if word in NEGATIONS:
            reach = _NEGATED_WORDS
        elif not word[-1].isalnum():
            reach = 0
        elif reach:
            reach -= 1
            yield f"not {_stem(word)}"


_stem = lru_cache(maxsize=8192)(stem)


@lru_cache(maxsize=4096)
def _letter_runs(word: str) -> tuple[int, ...]:
    if word.startswith("{"):
        return (_gram(2, word),)
    padded = f" {word} "
    runs = (padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1))
    return tuple(_gram(2, run) for run in runs)


def _gram(kind: int, text: str) -> int:
    return kind << 32 | crc32(text.encode())
