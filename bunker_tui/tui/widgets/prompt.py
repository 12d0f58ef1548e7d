"""The input line, with history that keeps the draft, completion, and whole pastes."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Input

from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.text import as_sentences, clean, lines_of


class TextInput(Input):
    """Textual's own keeps only the first line of a paste, and passes control codes on."""

    @dataclass
    class Overfilled(Message):
        reason: str

    def validate_value(self, value: str) -> str:
        return clean(value)

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        size = len(self.value) + len(event.text)
        if size > LINE_CHARACTERS:
            limit = f"a line may have at most {LINE_CHARACTERS:,}"
            self.post_message(self.Overfilled(f"That makes {size:,} characters, and {limit}."))
            return
        lines = lines_of(event.text)
        text = as_sentences(lines) if len(lines) > 1 else clean(event.text).strip("\n")
        self.replace(text, *self.selection)


class Prompt(TextInput):
    BINDINGS = [
        Binding("up", "recall(-1)", show=False),
        Binding("down", "recall(1)", show=False),
        Binding("tab", "complete", show=False),
    ]

    @dataclass
    class Entered(Message):
        line: str

    def __init__(self, completions: Callable[[str], Awaitable[list[str]]]) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._completions = completions
        self._lines = [""]
        """What has been typed, and last the draft."""
        self._at = 0
        self._offered: list[str] = []

    def on_key(self, event: events.Key) -> None:
        # Not a binding: those run late, when a fast typist's next line has begun to arrive.
        if event.key in ("enter", "ctrl+j"):
            event.stop()
            self.post_message(self.Entered(self._take()))

    def _take(self) -> str:
        line, self.value = self.value, ""
        self._lines[-1:] = [line, ""] if line.strip() and [line] != self._lines[-2:-1] else [""]
        self._at = len(self._lines) - 1
        return line

    def set_aside(self) -> None:
        """Empties the line. Up brings it back."""
        self._take()

    def forget(self) -> None:
        """So that the next person at the keyboard can't recall what the last one typed."""
        self.value, self._lines, self._at = "", [""], 0

    def action_recall(self, step: int) -> None:
        if self._at == len(self._lines) - 1:
            self._lines[-1] = self.value
        if 0 <= self._at + step < len(self._lines):
            self._at += step
            self._put(self._lines[self._at])

    async def action_complete(self) -> None:
        """Again for the next one. With nothing typed, Tab moves on to the panes."""
        if not self.value.strip():
            self.screen.focus_next()
            return
        if self.value in self._offered and len(self._offered) > 1:
            self._put(self._offered[(self._offered.index(self.value) + 1) % len(self._offered)])
            return
        typed = self.value
        self._offered = await self._completions(typed)
        if self._offered and self.value == typed:
            self._put(self._offered[0])

    def _put(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)
