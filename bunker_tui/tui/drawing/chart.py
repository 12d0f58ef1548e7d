"""Draws a map, centred on the player when it does not all fit."""

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from bunker_tui.engine.panels import Map, Place
from bunker_tui.tui.drawing.canvas import Canvas
from bunker_tui.tui.drawing.inks import Inks

_LABEL = 12
_ROW = 2
_GAP = 2


def draw_map(chart: Map, width: int, height: int, inks: Inks) -> Text:
    places = {place.id: place for place in chart.places}
    labels = {name: _label(place) for name, place in places.items()}
    centres, extent = _centres(chart, labels)
    spots = {name: (centres[p.column], p.row * _ROW) for name, p in places.items()}
    here = spots[next(place.id for place in chart.places if place.here)]
    ys = [y for _, y in spots.values()]
    height = min(height, max(ys) - min(ys) + 1)
    left = _start(0, extent - 1, here[0], width)
    top = _start(min(ys), max(ys), here[1], height)
    spots = {name: (x - left, y - top) for name, (x, y) in spots.items()}
    canvas = Canvas(width, height)
    for way in chart.ways:
        _join(canvas, spots[way.start], spots[way.end], way.direction in ("up", "down"), inks.dim)
    for name, place in places.items():
        ink = (
            inks.bright + Style(bold=True) if place.here else Style() if place.visited else inks.dim
        )
        x, y = spots[name]
        canvas.write(x - cell_len(labels[name]) // 2, y, labels[name], ink)
    return canvas.text()


def _centres(chart: Map, labels: dict[str, str]) -> tuple[dict[int, int], int]:
    """The middle of each column, which is as wide as its longest label, and the width in all."""
    centres, edge = {}, 0
    for column in sorted({place.column for place in chart.places}):
        wide = max(cell_len(labels[place.id]) for place in chart.places if place.column == column)
        centres[column] = edge + wide // 2
        edge += wide + _GAP
    return centres, edge - _GAP


def _label(place: Place) -> str:
    label = place.label if len(place.label) <= _LABEL else place.label[: _LABEL - 1] + "…"
    return f"[{label}]" if place.here else f" {label} "


def _start(first: int, last: int, focus: int, room: int) -> int:
    """Where a window begins, so that it shows everything or else surrounds the focus."""
    if last - first < room:
        return first - (room - (last - first + 1)) // 2
    return min(max(focus - room // 2, first), last - room + 1)


def _join(
    canvas: Canvas, start: tuple[int, int], end: tuple[int, int], stairs: bool, ink: Style
) -> None:
    (x1, y1), (x2, y2) = sorted((start, end), key=lambda spot: spot[::-1])
    if y1 == y2:
        canvas.write(x1, y1, ("┄" if stairs else "─") * (x2 - x1), ink)
        return
    stroke = ("┊" if stairs else "│") if x1 == x2 else "╲" if x2 > x1 else "╱"
    for y in range(max(y1 + 1, 0), min(y2, 500)):
        canvas.write(x1 + (x2 - x1) * (y - y1) // (y2 - y1), y, stroke, ink)
