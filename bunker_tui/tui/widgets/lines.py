"""A scrolling area of lines that are drawn once, and again only when its width or theme changes."""

from rich.cells import cell_len
from rich.console import RenderableType
from rich.style import Style
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from bunker_tui.tui.drawing.inks import Inks, inks_of

WIDEST_PROSE = 90

_SELECTED = Style(reverse=True)


class Lines(ScrollView, can_focus=False):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self._drawn_for: object = None

    @property
    def inks(self) -> Inks:
        return inks_of(self.app)

    @property
    def text(self) -> str:
        return "\n".join(strip.text.rstrip() for strip in self._strips)

    @property
    def room(self) -> int:
        """The columns to draw in. One is kept for a scroll bar, so that none causes a rewrap."""
        return min(self.size.width - 1, WIDEST_PROSE)

    @property
    def shape(self) -> object:
        """All that a drawing depends on, besides its content."""
        return self.size, self.app.theme

    def draw(self) -> list[Strip]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self.room > 0:
            self._drawn_for = self.shape
            self.set_strips(self.draw())

    def strips_of(self, drawing: RenderableType) -> list[Strip]:
        console = self.app.console
        options = console.options.update(width=self.room, height=None, highlight=False)
        return [Strip(line) for line in console.render_lines(drawing, options, pad=False)]

    def set_strips(self, strips: list[Strip]) -> None:
        self._strips = strips
        self.virtual_size = Size(self.room, len(strips))
        self.refresh()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.call_later(self.redraw))

    def on_resize(self) -> None:
        if self._drawn_for != self.shape:
            self.redraw()

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self.text), "\n"

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        strip = self._strips[index] if index < len(self._strips) else Strip([])
        if self.text_selection and (span := self.text_selection.get_span(index)):
            strip = _highlighted(strip, *span)
        style = self.rich_style
        fitted = strip.apply_style(style).crop_extend(0, self.size.width, style)
        return fitted.apply_offsets(0, index)


def _highlighted(strip: Strip, start: int, end: int) -> Strip:
    """The span is in characters, and an `end` of -1 is the end of the line."""
    first, last = cell_len(strip.text[:start]), cell_len(strip.text[: None if end < 0 else end])
    selected = strip.crop(first, last).apply_style(_SELECTED)
    return Strip.join([strip.crop(0, first), selected, strip.crop(last)])
