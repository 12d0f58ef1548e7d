"""Draws seats round a table, on one line each where there is no room for two."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from bunker_tui.engine.panels import Chair, Circle
from bunker_tui.tui.drawing.canvas import Canvas
from bunker_tui.tui.drawing.inks import Inks

_GAP = 2
_ROWS_ABOVE = 1
"""The line that a panel has over its circle."""
_SHORTEST = 6


def draw_circle(circle: Circle, width: int, height: int, inks: Inks) -> Text:
    """Clockwise from the top, over a key to the marks."""
    chairs = circle.chairs
    rows: list[Sequence[Chair]] = [(chairs[0],)]
    rows += [(chairs[-at], chairs[at]) for at in range(1, (len(chairs) + 1) // 2)]
    rows += [(chairs[len(chairs) // 2],)] if len(chairs) % 2 == 0 else []
    key = _key(chairs, width, inks)
    widest = max(cell_len(text) for chair in chairs for text in (_name(chair), chair.note))
    if 2 * len(rows) + len(key) + _ROWS_ABOVE <= height and 2 * widest + _GAP <= width:
        return Text("\n").join([_roomy(rows, widest, width, inks), *key])
    return Text("\n").join([*(_tight(row, width, inks) for row in rows), *key])


def _roomy(rows: Sequence[Sequence[Chair]], widest: int, width: int, inks: Inks) -> Text:
    """Each chair's note is under its name."""
    canvas, middle = Canvas(width, 2 * len(rows)), width // 2
    pairs = sum(len(row) == 2 for row in rows)
    for y, row in enumerate(rows):
        bulge = 1 if 1 < y < pairs or pairs < 3 else 0.75
        out = max(round((middle - widest // 2 - 1) * bulge), widest // 2 + 1) if row[1:] else 0
        for chair, x in zip(row, (middle - out, middle + out), strict=False):
            lines = ((_name(chair), _ink(chair, inks)), (chair.note, inks.dim))
            for line, (text, ink) in enumerate(lines):
                canvas.write(x - cell_len(text) // 2, 2 * y + line, text, ink)
    return canvas.text()


def _tight(row: Sequence[Chair], width: int, inks: Inks) -> Text:
    """Each chair's note is beside its name. Notes give way until the row fits, and then names."""
    names, notes = [_name(chair) for chair in row], [chair.note for chair in row]
    room = width - _GAP * (len(row) - 1) - sum(map(bool, notes))
    notes = _shortened(notes, room - cell_len("".join(names)))
    names = _shortened(names, room - cell_len("".join(notes)))
    left, *right = [
        Text.assemble((name, _ink(chair, inks)), (note and f" {note}", inks.dim))
        for chair, name, note in zip(row, names, notes, strict=True)
    ]
    spare = width - left.cell_len
    if not right:
        return Text.assemble(" " * (spare // 2), left)
    return Text.assemble(left, " " * max(spare - right[0].cell_len, 1), right[0])


def _key(chairs: Sequence[Chair], width: int, inks: Inks) -> list[Text]:
    lines: list[str] = []
    for entry in sorted({f"{chair.mark} {chair.state}" for chair in chairs if chair.mark}):
        if lines and cell_len(lines[-1] + entry) + _GAP <= width:
            lines[-1] += " " * _GAP + entry
        else:
            lines.append(entry)
    return [Text.assemble((line, inks.dim)) for line in lines]


def _shortened(words: list[str], room: int) -> list[str]:
    cells = list(map(cell_len, words))
    while sum(cells) > room and max(cells) > _SHORTEST:
        cells[cells.index(max(cells))] -= 1
    return list(map(_cut, words, cells))


def _cut(word: str, cells: int) -> str:
    return word if cell_len(word) <= cells else f"{set_cell_size(word, cells - 1).rstrip()}…"


def _name(chair: Chair) -> str:
    return chair.mark + (f"[{chair.name}]" if chair.own else chair.name)


def _ink(chair: Chair, inks: Inks) -> Style:
    return inks.dim if chair.faded else inks.speaker(chair.name) + Style(bold=chair.own)
