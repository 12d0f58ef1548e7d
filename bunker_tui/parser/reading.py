"""What a reader makes of a line."""

from typing import NamedTuple

from bunker_tui.language.reading import Reader as Reader
from bunker_tui.language.reading import Reading as Reading
from bunker_tui.language.reading import Scores


class Guess(NamedTuple):
    """What a line of speech means."""

    by: Reader
    intent: str | None
    """None when unsure, or when the line is not language at all. `other` when none fits."""
    offers: tuple[str, ...] = ()
    """Up to three intents that are safe to offer, best first: now if unsure, else after `oops`."""
    scores: Scores = ()
