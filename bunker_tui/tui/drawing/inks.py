"""The styles that drawing uses, as the present theme gives them."""

from typing import NamedTuple

from rich.style import Style
from textual.app import App


class Inks(NamedTuple):
    dim: Style
    bright: Style
    speech: Style
    note: Style
    warning: Style


def inks_of(app: App[object]) -> Inks:
    colours = app.theme_variables
    names = ("dim", "primary", "speech", "success", "warning")
    return Inks(*(Style(color=colours[name][:7]) for name in names))
