"""Builds the events that every game tells."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from bunker_tui.engine.outcome import Event, Outcome, Style

_NO_FACTS: Mapping[str, object] = MappingProxyType({})


def event(
    kind: str,
    wordings: str | Sequence[str],
    facts: Mapping[str, object] = _NO_FACTS,
    *,
    take: int = 0,
    style: Style = Style.STORY,
    speaker: str = "",
    to: Iterable[object] | None = None,
) -> Event:
    """An event in the world's own wordings, for the seats in `to` or else for everyone."""
    lines = (wordings,) if isinstance(wordings, str) else wordings
    texts = {name: str(fact) for name, fact in facts.items()}
    audience = None if to is None else tuple(map(str, to))
    return Event(kind, lines, take, texts, style, speaker, audience)


def literal(
    kind: str,
    text: str,
    *,
    style: Style = Style.STORY,
    speaker: str = "",
    to: Iterable[object] | None = None,
) -> Event:
    """Text that is already worded, such as a player's. It is never read as a speech or a fact."""
    return event(kind, "{text}", {"text": text}, style=style, speaker=speaker, to=to)


def refusal(
    reason: str, wording: str, seat: str, facts: Mapping[str, object] = _NO_FACTS
) -> Outcome:
    """The outcome of a refused action, which only its own seat is told of."""
    return Outcome([event("refused", wording, facts, style=Style.REFUSAL, to=[seat])], str(reason))


def grade(words: Sequence[str], value: int, low: int, high: int) -> str:
    """The word for a value, on a scale of equal bands from `low` to `high`."""
    band = (value - low) * len(words) // (high - low)
    return words[max(0, min(len(words) - 1, band))]
