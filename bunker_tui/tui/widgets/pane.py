"""A pane that shows one panel or a stack of them, with links to click or to reach by keyboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.rule import Rule
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.strip import Strip

from bunker_tui.engine.action import Action
from bunker_tui.engine.panels import Link, Links, Panel, Prose
from bunker_tui.tui.drawing.blocks import draw_block, draw_links, links_in
from bunker_tui.tui.widgets.lines import Lines


class Section(NamedTuple):
    """A panel, and the rows that it has in a pane."""

    panel: Panel
    rows: int


class Pane(Lines, can_focus=True):
    BINDINGS = [
        Binding("left", "choose(-1)", show=False),
        Binding("right", "choose(1)", "Choose", key_display="←→"),
        Binding("enter", "pick", "Do it"),
    ]

    @dataclass
    class Picked(Message):
        action: Action

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._sections: Sequence[Section] = ()
        self._links: list[Link] = []
        self._chosen = 0

    def fill(self, sections: Sequence[Section]) -> None:
        """The first scrolls if it has too few rows. The others are cut short."""
        if sections != self._sections:
            self._sections, self._chosen = sections, 0
            self._links = [link for panel, _ in sections for link in links_in(panel.blocks)]
            self.redraw()
            self.scroll_home(animate=False)

    def rows_for(self, panel: Panel, rows: int, spaced: bool = False) -> int:
        """The rows that a panel needs. A map or a circle tries to keep within `rows`."""
        parts = self._parts(panel, rows)
        return sum(map(len, parts)) + (len(_gaps(panel, parts)) if spaced else 0)

    @property
    def shape(self) -> object:
        return self.room, self.app.theme

    def draw(self) -> list[Strip]:
        strips: list[Strip] = []
        first_link = 0
        for index, (panel, rows) in enumerate(self._sections):
            parts = self._parts(panel, rows, first_link)
            gaps = _gaps(panel, parts)
            if sum(map(len, parts)) + len(gaps) <= rows:
                parts = [[Strip([])] * (at in gaps) + part for at, part in enumerate(parts)]
            drawn = [strip for part in parts for strip in part]
            if index:
                drawn = [*self._divider(panel.title, len(drawn) > rows), *_cut(drawn, rows)]
            strips += drawn
            first_link += len(links_in(panel.blocks))
        return strips

    def _parts(self, panel: Panel, rows: int, first_link: int = 0) -> list[list[Strip]]:
        """Each block's rows, with all the links together at the end."""
        inks = self.inks
        rest = [block for block in panel.blocks if not isinstance(block, Links)]
        parts = [self.strips_of(draw_block(block, self.room, rows, inks)) for block in rest]
        if linked := [block for block in panel.blocks if isinstance(block, Links) and block.links]:
            chosen = self._chosen if self.has_focus else None
            parts.append(self.strips_of(draw_links(linked, inks, first_link, chosen)))
        return parts

    def _divider(self, title: str, is_cut: bool) -> list[Strip]:
        inks = self.inks
        text = Text.assemble((title, inks.bright), (" · F3 for more" * is_cut, inks.dim))
        return self.strips_of(Rule(text, style=inks.edge, align="left"))

    def allow_focus(self) -> bool:
        return bool(self._links) or self.max_scroll_y > 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("choose", "pick") or bool(self._links)

    def action_choose(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._links)
        self.redraw()

    def action_pick(self) -> None:
        self.post_message(self.Picked(self._links[self._chosen].action))

    def on_click(self, event: events.Click) -> None:
        number, links = event.style.meta.get("link"), self._links
        if number is not None and number < len(links):
            self.post_message(self.Picked(links[number].action))

    def focus_on_click(self) -> bool:
        return False

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()


def _gaps(panel: Panel, parts: list[list[Strip]]) -> list[int]:
    """The parts that a blank row may go before. A list stays with its heading."""
    before = [block for block in panel.blocks if not isinstance(block, Links)]
    headings = [at for at, it in enumerate(before) if isinstance(it, Prose) and it.is_heading]
    return [at for at, part in enumerate(parts) if at and part and at - 1 not in headings]


def _cut(strips: list[Strip], rows: int) -> list[Strip]:
    """Not in the middle of a list's item, whose later rows are indented."""
    end = rows
    while 0 < end < len(strips) and strips[end].text.startswith(" "):
        end -= 1
    return strips[: end or rows]
