"""Finds the intents whose examples are taken for each other's, for a world's author."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Intent
from bunker_tui.language.decision import effect
from bunker_tui.language.examples import Examples

if TYPE_CHECKING:
    from bunker_tui.language.ranker import Ranker

# A few strays are normal, and so is an unusual example that only looks like `other`.
_FEWEST = 2
_SMALLEST_SHARE = 0.4
_FAIR = 0.25
_ALL_BUT_THE_SAME = 0.7
_TRIED_IN_ALL = 2_000
_TRIED_OF_EACH = range(3, 31)


class Confusion(NamedTuple):
    intent: str
    taken_for: str
    examples: tuple[str, ...]
    """The examples of `intent` that were misread, or nearly, once they were left out."""
    share: float
    """Of those that were tried."""


def confusions(ranker: "Ranker", own: Examples, intents: Mapping[str, Intent]) -> list[Confusion]:
    """The worst first. Intents of one group may be confused freely."""
    # Answers are told apart by the conversation as much as by their examples.
    intents = {name: intent for name, intent in intents.items() if not intent.refines}
    most = min(max(_TRIED_IN_ALL // len(intents), _TRIED_OF_EACH[0]), _TRIED_OF_EACH[-1])
    found = []
    for name, intent in intents.items():
        pairs = list(zip(intent.examples, own[name], strict=False)) if name != OTHER else []
        tried = pairs[:: max(len(pairs) // most, 1)][:most]
        misread: dict[str, list[str]] = {}
        for text, words in tried:
            ranking = ranker.rank(words, intents, without=name)
            rival = next((e for e in ranking if _are_rivals(intent, intents[e.id])), None)
            is_taken = rival is not None and rival is ranking[0] and rival.score >= _FAIR
            if rival and (is_taken or rival.nearest >= _ALL_BUT_THE_SAME):
                misread.setdefault(rival.id, []).append(text)
        found += [
            Confusion(name, rival, tuple(texts), len(texts) / len(tried))
            for rival, texts in misread.items()
            if len(texts) >= max(_FEWEST, _SMALLEST_SHARE * len(tried))
        ]
    return sorted(found, key=lambda each: -each.share)


def _are_rivals(one: Intent, other: Intent) -> bool:
    # A step of an argument is bound to be like the whole of it.
    is_apart = effect(one) != effect(other) and not (one.guarded and other.guarded)
    return is_apart and other.id != OTHER
