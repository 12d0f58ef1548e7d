"""What the screens for playing and for watching share."""

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from bunker_tui.tui.widgets.board import Board

_NARROW = 72
_SHORT = 16


class BoardScreen(Screen[None]):
    BINDINGS = [
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
    ]
    board: Board

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < _NARROW or event.size.height < _SHORT, "narrow")
        self.set_class(event.size.height < _SHORT, "short")
        self.call_after_refresh(self.board.refit)

    def action_page(self, direction: int) -> None:
        self.board.story.page(direction)

    def action_turn_tab(self) -> None:
        self.board.side.turn()

    def action_open_tab(self, index: int) -> None:
        self.board.side.open(index)
