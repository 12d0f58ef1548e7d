"""Whether a line asks, and whether it denies. Its words and its meaning barely show either."""

import numpy as np
from numpy.typing import NDArray

from bunker_tui.parser.speech.english import NEGATIONS, QUESTION_OPENERS
from bunker_tui.parser.speech.symmetric import Floats
from bunker_tui.parser.speech.wording import Words

Forms = NDArray[np.uint8]

_OPENING_WORDS = 6
"""A later "not" is more often part of a reason than a denial of the whole line."""
_AGREEMENT = np.array([1, 0.82, 0.82, 0.82**2], np.float32)
"""What is left of a likeness, by which of the two differ."""


def form_of(words: Words) -> int:
    first, second, *_ = (*words, "", "")
    asks = "?" in words or (first in QUESTION_OPENERS and second != "not")
    return asks + 2 * (not NEGATIONS.isdisjoint(words[:_OPENING_WORDS]))


def agreement(some: Forms | int, others: Forms) -> Floats:
    return np.asarray(_AGREEMENT[some ^ others])
