"""The settings, changed one at a time and kept at once."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static

from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.settings import CHOICES, Settings, with_values
from bunker_tui.tui.screens.dialogs import AskText, Choose, Dialog, choices, framed

_SETTINGS = {
    "theme": ("Theme", "The screen's colours."),
    "ai": (
        "Language model",
        "Off sends nothing anywhere. Any other choice sends what you type to that provider, at your"
        " cost, with the key in ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY.",
    ),
    "model": (
        "Narrating model",
        "The id of the model that narrates and plays. Empty is the default.",
    ),
    "parser_model": (
        "Parsing model",
        "The id of the model that reads lines. Empty is the default.",
    ),
    "first_word_seconds": ("Seconds for a first word", "After this the turn finishes offline."),
    "reply_seconds": ("Seconds for a reply", "After this the turn finishes offline."),
    "download": (
        "Fetch the sentence model",
        "A 24 MB download, once, that reads your words better. It runs on this computer.",
    ),
    "sentence_model": (
        "Sentence model folder",
        "A folder that holds it, in place of the download.",
    ),
}


class SettingsScreen(Dialog[None]):
    def __init__(self, settings: Settings, keep: Callable[[str, Any], Settings]) -> None:
        """`keep` applies and saves one value, or raises BunkerError."""
        super().__init__()
        self._settings = settings
        self._keep = keep
        self._list = choices({key: self._row(key) for key in _SETTINGS})
        self._remark = Static(id="remark", markup=False)

    def compose(self) -> ComposeResult:
        yield framed("Settings", "Enter changes · Esc closes", self._list, self._remark)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._remark.update(_SETTINGS[str(event.option.id)][1])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        key = str(event.option.id)
        (label, explanation), value = _SETTINGS[key], getattr(self._settings, key)
        if isinstance(value, bool):
            self._set(key, not value)
            return
        dialog: Dialog[str] = AskText(label, explanation, _written(value))
        if key in CHOICES:
            dialog = Choose(label, {choice: choice for choice in CHOICES[key]})
        self.app.push_screen(dialog, lambda text: None if text is None else self._set(key, text))

    def _set(self, key: str, value: Any) -> None:
        if key.endswith("_seconds") and value.replace(".", "", 1).isdecimal():
            value = float(value)
        try:
            checked = with_values(self._settings, {key: value}, "settings")
            self._settings = self._keep(key, getattr(checked, key))
        except BunkerError as error:
            self._remark.update(error.cause if isinstance(error, FileError) else str(error))
        self._list.replace_option_prompt(key, self._row(key))

    def _row(self, key: str) -> Content:
        return Content(
            f"{_SETTINGS[key][0]:<28}{_written(getattr(self._settings, key)) or 'default'}"
        )


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)
