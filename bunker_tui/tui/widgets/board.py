"""The status line, the panes and the log: what playing and watching have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from bunker_tui.engine.panels import Panel
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.tui.widgets.pane import Pane, Tabs
from bunker_tui.tui.widgets.story_log import StoryLog


class Sight(NamedTuple):
    """What a seat sees. It never changes, so it can cross from the game's thread."""

    world: AnyWorld
    view: View
    panels: Sequence[Panel]

    @staticmethod
    def of(world: AnyWorld, view: View) -> "Sight":
        return Sight(world, view, world.presenter.panels(view))


class Board(Vertical):
    def __init__(self, *under_log: Widget) -> None:
        super().__init__()
        self.story = StoryLog()
        self.main = Pane("main")
        self.tabs = Tabs("tabs")
        self._under_log = under_log
        self._where = Static(id="where", markup=False)
        self._status = Static(id="status", markup=False)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._where, self._status, id="top")
        with Horizontal(id="panes"):
            yield Vertical(self.main, self.tabs, id="side")
            yield Vertical(self.story, *self._under_log, id="talk")

    def show(self, sight: Sight) -> None:
        world, view, panels = sight
        turn = "" if world.group else f" · turn {view.turn}"
        title = Content.styled(world.identity.title.upper(), "bold")
        self._where.update(title + Content(f" · {view.title}{turn}"), layout=False)
        voices = list(world.presenter.briefing(view).voices) if not world.group else []
        self.story.border_title = Content(" · ".join(voices) or "Log")
        self.main.show(panels[0])
        self.tabs.show_all(panels[1:])

    def set_status(self, *parts: str) -> None:
        text = " · ".join(filter(None, parts))
        if text != self._status.content:
            self._status.update(text)
