"""Output for commands that print and exit."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from bunker_tui.engine.panels import Bar, Bars, Block, Grid, Panel
from bunker_tui.files.text import clean
from bunker_tui.narrator.plain import panels_text

_BAR_COLUMNS = 30


def warn(text: str) -> None:
    with suppress(OSError):  # A log on a full disk, or a closed terminal, stops no game.
        print(clean(text), file=sys.stderr, flush=True)


def print_panels(panels: Iterable[Panel]) -> None:
    print(panels_text(Panel(it.title, tuple(map(_drawn, it.blocks))) for it in panels))


def _drawn(block: Block) -> Block:
    if isinstance(block, Bars):
        return Grid((), tuple((bar.label, _bar(bar), bar.text) for bar in block.bars))
    return block


def _bar(bar: Bar) -> str:
    """Solid up to the value's interval, and shaded across it."""
    solid, shaded, empty = "█▒·" if sys.stdout.encoding.lower() == "utf-8" else "#=."
    low, high = bar.interval or (bar.fraction, bar.fraction)
    start, end = (round(min(max(edge, 0), 1) * _BAR_COLUMNS) for edge in (low, high))
    return (solid * start + shaded * (end - start)).ljust(_BAR_COLUMNS, empty)
