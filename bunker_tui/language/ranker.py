"""Ranks candidates by how like their examples a line is.

The nearest and the mean example of each candidate make a shortlist. Kernel ridge regression on
the shortlist's examples alone then scores it, so nothing is fitted beforehand, and the cost of a
line hardly grows with the number of candidates.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from itertools import islice

import numpy as np

from bunker_tui.engine.vocabulary import Stance
from bunker_tui.language.embeddings import embedded
from bunker_tui.language.ngrams import NgramIndex, Rows
from bunker_tui.language.reading import Evidence
from bunker_tui.language.sentence_model import Floats, SentenceModel
from bunker_tui.language.stance import stance_of
from bunker_tui.language.tokens import Words

_SHORTLIST = 15
_LEAST_EACH = 6
"""The nearest examples of every shortlisted candidate that take part."""
_MOST_EXAMPLES = 120
_PENALTY = 0.15
_MEANING_SHARE = 0.7
_CURVE = 1.5
_OTHER_STANCE = 0.9
_OTHER_POLARITY = 0.85

_STANCES = list(Stance)
_IS_DENIED = np.array([stance is Stance.DENIED for stance in _STANCES])
_AGREEMENT = np.where(np.eye(len(_STANCES)), 1, _OTHER_STANCE).astype(np.float32)
"""For each two stances, how much of their likeness two sentences keep."""
_AGREEMENT[_IS_DENIED[:, None] != _IS_DENIED] *= _OTHER_POLARITY


class Ranker:
    """By words alone, or by a sentence model too. It never changes once made."""

    def __init__(self, examples: Mapping[str, Sequence[Words]]) -> None:
        self.model: SentenceModel | None = None
        self._ids = [name for name, own in examples.items() if own]
        self._numbers = {name: number for number, name in enumerate(self._ids)}
        self._sentences = [words for own in examples.values() for words in own]
        self._sizes = np.array([len(examples[name]) for name in self._ids], np.intp)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._labels = np.repeat(np.arange(len(self._ids)), self._sizes)
        self._stances = np.array([_STANCES.index(stance_of(each)) for each in self._sentences])
        self._ngrams = NgramIndex(self._sentences)
        self._vectors = np.zeros((0, 0), np.float32)

    def with_model(self, model: SentenceModel) -> "Ranker":
        """Blocks until every example is embedded."""
        ranker = copy(self)
        ranker.model = model
        ranker._vectors = embedded([_text(words) for words in self._sentences], model)
        return ranker

    def rank(
        self,
        words: Words,
        among: Collection[str] | None = None,
        bonus: Mapping[str, float] | None = None,
        without: str | None = None,
    ) -> list[Evidence]:
        """The shortlist, best first. The intent `without` does without this very example."""
        if not any(among is None or name in among for name in self._ids):
            return []
        extra = np.zeros(len(self._ids))
        for name in self._numbers.keys() & (bonus := bonus or {}):
            extra[self._numbers[name]] = bonus[name]
        stance = _STANCES.index(stance_of(words))
        meaning = self._vectors @ self.model.embed(_text(words)) if self.model else None
        wording = self._ngrams.similarities(words)
        cosines = wording if meaning is None else _mixed(meaning, wording)
        left_out = -1
        if without:
            left_out = self._sentences.index(words, self._starts[self._numbers[without]])
            cosines[left_out] = 0

        nearest = np.maximum.reduceat(cosines, self._starts)
        promise = nearest + np.add.reduceat(cosines, self._starts) / self._sizes + 2 * extra
        order = np.argsort(-promise, kind="stable")
        offered = (at for at in order if among is None or self._ids[at] in among)
        shortlist = list(islice(offered, _SHORTLIST))
        rows = np.concatenate([np.arange(self._sizes[at]) + self._starts[at] for at in shortlist])
        rows = rows[rows != left_out]
        likeness = _kernel(wording[rows], None if meaning is None else meaning[rows])
        likeness *= _AGREEMENT[stance, self._stances[rows]]
        kept = self._neighbours(rows, likeness)
        rows, likeness = rows[kept], likeness[kept]
        scores = np.bincount(self._labels[rows], self._weights(rows, likeness), len(self._ids))
        alike = np.maximum.reduceat(cosines * (self._stances == stance), self._starts)
        # Rounded, so that the last digits of one machine's arithmetic seldom decide anything.
        table = np.array([scores + extra, nearest, alike], float)[:, shortlist].round(3).T
        found = [
            Evidence(self._ids[at], *row) for at, row in zip(shortlist, table.tolist(), strict=True)
        ]
        return sorted(found, key=lambda each: -each.score)

    def _neighbours(self, rows: Rows, likeness: Floats) -> Rows:
        """Which of the rows take part: a few of each candidate, and then the nearest of any."""
        order = np.lexsort((-likeness, self._labels[rows]))
        labels = self._labels[rows][order]
        is_among_first = np.arange(len(rows)) - np.searchsorted(labels, labels) < _LEAST_EACH
        return order[np.argsort(-likeness[order] - 2 * is_among_first)[:_MOST_EXAMPLES]]

    def _weights(self, rows: Rows, likeness: Floats) -> Floats:
        """Each example's vote. A candidate's score is the sum of its examples' votes."""
        vectors = self._vectors[rows] if self.model else None
        kernel = _kernel(self._ngrams.among(rows), None if vectors is None else vectors @ vectors.T)
        kernel *= _AGREEMENT[np.ix_(self._stances[rows], self._stances[rows])]
        kernel[np.diag_indices(len(rows))] += _PENALTY
        return np.linalg.solve(kernel, likeness).astype(np.float32)


def _kernel(wording: Floats, meaning: Floats | None) -> Floats:
    """At most one. Curved, so that one close example outweighs many distant ones."""
    kernel = wording * (0.6 + 0.4 * wording)
    if meaning is None:
        return kernel
    return _mixed(np.expm1(_CURVE * meaning) / np.float32(np.expm1(_CURVE)), kernel)


def _mixed(meaning: Floats, wording: Floats) -> Floats:
    return _MEANING_SHARE * meaning + (1 - _MEANING_SHARE) * wording


def _text(words: Words) -> str:
    """For the sentence model, which reads a slot such as `{thing}` as the word in it."""
    return " ".join(word.strip("{}") for word in words).replace(" 's", "'s").rstrip(" .!?")
