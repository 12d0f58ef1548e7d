"""The parts of a summary of many games."""

from collections.abc import Mapping
from math import sqrt

from bunker_tui.engine.panels import Bar, Bars, Prose
from bunker_tui.files.text import counted

_Z = 1.96


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. It stays sound for small runs and rare results."""
    if not total:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    spread = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def share(label: str, count: int, total: int) -> Bar:
    """A bar for `count` out of `total`, with its interval."""
    fraction, (low, high) = count / max(total, 1), wilson_interval(count, total)
    return Bar(label, fraction, f"{fraction:.1%} ({low:.1%} to {high:.1%})", (low, high))


def caption(games: int) -> Prose:
    """What goes above the first shares of a summary."""
    return Prose(f"{counted(games, 'game')}, with 95% confidence intervals.")


def means(values: Mapping[str, float]) -> Bars:
    """A bar for each label. A full bar is 1, or the largest value if that is more."""
    most = max([1, *values.values()])
    return Bars(tuple(Bar(label, value / most, f"{value:.2f}") for label, value in values.items()))
