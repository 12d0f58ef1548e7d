"""Draws seats round a table, or down a list where a table won't fit."""

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from bunker_tui.engine.panels import Chair, Circle
from bunker_tui.tui.drawing.canvas import Canvas
from bunker_tui.tui.drawing.inks import Inks


def draw_circle(circle: Circle, width: int, height: int, inks: Inks) -> Text:
    """Clockwise from the top. Each chair takes two rows: its name, then its note."""
    first, *rest = circle.chairs
    pairs = len(rest) // 2
    rows = 2 * (1 + pairs + len(rest) % 2)
    widest = max(cell_len(text) for chair in circle.chairs for text in (_name(chair), chair.note))
    if rows > height - 4 or 2 * widest + 2 > width:
        return _listed(circle, inks)
    canvas = Canvas(width, rows)

    def seat(chair: Chair, x: int, row: int) -> None:
        lines = ((_name(chair), _ink(chair, inks)), (chair.note, inks.dim))
        for line, (text, ink) in enumerate(lines):
            canvas.write(x - cell_len(text) // 2, 2 * row + line, text, ink)

    middle = width // 2
    seat(first, middle, 0)
    for row in range(pairs):
        bulge = 1 if 0 < row < pairs - 1 or pairs < 3 else 0.75
        out = max(round((middle - widest // 2 - 1) * bulge), widest // 2 + 1)
        seat(rest[row], middle + out, row + 1)
        seat(rest[-1 - row], middle - out, row + 1)
    if len(rest) % 2:
        seat(rest[pairs], middle, pairs + 1)
    return canvas.text()


def _listed(circle: Circle, inks: Inks) -> Text:
    column = max(cell_len(_name(chair)) for chair in circle.chairs) + 1
    lines = []
    for chair in circle.chairs:
        gap = " " * (column - cell_len(_name(chair)))
        lines.append(Text.assemble((_name(chair), _ink(chair, inks)), gap, (chair.note, inks.dim)))
    return Text("\n").join(lines)


def _name(chair: Chair) -> str:
    return f"[{chair.name}]" if chair.own else chair.name


def _ink(chair: Chair, inks: Inks) -> Style:
    return inks.dim if chair.faded else inks.bright + Style(bold=True) if chair.own else Style()
