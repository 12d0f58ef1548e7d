"""Draws a panel's blocks in the room that there is for them."""

from collections.abc import Iterable, Sequence

from rich.align import Align
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.style import Style
from rich.table import Table
from rich.text import Text

from bunker_tui.engine import panels as p
from bunker_tui.tui.drawing.chart import draw_map
from bunker_tui.tui.drawing.circle import draw_circle
from bunker_tui.tui.drawing.inks import Inks

_BAR = 10


def links_in(blocks: Iterable[p.Block]) -> list[p.Link]:
    return [link for block in blocks if isinstance(block, p.Links) for link in block.links]


def draw_block(block: p.Block, width: int, height: int, inks: Inks) -> RenderableType:
    match block:
        case p.Prose(text, is_heading):
            return Text(text, "bold" if is_heading else "")
        case p.Art(text):
            art = Text(text.strip("\n"), inks.bright, no_wrap=True, overflow="crop")
            return Align.center(art)
        case p.Links():
            return draw_links([block], inks)
        case p.Bullets(items, empty):
            rows = [(Text("·", inks.bright), Text(item)) for item in items]
            return _table(rows) if items else Text(empty, inks.dim)
        case p.Grid(columns, cells):
            heads = [[Text(column, inks.dim) for column in columns]] if columns else []
            body = [[Text(row[0], inks.bright), *map(Text, row[1:])] for row in cells if row]
            return _table([*heads, *body], gap=2 if width > 40 else 1)
        case p.Bars(bars):
            return _table([(Text(b.label), _bar(b, width, inks), Text(b.text)) for b in bars])
        case p.Map():
            return draw_map(block, width, height, inks)
        case p.Circle():
            return draw_circle(block, width, height, inks) if block.chairs else Text()


def draw_links(
    blocks: Sequence[p.Links], inks: Inks, first: int = 0, chosen: int | None = None
) -> Table:
    """Each link carries its number, counted across the blocks, for a click to find."""
    rows, number = [], first
    for label, links in blocks:
        names = []
        for link in links:
            ink = inks.bright + Style(
                underline=True, reverse=number == chosen, meta={"link": number}
            )
            names.append(Text(link.text, ink))
            number += 1
        if names:
            row = _Flow(names, Text(" · ", inks.dim))
            rows.append((Text(label, inks.dim), row) if label else (row,))
    return _table(rows)


class _Flow:
    """Items that wrap between one another, never in the middle of one."""

    def __init__(self, items: list[Text], between: Text) -> None:
        self._items, self._between = items, between

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line = Text()
        for item in self._items:
            joined = line + self._between + item if line else Text.assemble(item)
            if line and joined.cell_len > options.max_width:
                yield line
                joined = Text.assemble(item)
            line = joined
        yield line


def _table(rows: Iterable[Sequence[RenderableType]], gap: int = 1) -> Table:
    table = Table.grid(padding=(0, gap, 0, 0))
    for row in rows:
        table.add_row(*row)
    for column in table.columns:
        column.overflow = "fold"
    return table


def _bar(bar: p.Bar, width: int, inks: Inks) -> Text:
    cells = _BAR if width > 40 else _BAR // 2
    filled = round(min(max(bar.fraction, 0), 1) * cells)
    return Text.assemble(("█" * filled, inks.bright), ("░" * (cells - filled), inks.dim))
