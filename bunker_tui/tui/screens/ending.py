"""The ending: its epilogue, and what to do next."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from bunker_tui.client.display import Display
from bunker_tui.engine.passage import Passage
from bunker_tui.games.loader import bundled_headers
from bunker_tui.tui.screens.dialogs import Reader, choices, framed


class EndingScreen(Reader[str]):
    """Dismissed with the command to run, if one was chosen."""

    BINDINGS = [Binding("enter", "go_on", show=False, priority=True)]

    def __init__(self, display: Display, told: Sequence[Passage]) -> None:
        ending = display.ending
        super().__init__(ending.title if ending else "The end", told)
        self._next: dict[str, str] = {}
        for header in bundled_headers() if ending and ending.sequel and display.has_saves else ():
            if ending and header.id == ending.sequel:
                self._next[f"/new {header.id}"] = f"Go on to {header.title}"
        self._next |= {f"/restart {offer.setting}": offer.label for offer in display.offers}
        self._next["stay"] = "Back to the log"
        if display.can_undo:
            self._next["undo"] = "Undo the last turn"
        if display.has_saves:
            self._next |= {"/restart": "New game", "/transcript": "Write a transcript"}
        self._next["/quit"] = "Quit"

    def compose(self) -> ComposeResult:
        keys = "PgUp PgDn read · ↑↓ Enter choose"
        yield framed(self.heading, keys, self.story, choices(self._next))

    def action_go_on(self) -> None:
        """Until a choice is moved to, Enter reads on, so that it can't cut an epilogue short."""
        options = self.query_one(OptionList)
        if options.highlighted == 0 and self.story.more_below:
            self.story.page(1)
        else:
            options.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(None if event.option.id == "stay" else event.option.id)
