"""Compares a line with every example by where the sentence model places them."""

from typing import NamedTuple

import numpy as np

from bunker_tui.parser.speech.symmetric import Floats

_SHARES = np.array([[0.7], [0.3]], np.float32)
"""Of a likeness: the average of a line's words, and their peaks, which a long line can't dilute."""
_UNSEEN_LINES = 20
"""Added in finding the centre: what a tiny world's examples share may be their very meaning."""


class MeaningIndex(NamedTuple):
    """Plain arrays, so that it can be cached."""

    averages: Floats
    """Each example's, at unit length."""
    centre: Floats
    """What all the examples share, such as their setting. It tells no intent from another."""
    departures: Floats
    """Each example's from the centre, at unit length."""

    @classmethod
    def of(cls, embedded: Floats) -> "MeaningIndex":
        """It reuses the array that it is given, which is large."""
        averages = _unit(embedded[:, 0].copy())
        centre = embedded.sum(axis=0) / np.float32(len(embedded) + _UNSEEN_LINES)
        embedded -= centre
        return cls(averages, centre, _joined(embedded))

    # Not `@`, which wakes a pool of threads that costs more than these small sums do.
    def cosines(self, embedded: Floats) -> Floats:
        """How near a line is to each example, on one scale for every world."""
        return np.asarray(np.einsum("ed,d", self.averages, _unit(embedded[0].copy())))

    def similarities(self, embedded: Floats) -> Floats:
        """How far a line departs from the centre in the same way as each example."""
        return np.asarray(np.einsum("ed,d", self.departures, _joined(embedded - self.centre)))

    def strip(self, rows: slice) -> Floats:
        """The similarities of some examples with those up to the last of them."""
        return self.departures[rows] @ self.departures[: rows.stop].T


def _joined(views: Floats) -> Floats:
    _unit(views)
    views *= np.sqrt(_SHARES)
    return views.reshape(*views.shape[:-2], -1)


def _unit(vectors: Floats) -> Floats:
    """In place."""
    vectors /= np.sqrt(np.einsum("...d,...d", vectors, vectors))[..., None]
    return vectors
