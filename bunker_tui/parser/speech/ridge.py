"""Kernel ridge regression, solved in place of a factorisation that would treble the memory."""

import numpy as np

from bunker_tui.parser.speech.symmetric import Floats, Symmetric

_TOLERANCE = 1e-3
_MOST_STEPS = 200


def solve(kernel: Symmetric, targets: Floats, penalty: float, seen: Floats | None = None) -> Floats:
    """Conjugate gradients for `(kernel + penalty·I) x = targets`, on the rows where `seen` is 1."""
    mask = np.float32(1) if seen is None else seen[:, None]
    solution = np.zeros_like(targets)
    residual = direction = targets * mask
    error = _dots(residual, residual)
    enough = error * _TOLERANCE**2
    for _ in range(_MOST_STEPS):
        if (error <= enough).all():
            break
        image = (kernel @ direction + np.float32(penalty) * direction) * mask
        step = _ratio(error, _dots(direction, image))
        solution += step * direction
        residual = residual - step * image
        error, before = _dots(residual, residual), error
        direction = residual + _ratio(error, before) * direction
    return solution


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray((left * right).sum(axis=0))


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """Zero for a column that is already solved."""
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 1e-20)
