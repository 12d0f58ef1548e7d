"""A grid of cells to draw on, which clips whatever falls outside it."""

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", Style()) for _ in range(width)] for _ in range(height)]

    def write(self, x: int, y: int, text: str, ink: Style) -> None:
        if not 0 <= y < len(self._rows):
            return
        row = self._rows[y]
        for character in text:
            cells = cell_len(character)
            if cells and 0 <= x <= len(row) - cells:
                row[x : x + cells] = [(character, ink), ("", ink)][:cells]
            x += cells

    def text(self) -> Text:
        lines = [Text.assemble(*row) for row in self._rows]
        return Text("\n", no_wrap=True, overflow="crop").join(lines)
