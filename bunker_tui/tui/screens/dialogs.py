"""Small dialogs: something to read, a line to type, a choice to make, and the cover."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from bunker_tui.engine.panels import Panel
from bunker_tui.engine.passage import Passage
from bunker_tui.tui.widgets.prompt import TextInput
from bunker_tui.tui.widgets.story_log import StoryLog

T = TypeVar("T")


def framed(title: str, keys: str, *children: Widget) -> Vertical:
    frame = Vertical(*children, classes="dialog")
    frame.border_title, frame.border_subtitle = Content(title), keys
    return frame


def choices(options: Mapping[str, str | Content]) -> OptionList:
    listed = (Option(label, id=value) for value, label in options.items())
    return OptionList(*listed, compact=True, markup=False)


class Dialog(ModalScreen[T | None]):
    BINDINGS = [Binding("escape", "dismiss", show=False)]


class Reader(Dialog[T]):
    """Text to scroll through."""

    BINDINGS = [
        Binding("up", "scroll(-1)", show=False),
        Binding("down", "scroll(1)", show=False),
        Binding("pageup", "scroll(-12)", show=False, priority=True),
        Binding("pagedown", "scroll(12)", show=False, priority=True),
        Binding("enter,f1", "dismiss", show=False),
    ]

    def __init__(self, title: str, entries: Iterable[Passage | Panel]) -> None:
        super().__init__(classes="tall")
        self.heading = title
        self.story = StoryLog(entries, follows=False)

    def compose(self) -> ComposeResult:
        yield framed(self.heading, "↑↓ PgUp PgDn scroll · Esc closes", self.story)

    def action_scroll(self, rows: int) -> None:
        self.story.scroll_relative(y=rows, animate=False)


class AskText(Dialog[str]):
    def __init__(self, title: str, explanation: str, value: str = "") -> None:
        super().__init__()
        self._parts = (title, explanation, value)

    def compose(self) -> ComposeResult:
        title, explanation, value = self._parts
        text = Static(explanation, markup=False)
        yield framed(title, "Enter accepts · Esc cancels", text, TextInput(value, compact=True))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Confirm(Dialog[bool]):
    """A question to answer by typing, as those in the log are."""

    def __init__(self, title: str, question: str) -> None:
        super().__init__()
        self._parts = (title, f"{question} (yes or no)")

    def compose(self) -> ComposeResult:
        title, question = self._parts
        text = Static(question, markup=False)
        yield framed(title, "Enter answers · Esc is no", text, TextInput(compact=True))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        from bunker_tui.language.replies import yes_or_no

        if (yes := yes_or_no(event.value)) is not None:
            self.dismiss(yes)


class Choose(Dialog[str]):
    def __init__(self, title: str, options: Mapping[str, str | Content]) -> None:
        super().__init__()
        self._heading, self._options = title, options

    def compose(self) -> ComposeResult:
        yield framed(self._heading, "Enter chooses · Esc cancels", choices(self._options))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)
