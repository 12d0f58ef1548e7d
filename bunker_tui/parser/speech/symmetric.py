"""A table of every example against every other, of which only half needs to be held."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bunker_tui.parser.speech.exiting import stop_if_exiting

Floats = NDArray[np.float32]

_STRIP_ROWS = 128


class Symmetric:
    """Strips of a few rows, each reaching as far as its own square on the diagonal."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._widths = np.minimum((np.arange(count) // _STRIP_ROWS + 1) * _STRIP_ROWS, count)
        self._starts = np.cumsum(self._widths) - self._widths
        self._cells = np.zeros(self._widths.sum(), np.float32)

    def strips(self) -> Iterator[tuple[slice, Floats]]:
        """Each strip's rows, and its cells, which may be changed in place."""
        for first in range(0, self._count, _STRIP_ROWS):
            stop_if_exiting()
            end, start = int(self._widths[first]), self._starts[first]
            yield slice(first, end), self._cells[start:][: (end - first) * end].reshape(-1, end)

    def add(self, rows: NDArray[np.int32], columns: NDArray[np.int32], amounts: Floats) -> None:
        """The cells must come in mirrored pairs, since those that are not held are dropped."""
        held = columns < self._widths[rows]
        np.add.at(self._cells, (self._starts[rows] + columns)[held], amounts[held])

    def __matmul__(self, right: Floats) -> Floats:
        product = np.zeros_like(right)
        for rows, strip in self.strips():
            product[rows] += strip @ right[: rows.stop]
            product[: rows.start] += strip[:, : rows.start].T @ right[rows]
        return product

    def whole(self) -> Floats:
        table = np.empty((self._count, self._count), np.float32)
        for rows, strip in self.strips():
            table[rows, : rows.stop] = strip
            table[: rows.stop, rows] = strip.T
        return table
