"""The column beside the log: the main panel, over as many of the others as there is height for."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from bunker_tui.engine.panels import Art, Links, Map, Panel, Prose
from bunker_tui.tui.widgets.pane import Pane, Section
from bunker_tui.tui.widgets.pinned import down_to_news, newest_first

_BORDERS = 4
_LEAST_OPEN = 3
"""Rows, which the open panel keeps even if the description then has to go to the log."""
_LEAST_STACKED = 2
"""Rows, which are enough for the goal at the top of the notes."""
_FIRST_SHARE = 6


def description_in(panel: Panel) -> list[str]:
    """The paragraphs that describe a room, which is a panel with links. Another panel has none."""
    is_room = any(isinstance(block, Links) for block in panel.blocks)
    prose = [block.text for block in panel.blocks if is_room and isinstance(block, Prose)]
    return [line.strip() for text in prose for line in text.split("\n") if line.strip()]


class Side(Vertical):
    def __init__(self) -> None:
        super().__init__(id="side")
        self.main = Pane("main")
        self.tabs = Pane("tabs")
        self._main: Panel | None = None
        self._others: Sequence[Panel] = ()
        self._open: int | None = None
        """The panel that the player turned to, or that was pinned."""
        self._may_describe = True
        self._arranged_for: object = None
        self.describes = False
        """Whether the room's description is in sight here."""

    def compose(self) -> ComposeResult:
        yield self.main
        yield self.tabs

    def show(self, panels: Sequence[Panel], may_describe: bool) -> None:
        """A pinned panel comes to the front whenever it changes."""
        earlier = {panel.title: panel for panel in self._others}
        self._main, self._may_describe = panels[0], may_describe
        self._others = [newest_first(it, earlier.get(it.title)) for it in panels[1:]]
        news = None
        for index, panel in enumerate(self._others):
            was = earlier.get(panel.title)
            if panel.pinned and panel != was:
                self._open, news = index, down_to_news(panel, was)
            elif was and was.pinned and not panel.pinned and self._open == index:
                self._open = None
        self.main.border_title = Content(panels[0].title)
        self.arrange_panels()
        if news:
            self.call_after_refresh(self._bring_into_sight, news)

    def clear(self) -> None:
        self._main, self._others, self._open, self._arranged_for = None, (), None, None
        self.main.fill(())
        self.tabs.fill(())

    def turn(self) -> None:
        self.open((self._open or 0) + 1)

    def open(self, index: int) -> None:
        self._open = index
        self.arrange_panels()

    def arrange_panels(self) -> None:
        """Rows go to the links, the open panel, the description, the art and then the rest."""
        main, others = self._main, self._others
        inputs = (main, others, self._open, self._may_describe, self.size, self.main.size.width)
        if main is None or self.main.room <= 0 or inputs == self._arranged_for:
            return
        self._arranged_for = inputs
        if not (others and self.tabs.display):
            rows = self.size.height - self.main.gutter.height
            self.main.fill([Section(self._fitted(main, rows), rows)])
            return
        rows, first = self.size.height - _BORDERS, (self._open or 0) % len(others)
        opened, *rest = (*others[first:], *others[:first])
        lower = self._rows_for_open(main, opened, rows)
        main = self._fitted(main, rows - lower)
        upper = self.main.rows_for(main, rows - lower, spaced=True)
        if upper > rows - lower:
            upper = min(self.main.rows_for(main, rows - lower), rows - lower)
        stack = self._stacked([opened, *sorted(rest, key=lambda it: not it.pinned)], rows - upper)
        if len(stack) == len(others):
            lower = rows - upper
        else:
            lower = sum(section.rows + 1 for section in stack) - 1
        self.main.fill([Section(main, rows - lower)])
        self.tabs.fill(stack)
        self.tabs.styles.height = lower + _BORDERS // 2
        self._name_tabs([section.panel for section in stack])

    def _bring_into_sight(self, top: Panel) -> None:
        rows = self.tabs.size.height
        if rows:
            self.tabs.scroll_to(y=self.tabs.rows_for(top, rows) - rows, animate=False)

    def _rows_for_open(self, main: Panel, opened: Panel, rows: int) -> int:
        """Up to a third of the column, or if it was asked for, all that the room's links leave."""
        third = max(rows // 3, 1)
        if self._open is not None:
            least = self.main.rows_for(_without(main, Art, Prose), third)
            return min(self.tabs.rows_for(opened, rows - least), max(rows - least, third))
        left = rows - self.main.rows_for(_without(main, Art), rows - third)
        most = left if _LEAST_OPEN <= left < third and description_in(main) else third
        return min(self.tabs.rows_for(opened, most), most)

    def _fitted(self, main: Panel, rows: int) -> Panel:
        """A room without its art, its description or both, if that is what it takes to fit."""
        described = [main, _without(main, Art)] if self._may_describe else []
        barest = _without(main, Art, Prose)
        ways = [*described, _without(main, Prose)] if description_in(main) else []
        fitted = next((it for it in ways if self.main.rows_for(it, rows) <= rows), barest)
        self.describes = bool(description_in(fitted))
        return fitted

    def _stacked(self, panels: Sequence[Panel], rows: int) -> list[Section]:
        """The first gets all that it needs. Then each gets a share, before any gets more."""
        needs = [self.tabs.rows_for(panel, _map_rows(panel, rows)) for panel in panels]
        given = [min(needs[0], rows)]
        for need in needs[1:]:
            spare = rows - sum(given) - len(given)
            if spare < min(need, _LEAST_STACKED):
                break
            given.append(min(need, spare, _FIRST_SHARE))
        spaced = [self.tabs.rows_for(it, _map_rows(it, rows), True) for it in panels[: len(given)]]
        for wants in (needs, spaced):
            for index in range(len(given)):
                spare = rows - sum(given) - len(given) + 1
                given[index] += max(min(wants[index] - given[index], spare), 0)
        return [*map(Section, panels, given)]

    def _name_tabs(self, shown: Sequence[Panel]) -> None:
        """The border names the top panel, and those that are out of sight."""
        behind = len(shown) < len(self._others)
        self.tabs.border_title = Content(" ").join(
            Content.from_markup(
                f"[@click=screen.open_tab({number})]$title[/]",
                title=f"[{panel.title}]" if behind and panel is shown[0] else panel.title,
            )
            for number, panel in enumerate(self._others)
            if panel not in shown[1:]
        )


def _map_rows(panel: Panel, rows: int) -> int:
    """A map would take any number of rows, so in a tall column it leaves some to the others."""
    is_map = any(isinstance(block, Map) for block in panel.blocks)
    return max(rows // 2, min(rows, 7)) if is_map else rows


def _without(panel: Panel, *kinds: type) -> Panel:
    """A room without blocks of these kinds. Any other panel is left whole."""
    kept = tuple(block for block in panel.blocks if not isinstance(block, kinds))
    return panel._replace(blocks=kept) if description_in(panel) else panel
