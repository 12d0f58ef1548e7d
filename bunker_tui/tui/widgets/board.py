"""The status line, the panes and the log: what playing and watching have in common."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from bunker_tui.client.display import Display
from bunker_tui.tui.widgets.pane import Pane, Tabs
from bunker_tui.tui.widgets.story_log import StoryLog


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

    def show(self, display: Display) -> None:
        title = Content.styled(display.title.upper(), "bold")
        self._where.update(title + Content(f" · {display.place}"), layout=False)
        self.story.border_title = Content(display.log_title)
        self.main.show(display.panels[0])
        self.tabs.show_all(display.panels[1:])

    def set_status(self, *parts: str) -> None:
        text = " · ".join(filter(None, parts))
        if text != self._status.content:
            self._status.update(text)
