"""The screen for playing. It wires widgets to a session, and decides nothing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from bunker_tui.client.display import Display
from bunker_tui.client.front_end import BaseSession
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.panels import Grid, Panel
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.files.errors import BunkerError
from bunker_tui.tui.driver import Driver, Frame
from bunker_tui.tui.screens.board_screen import BoardScreen
from bunker_tui.tui.screens.cover import Cover
from bunker_tui.tui.screens.dialogs import AskText, Reader
from bunker_tui.tui.screens.ending import EndingScreen
from bunker_tui.tui.widgets.board import Board
from bunker_tui.tui.widgets.footer import SteadyFooter
from bunker_tui.tui.widgets.pane import Pane
from bunker_tui.tui.widgets.prompt import Prompt, TextInput

if TYPE_CHECKING:
    from bunker_tui.client.reply import Reply

# Loading the reader at once would take the interpreter from the first room as it is drawn.
_FIRST_DRAWING_SECONDS = 0.15
_BOOKMARKS = "The game saves itself every turn. A bookmark keeps this moment to come back to."
_KEYS = (
    ("Up, Down", "lines that you typed before"),
    ("Tab", "complete a word; with nothing typed, go to the things, exits and choices"),
    ("PgUp, PgDn", "scroll the log"),
    ("F3", "the next panel"),
    ("F9, F10", "the settings; the title screen"),
    ("Esc", "back to the input; stop waiting for a model"),
)


@dataclass
class Told(Message):
    """A passage, sent from the game's thread."""

    passage: Passage


@dataclass
class Framed(Message):
    """Sent as a message so that it is handled after the passages that came before it."""

    frame: Frame
    asked_for: bool = True
    """False for news of what others have done, which must not move the reader's place."""


class GameScreen(BoardScreen):
    BINDINGS = [
        Binding("f1", "open('/help')", "Help"),
        Binding("f2", "type('hint')", "Hint"),
        Binding("f3", "turn_tab", "Panel"),
        Binding("ctrl+z", "undo", "Undo", priority=True),
        Binding("ctrl+s", "open('/save')", "Save"),
        Binding("ctrl+o", "open('/load')", "Load"),
        Binding("f9", "app.settings", show=False),
        Binding("f10", "app.title", "Menu"),
        Binding("escape", "skip", show=False),
    ]

    def __init__(self, driver: Driver, saves: Path | None = None) -> None:
        super().__init__()
        self.driver = driver
        self._saves = saves
        self.prompt = Prompt(self._completions)
        self._menu = OptionList(id="menu", compact=True, markup=False)
        self.board = Board(self._menu)
        self.board.story.answers = True
        self._display: Display | None = None
        self._held: list[Passage] = []
        """Told from a room's name on, and waiting for the panes that may show part of it."""

    def compose(self) -> ComposeResult:
        yield self.board
        yield Horizontal(Static(">", id="caret"), self.prompt, id="entry")
        yield SteadyFooter()

    def on_mount(self) -> None:
        session = self.driver.session
        session.show = self._tell
        session.clear = lambda: self.call_later(self._clear)
        session.announce = lambda text: self._tell(notice(text))
        session.on_news = lambda: self.call_later(self._fetch_news)
        self.set_focus(self.prompt)
        self.set_interval(0.25, self._show_status)
        self.send(lambda session: session.open())

    def send(self, work: Callable[[BaseSession], "Reply"]) -> None:
        async def run() -> None:
            try:
                self.post_message(Framed(await self.driver.frame(work)))
            except BunkerError as error:
                self.call_later(self._report, error)

        self.board.story.follow()
        self.run_worker(run())

    def _fetch_news(self) -> None:
        async def run() -> None:
            with suppress(BunkerError):  # The app is told when a connection ends.
                frame = await self.driver.frame(lambda session: session.poll())
                self.post_message(Framed(frame, asked_for=False))

        self.run_worker(run())

    def on_told(self, message: Told) -> None:
        has_rooms = self._display is None or not self._display.has_menu
        may_be_room = has_rooms and message.passage.style in (Style.HEADING, Style.SURVEY)
        if self._held or may_be_room or self._display is None:
            self._held.append(message.passage)
        else:
            self.board.story.add(message.passage)

    def on_prompt_entered(self, message: Prompt.Entered) -> None:
        reads_on = self.board.story.more_below or (self._display and self._display.menu)
        if reads_on and not message.line.strip():
            self.action_page(1)
        else:
            self.action_type(message.line)

    def on_text_input_overfilled(self, message: TextInput.Overfilled) -> None:
        self.board.story.add(notice(message.reason))

    def on_pane_picked(self, message: Pane.Picked) -> None:
        self.prompt.focus()
        self.send(lambda session: session.act(message.action, echo=True))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.prompt.focus()
        self.action_type(str(event.option_index + 1))

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the input from anywhere."""
        if event.is_printable and event.character and not self.prompt.has_focus:
            self.set_focus(self.prompt)
            self.prompt.insert_text_at_cursor(event.character)

    def on_framed(self, message: Framed) -> None:
        before, (reply, display) = self._display, message.frame
        self._display, held, self._held = display, self._held, []
        if before is None:
            self.set_timer(_FIRST_DRAWING_SECONDS, self.driver.session.prepare)
        if display.watching:
            self.post_message(WatchWanted())
            return
        if before is None or not display.cover:  # The next person's panes wait behind the cover.
            self._draw(display, held)
        if reply.command:
            self._open_dialog(reply)
            return
        for panel in reply.panels:
            self.board.story.add(panel)
        if display.cover:
            self.app.push_screen(Cover(self.driver, display, _told(reply)), self._hand_over)
        elif display.over and not (before and before.over):
            self.app.push_screen(EndingScreen(display, _told(reply)), self._chose)
        elif message.asked_for and (display.menu if display.has_menu else _told_more(reply)):
            self.call_after_refresh(self._read_from_start)

    def action_type(self, line: str) -> None:
        self.send(lambda session: session.type(line))

    def action_open(self, command: str) -> None:
        self.send(lambda session: session.type(command, echo=False))

    def action_undo(self) -> None:
        """In a half-typed line it takes back the typing, not a turn."""
        if self.prompt.value:
            self.prompt.set_aside()
        else:
            self.action_type("undo")

    def action_page(self, direction: int) -> None:
        """The first page up takes the menu's rows, and the last page down gives them back."""
        story = self.board.story
        if direction < 0 and self._menu.display and story.max_scroll_y:
            self._lend_menu_rows()
        elif direction > 0 and not story.more_below:
            self._show_menu()
        else:
            super().action_page(direction)

    def action_skip(self) -> None:
        self.driver.session.skip()
        self._show_menu()
        self.prompt.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        display = self._display
        if action == "undo":
            return display is None or display.can_undo
        if action in ("app.title", "app.settings") or (
            action == "open" and parameters != ("/help",)
        ):
            return self._saves is not None
        return True

    def _tell(self, passage: Passage) -> None:
        """Called on the game's thread."""
        if passage.style is Style.QUESTION:  # Its choices go in the menu.
            passage = passage._replace(text=passage.text.partition("\n")[0])
        self.post_message(Told(passage))

    def _draw(self, display: Display, told: list[Passage]) -> None:
        self.board.story.crowded = display.has_menu
        self.board.show(display, told)
        self.refresh_bindings()
        self._show_menu()
        labels = [Content(f"{n:>2} {label}") for n, label in enumerate(display.menu, 1)]
        if labels != [option.prompt for option in self._menu.options]:
            self._menu.set_options(labels)
        self._menu.border_title = "Your move" if display.has_menu else "Did you mean"
        self._show_status()

    async def _completions(self, text: str) -> list[str]:
        return await self.driver.call(lambda session: session.complete(text))

    def _read_from_start(self) -> None:
        """A reply that is longer than the log is read from its first line, not its last."""
        if self.board.story.cuts_reply and not self.driver.busy:
            self._lend_menu_rows()
            self.call_after_refresh(self.board.story.show_reply_from_start)

    def _lend_menu_rows(self) -> None:
        if self._menu.display:
            self._menu.display = False
            self.prompt.placeholder = "Press Enter to read on, and then for the menu"

    def _show_menu(self) -> None:
        if self._display:
            self._menu.display = bool(self._display.menu)
            self.prompt.placeholder = self._display.invitation

    def _show_status(self) -> None:
        session = self.driver.session
        waits = "waiting: Esc skips" if self.driver.busy and session.uses_model else ""
        self.board.set_status(waits, *session.status())

    def _open_dialog(self, reply: "Reply") -> None:
        """For a typed command that the session has left to the screen."""
        match reply.command:
            case "quit", _, _:
                self.app.exit()
            case "help", _, _:
                rows = tuple(it for it in _KEYS if self._saves or not it[0].startswith("F9"))
                keys = Panel("Keys", (Grid((), rows),))
                self.app.push_screen(Reader("Help", [*reply.panels, keys]))
            case "save", str(suggested), _:
                dialog = AskText("Bookmark", _BOOKMARKS, suggested)
                self.app.push_screen(dialog, lambda name: self._chose(name and f"/save {name}"))
            case "load", _, _ if self._saves:
                from bunker_tui.storage.save_store import SaveStore
                from bunker_tui.tui.screens.load import LoadScreen

                screen = LoadScreen(SaveStore(self._saves))
                self.app.push_screen(screen, lambda name: self._chose(name and f"/load {name}"))

    def _chose(self, line: str | None) -> None:
        if line:
            self.action_type(line)

    def _report(self, error: BunkerError) -> None:
        held, self._held = self._held, []
        for passage in (*held, notice(str(error))):
            self.board.story.add(passage)

    def _clear(self) -> None:
        self._held.clear()
        self.board.clear()

    def _hand_over(self, _: None) -> None:
        self._clear()
        self.prompt.forget()
        self._menu.display = False
        self.send(lambda session: session.hand_over())


class WatchWanted(Message):
    """The game that was loaded has no seat for a person."""


def _told_more(reply: "Reply") -> bool:
    return not reply.panels and any(it.style is not Style.NOTICE for it in reply.passages)


def _told(reply: "Reply") -> list[Passage]:
    hidden = (Style.TYPED, Style.READING, Style.SURVEY)
    return [passage for passage in reply.passages if passage.style not in hidden]
