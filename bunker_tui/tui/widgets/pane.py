"""A pane that shows one panel, with links to click or to reach by keyboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.strip import Strip

from bunker_tui.engine.action import Action
from bunker_tui.engine.panels import Art, Block, Link, Links, Panel, Prose
from bunker_tui.tui.drawing.blocks import draw_block, draw_links, links_in
from bunker_tui.tui.widgets.lines import Lines

_LEAST_PROSE_BESIDE_ART = 5
_TALL = 36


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
        self._shown: Sequence[Panel] = ()
        self._links: list[Link] = []
        self._chosen = 0

    def show(self, panel: Panel) -> None:
        self.border_title = Content(panel.title)
        self.fill([panel])

    def fill(self, panels: Sequence[Panel]) -> None:
        if panels != self._shown:
            self._shown, self._chosen = panels, 0
            self._links = [link for panel in panels for link in links_in(panel.blocks)]
            self.redraw()
            self.scroll_home(animate=False)

    @property
    def rows(self) -> int:
        """The rows that a panel may fill."""
        return self.size.height

    def draw(self) -> list[Strip]:
        strips: list[Strip] = []
        first_link = 0
        for index, (title, blocks) in enumerate(self._shown):
            if index:
                strips += [Strip([]), *self.strips_of(Text(title, self.inks.bright))]
            strips += self._drawn(blocks, first_link)
            first_link += len(links_in(blocks))
        return strips

    def _drawn(self, blocks: Sequence[Block], first_link: int) -> list[Strip]:
        """As much as fits: without spacing first, then with less prose, then without the art."""
        rows, inks = self.rows, self.inks
        rest = [block for block in blocks if not isinstance(block, Links)]
        drawn = [self.strips_of(draw_block(block, self.room, rows, inks)) for block in rest]
        links = []
        if linked := [block for block in blocks if isinstance(block, Links) and block.links]:
            chosen = self._chosen if self.has_focus else None
            links = self.strips_of(draw_links(linked, inks, first_link, chosen))
        match rest:
            case [Art(), Prose(text)] | [Prose(text)] if links:
                drawn = self._fitted(drawn[0] if len(rest) > 1 else [], text, rows - len(links))
        parts = [part for part in (*drawn, links) if part]
        if sum(map(len, parts)) + len(parts) - 1 <= rows:
            parts = [[Strip([]), *part] if index else part for index, part in enumerate(parts)]
        return [strip for part in parts for strip in part]

    def _fitted(self, art: list[Strip], prose: str, rows: int) -> list[list[Strip]]:
        """The links must stay in sight, and `look` gives the whole description anyway."""
        art = art if rows - len(art) >= _LEAST_PROSE_BESIDE_ART else []
        strips = self.strips_of(Text(prose))
        while len(art) + len(strips) > rows and prose:
            prose = prose[: prose.rfind(". ", 0, -1) + 1]
            strips = self.strips_of(Text.assemble(prose, (" …", self.inks.dim))) if prose else []
        return [art, strips]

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


class Tabs(Pane):
    """Several panels in one pane, named in its top border. A tall screen shows them all."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._panels: Sequence[Panel] = ()
        self._open = 0

    @property
    def rows(self) -> int:
        return self.size.height - 4 if self._tall else max(self.screen.size.height // 3 - 3, 3)

    @property
    def _tall(self) -> bool:
        return self.screen.size.height >= _TALL

    def refit(self) -> None:
        self.action_open(self._open)
        self.redraw()

    def show_all(self, panels: Sequence[Panel]) -> None:
        self._panels = panels
        self.action_open(self._open)

    def turn(self) -> None:
        self.action_open(self._open + 1)

    def action_open(self, index: int) -> None:
        if not self._panels:
            return
        self._open = index % len(self._panels)
        self.border_title = Content(" ").join(
            Content.from_markup(
                f"[@click=open({number})]$title[/]",
                title=f"[{panel.title}]" if number == self._open else panel.title,
            )
            for number, panel in enumerate(self._panels)
        )
        from_open = [*self._panels[self._open :], *self._panels[: self._open]]
        self.fill(from_open if self._tall else from_open[:1])

    def set_strips(self, strips: list[Strip]) -> None:
        super().set_strips(strips)
        self.styles.height = "1fr" if self._tall else min(max(len(strips), 1), self.rows + 3) + 2
