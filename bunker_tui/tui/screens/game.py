"""The screen for playing. It wires widgets to a session, and decides nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Footer, OptionList, Static

from bunker_tui.client.commands.asking import help_panels
from bunker_tui.client.commands.saving import suggested_name
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.panels import Grid, Panel
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.files.errors import BunkerError
from bunker_tui.parser.completion import completions
from bunker_tui.tui.driver import Driver, Frame
from bunker_tui.tui.screens.board_screen import BoardScreen, Told
from bunker_tui.tui.screens.dialogs import AskText, Cover, Reader
from bunker_tui.tui.screens.ending import EndingScreen
from bunker_tui.tui.screens.load import LoadScreen
from bunker_tui.tui.widgets.board import Board
from bunker_tui.tui.widgets.pane import Pane
from bunker_tui.tui.widgets.prompt import Prompt, TextInput

if TYPE_CHECKING:
    from bunker_tui.client.reply import Reply
    from bunker_tui.client.session import Session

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
class Framed(Message):
    """Sent as a message so that it is handled after the passages that came before it."""

    frame: Frame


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

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver = driver
        self.prompt = Prompt()
        self._menu = OptionList(id="menu", compact=True, markup=False)
        self.board = Board(self._menu)
        self.board.story.answers = True
        self.board.story.crowded = driver.session.world.group
        self._frame: Frame | None = None
        self._story: object = None

    def compose(self) -> ComposeResult:
        yield self.board
        yield Horizontal(Static(">", id="caret"), self.prompt, id="entry")
        yield Footer(compact=False, show_command_palette=False)

    def on_mount(self) -> None:
        session = self.driver.session
        self._story = session.game
        session.show = self._tell
        session.listening.tell = lambda text: self._tell(notice(text))
        self.set_focus(self.prompt)
        self.set_interval(0.25, self._show_status)
        self.send(lambda session: session.open())

    def send(self, work: Callable[["Session"], "Reply"]) -> None:
        async def run() -> None:
            try:
                self.post_message(Framed(await self.driver.frame(work)))
            except BunkerError as error:
                self.post_message(Told(notice(str(error))))

        self.board.story.follow()
        self.run_worker(run())

    def on_prompt_entered(self, message: Prompt.Entered) -> None:
        if self._frame and self._frame.menu and not message.line.strip():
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
        before, frame = self._frame, message.frame
        self._frame = frame
        if before is None:
            session = self.driver.session
            self.call_after_refresh(session.listening.prepare, session.speech)
        if frame.watching:
            self.post_message(WatchWanted())
            return
        if before is None or not frame.cover:  # The next person's panes wait behind the cover.
            self._draw(frame)
        for panel in frame.reply.panels:
            self.board.story.add(panel)
        if frame.cover:
            self.app.push_screen(Cover(frame.cover, _told(frame.reply)), self._hand_over)
        elif frame.sight.view.over and not (before and before.sight.view.over):
            self.app.push_screen(EndingScreen(frame.sight, _told(frame.reply)), self._chose)
        elif frame.sight.world.group and frame.menu:
            self.call_after_refresh(self._read_from_start)
        self._grant(frame.reply.wish)

    def action_type(self, line: str) -> None:
        self.send(lambda session: session.type(line))

    def action_open(self, command: str) -> None:
        self.send(lambda session: session.type(command, echo=False))

    def action_undo(self) -> None:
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
        self.driver.skip()
        self._show_menu()
        self.prompt.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or not self.driver.session.world.group

    def _tell(self, passage: Passage) -> None:
        """Called on the game's thread."""
        if self._story is not self.driver.session.game:
            self._story = self.driver.session.game
            self.call_later(self.board.story.clear)
        if passage.style is Style.QUESTION:  # Its choices go in the menu.
            passage = passage._replace(text=passage.text.partition("\n")[0])
        self.post_message(Told(passage))

    def _draw(self, frame: Frame) -> None:
        world, view, _ = frame.sight
        self.board.show(frame.sight)
        self.prompt.completions = lambda text: completions(world, view, text)
        if self.board.story.crowded != world.group:
            self.board.story.crowded = world.group
            # Never every turn: Textual builds the footer again, and keeps the old one.
            self.refresh_bindings()
        self._show_menu()
        self._menu.set_options(Content(f"{n:>2} {label}") for n, label in enumerate(frame.menu, 1))
        self._menu.border_title = "Your move" if world.group else "Did you mean"
        self._show_status()

    def _read_from_start(self) -> None:
        """Much can happen between one person's moves, and what came first matters most."""
        if self.board.story.cuts_reply and not self.driver.busy:
            self._lend_menu_rows()
            self.call_after_refresh(self.board.story.show_reply_from_start)

    def _lend_menu_rows(self) -> None:
        self._menu.display = False
        self.prompt.placeholder = "Press Enter to read on, and then for the menu"

    def _show_menu(self) -> None:
        if self._frame:
            self._menu.display = bool(self._frame.menu)
            self.prompt.placeholder = self._frame.invitation

    def _show_status(self) -> None:
        waits = "waiting: Esc skips" if self.driver.busy and self.driver.session.models else ""
        self.board.set_status(waits, *self.driver.status())

    def _grant(self, wish: str | None) -> None:
        session = self.driver.session
        if wish == "quit":
            self.app.exit()
        elif wish == "help":
            keys = Panel("Keys", (Grid((), _KEYS),))
            self.app.push_screen(Reader("Help", [*help_panels(session), keys]))
        elif wish == "save":
            dialog = AskText("Bookmark", _BOOKMARKS, suggested_name(session))
            self.app.push_screen(dialog, lambda name: self._chose(name and f"/save {name}"))
        elif wish == "load":
            screen = LoadScreen(session.library.shelf)
            self.app.push_screen(screen, lambda name: self._chose(name and f"/load {name}"))

    def _chose(self, line: str | None) -> None:
        if line:
            self.action_type(line)

    def _hand_over(self, _: None) -> None:
        self.board.story.clear()
        self.prompt.forget()
        self.board.main.fill(())
        self.board.tabs.fill(())
        self._menu.display = False
        self.send(lambda session: session.hand_over())


class WatchWanted(Message):
    """The game that was loaded has no seat for a person."""


def _told(reply: "Reply") -> list[Passage]:
    hidden = (Style.TYPED, Style.READING, Style.SURVEY)
    return [passage for passage in reply.passages if passage.style not in hidden]
