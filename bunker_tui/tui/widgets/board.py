"""The status line, the panes and the log: what playing and watching have in common."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from bunker_tui.client.display import Display
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.panels import Panel
from bunker_tui.engine.passage import Passage
from bunker_tui.tui.widgets.side import Side, description_in
from bunker_tui.tui.widgets.story_log import StoryLog


class Board(Vertical):
    """A room is described in its pane if it fits there, or else in the log, but never in both."""

    def __init__(self, *under_log: Widget) -> None:
        super().__init__()
        self.story = StoryLog()
        self.side = Side()
        self._panels: Sequence[Panel] = ()
        self._under_log = under_log
        self._where = Static(id="where", markup=False)
        self._status = Static(id="status", markup=False)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._where, self._status, id="top")
        with Horizontal(id="panes"):
            yield self.side
            yield Vertical(self.story, *self._under_log, id="talk")

    def show(self, display: Display, told: Sequence[Passage] = ()) -> None:
        """Draws the panels, and adds to the log whatever is `told` that they don't show."""
        if not self.size.width:  # What fits in the panes is not known until they are laid out.
            self.call_after_refresh(self.show, display, told)
            return
        title = Content.styled(display.title.upper(), "bold")
        self._where.update(title + Content(f" · {display.place}"), layout=False)
        log_title = " · ".join(filter(None, (display.log_title, display.waiting_for)))
        self.story.border_title = Content(log_title)
        description = description_in(display.panels[0])
        # Told of a room that has not changed, the player has asked to look: that is for the log.
        earlier = description_in(self._panels[0]) if self._panels else []
        is_new = description != earlier
        self._panels = display.panels
        if is_new:
            self.side.show(display.panels, may_describe=True)
        in_pane = is_new and self.side.describes
        if in_pane:
            self.story.remove_texts(description)
        for passage in told:
            if passage.text not in description:
                self.story.add(passage)
            elif not in_pane:
                self.story.add(passage._replace(style=Style.STORY))
        self.refit()

    def refit(self) -> None:
        if self._panels:
            described = self.story.has_in_sight(description_in(self._panels[0]))
            self.side.show(self._panels, may_describe=not described)

    def clear(self) -> None:
        self._panels = ()
        self.story.clear()
        self.side.clear()

    def set_status(self, *parts: str) -> None:
        text = " · ".join(filter(None, parts))
        if text != self._status.content:
            self._status.update(text)
