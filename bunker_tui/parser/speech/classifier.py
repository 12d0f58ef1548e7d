"""Scores a line against each intent, by how like their examples it is."""

import math
from collections.abc import Mapping, Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bunker_tui.engine.vocabulary import Intent
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.parser.speech.cache import Arrays, cached
from bunker_tui.parser.speech.decision import Evidence
from bunker_tui.parser.speech.forms import agreement, form_of
from bunker_tui.parser.speech.meanings import MeaningIndex
from bunker_tui.parser.speech.ngrams import NgramIndex
from bunker_tui.parser.speech.ridge import solve
from bunker_tui.parser.speech.symmetric import Floats, Symmetric
from bunker_tui.parser.speech.wording import Speller, Words, spoken_part, words_of

if TYPE_CHECKING:
    from bunker_tui.parser.speech.sentence_model import SentenceModel

MOST_EXAMPLES = 4_000
"""A fit holds half a table of every example against every other: 33 MB at this size."""

_METHOD = 8
"""Part of the cache's key. Raise it with any change to n-grams, kernel or fitting."""
_PENALTY = 0.15
_MEANING_SHARE = 0.7
_MEANING_CURVE = 1.5
_AMPLE_EXAMPLES = 80
_FOLDS = 5


class Example(NamedTuple):
    intent: str
    text: str
    words: Words


class Classifier:
    """By n-grams alone, or by a sentence model too. It never changes once made."""

    def __init__(self, intents: Mapping[str, Intent], model: "SentenceModel | None" = None) -> None:
        self.model = model
        self._examples = _chosen(intents)
        self._intents = list(dict.fromkeys(example.intent for example in self._examples))
        self._labels = np.array([self._intents.index(each.intent) for each in self._examples])
        lines = [example.words for example in self._examples]
        self._speller = Speller(lines, model.has_word if model else None)
        self._forms = np.array([form_of(words) for words in lines], np.uint8)
        if lines:
            source = [_METHOD, model and model.checksum, lines, self._labels.tolist()]
            self._scale = _scale(np.bincount(self._labels).tolist())
            self._fit = cached(source, self._fitted)
            self._index = NgramIndex(*(self._fit[name] for name in NgramIndex._fields))
            if model:
                self._meanings = MeaningIndex(*(self._fit[name] for name in MeaningIndex._fields))

    def weigh(self, line: str) -> dict[str, Evidence] | None:
        """The evidence for each intent that has examples, or None if the line is not language."""
        typed = words_of(line)
        if not self._speller.is_language(typed):
            return None
        words = self._speller.mended(typed)
        if not self._examples:
            return {}
        embedded = self.model.embed([words])[0] if self.model else None
        meaning = None if embedded is None else self._meanings.similarities(embedded)
        scores, cosines = self._scores(words, meaning)
        # What is said counts for more than the play-acting or the abuse around it. Only its
        # n-grams are weighed again, since a second run of the model would overrun a frame.
        part = spoken_part(line[:LINE_CHARACTERS])
        said = words if part == line else self._speller.mended(words_of(part))
        if said != words and self._speller.is_language(said):
            aloud, near = self._scores(said, meaning)
            scores, cosines = (scores + aloud) / np.float32(2), np.maximum(cosines, near)
        if embedded is not None:
            cosines = self._meanings.cosines(embedded)
        return self._evidence(scores, cosines)

    def _scores(self, words: Words, meaning: Floats | None) -> tuple[Floats, Floats]:
        """For each intent, and the cosine of its n-grams with each example's."""
        likeness = self._index.similarities(words, len(self._examples))
        kernel = _kernel(likeness, meaning) * agreement(form_of(words), self._forms)
        return np.einsum("e,ei", kernel, self._fit["coefficients"]), likeness

    def cross_validated(self) -> list[tuple[Example, dict[str, Evidence]]]:
        """Each example, weighed by n-grams in a fit that had not seen it."""
        if not self._examples:
            return []
        kernel = self._index.all_similarities(len(self._examples))
        likeness = kernel.whole()
        self._make_kernel(kernel, None)
        folds = np.arange(len(likeness)) % _FOLDS
        weighed = {}
        for fold in range(_FOLDS):
            seen = (folds != fold).astype(np.float32)
            scores = kernel @ solve(kernel, self._targets(), _PENALTY, seen)
            for row in np.flatnonzero(folds == fold).tolist():
                weighed[row] = self._evidence(scores[row], likeness[row] * seen)
        return [(example, weighed[row]) for row, example in enumerate(self._examples)]

    def _evidence(self, scores: Floats, cosines: Floats) -> dict[str, Evidence]:
        nearest = np.maximum.reduceat(cosines, np.searchsorted(self._labels, range(len(scores))))
        # Rounded, so that the last digits of one machine's arithmetic seldom decide anything.
        return {
            intent: Evidence(round(score / self._scale, 3), round(near, 3))
            for intent, score, near in zip(
                self._intents, scores.tolist(), nearest.tolist(), strict=True
            )
        }

    def _fitted(self) -> Arrays:
        lines = [example.words for example in self._examples]
        index = NgramIndex.of(lines)
        fit: Arrays = index._asdict()
        # Before the meanings, which can then reuse the memory that this works in.
        kernel = index.all_similarities(len(self._examples))
        meanings = MeaningIndex.of(self.model.embed(lines)) if self.model else None
        fit |= meanings._asdict() if meanings else {}
        self._make_kernel(kernel, meanings)
        return fit | {"coefficients": solve(kernel, self._targets(), _PENALTY)}

    def _make_kernel(self, likeness: Symmetric, meanings: MeaningIndex | None) -> None:
        """In place, since the table is large."""
        for rows, strip in likeness.strips():
            strip[:] = _kernel(strip, meanings.strip(rows) if meanings else None)
            strip *= agreement(self._forms[rows, None], self._forms[: rows.stop])

    def _targets(self) -> Floats:
        return np.asarray(np.eye(len(self._intents))[self._labels], np.float32)


def _kernel(likeness: Floats, meaning: Floats | None) -> Floats:
    """At most one. Curved, so that one close example outweighs many distant ones."""
    kernel = likeness * (0.6 + 0.4 * likeness)
    if meaning is not None:
        curved = np.expm1(_MEANING_CURVE * meaning) / math.expm1(_MEANING_CURVE)
        kernel = _MEANING_SHARE * curved + (1 - _MEANING_SHARE) * kernel
    return np.asarray(kernel, np.float32)


def _scale(sizes: Sequence[int]) -> float:
    """With few examples every line is far from them all, and scores shrink about this much."""
    return math.pow(min(median(sizes) / _AMPLE_EXAMPLES, 1), 0.3)


def _chosen(intents: Mapping[str, Intent]) -> list[Example]:
    """The examples in order of intent. Past the limit, the longest lists are thinned evenly."""
    lists = {name: intents[name].examples for name in sorted(intents)}
    room = _room_for_each([len(texts) for texts in lists.values()])
    examples = (
        Example(name, text, words_of(text))
        for name, texts in lists.items()
        for text in _thinned(texts, room)
    )
    return [example for example in examples if example.words]


def _room_for_each(sizes: Sequence[int]) -> int:
    left = MOST_EXAMPLES
    for done, size in enumerate(sorted(sizes)):
        if size > (share := left // (len(sizes) - done)):
            return max(share, 1)
        left -= size
    return MOST_EXAMPLES


def _thinned(texts: Sequence[str], room: int) -> Sequence[str]:
    return texts if len(texts) <= room else [texts[at * len(texts) // room] for at in range(room)]
