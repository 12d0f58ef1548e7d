"""The styles that drawing uses, as the present theme gives them."""

from typing import NamedTuple

from rich.style import Style
from textual.app import App

from bunker_tui.tui.base_app import BaseApp
from bunker_tui.tui.themes import SPEAKER_COLOURS


class Inks(NamedTuple):
    dim: Style
    bright: Style
    edge: Style
    note: Style
    warning: Style
    voices: tuple[Style, ...]
    speakers: dict[str, int]
    """The game's speakers so far, numbered as they came. `speaker` adds to it."""

    def speaker(self, name: str) -> Style:
        number = self.speakers.setdefault(name, len(self.speakers))
        return self.voices[number % len(self.voices)]


def inks_of(app: App[object]) -> Inks:
    assert isinstance(app, BaseApp)

    def ink(name: str) -> Style:
        return Style(color=app.theme_variables[name][:7])

    voices = tuple(ink(f"speaker-{number}") for number in range(SPEAKER_COLOURS))
    dim, bright, edge, note, warning = map(ink, ("dim", "primary", "edge", "success", "warning"))
    return Inks(dim, bright, edge, note, warning, voices, app.speakers)
