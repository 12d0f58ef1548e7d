"""Finds the intents whose examples are taken for each other's, for a world's author."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Intent
from bunker_tui.parser.reading import Reader
from bunker_tui.parser.speech.decision import Evidence, decide, effect

if TYPE_CHECKING:
    from bunker_tui.parser.speech.classifier import Example

# A few strays are normal, and so is an unusual example that only looks like `other`.
_FEWEST = 2
_SMALLEST_SHARE = 0.3
_CLOSE_CALL = 0.8
"""With this share of the right intent's score, a rival would win after any small rewording."""


class Confusion(NamedTuple):
    intent: str
    taken_for: str
    examples: tuple[str, ...]
    """The examples of `intent` that were misread, or nearly, once left out of the fit."""
    share: float
    """Of all the intent's examples."""


def confusions(
    weighed: Sequence[tuple["Example", Mapping[str, Evidence]]], intents: Mapping[str, Intent]
) -> list[Confusion]:
    """The worst first. Intents of one group may be confused freely."""
    sizes = Counter(example.intent for example, _ in weighed)
    misread: dict[tuple[str, str], list[str]] = {}
    for example, evidence in weighed:
        guess = decide(Reader.WORDS, evidence, intents)
        read = guess.intent or guess.offers[0]
        if read == example.intent and guess.offers:
            rival = guess.offers[0]
            read = rival if evidence[rival].score >= _CLOSE_CALL * evidence[read].score else read
        if read != OTHER and effect(intents[read]) != effect(intents[example.intent]):
            misread.setdefault((example.intent, read), []).append(example.text)
    found = [
        Confusion(intent, read, tuple(texts), len(texts) / sizes[intent])
        for (intent, read), texts in misread.items()
        if len(texts) >= max(_FEWEST, _SMALLEST_SHARE * sizes[intent])
    ]
    return sorted(found, key=lambda each: -each.share)
