"""The colours. Stylesheets use only these variables, and no colour carries meaning alone."""

from textual.theme import Theme


def _theme(name: str, *, dark: bool, dim: str, edge: str, speech: str, **colours: str) -> Theme:
    primary, background = colours["primary"], colours["background"]
    variables = {
        "dim": dim,
        "edge": edge,
        "speech": speech,
        "footer-background": background,
        "footer-key-foreground": primary,
        "footer-description-foreground": dim,
        "block-cursor-background": primary,
        "block-cursor-foreground": background,
        "input-cursor-background": primary,
        "input-cursor-foreground": background,
        "scrollbar": edge,
        "scrollbar-background": background,
    }
    return Theme(
        name,
        primary,
        foreground=colours["foreground"],
        background=background,
        surface=background,
        panel=colours["panel"],
        success=colours["note"],
        warning=colours["warning"],
        error=colours["warning"],
        dark=dark,
        variables=variables,
    )


THEMES = (
    _theme(
        "amber",
        dark=True,
        background="#14100a",
        panel="#2a2010",
        foreground="#e6d5b0",
        primary="#ffb000",
        speech="#ffc75a",
        note="#9fd39a",
        warning="#f2946b",
        dim="#a38d62",
        edge="#6b5322",
    ),
    _theme(
        "light",
        dark=False,
        background="#faf5e9",
        panel="#e9dfc6",
        foreground="#2b2620",
        primary="#8a4b00",
        speech="#174f7c",
        note="#25662b",
        warning="#a32d12",
        dim="#6b6150",
        edge="#b3a482",
    ),
    _theme(
        "high-contrast",
        dark=True,
        background="#000000",
        panel="#000000",
        foreground="#ffffff",
        primary="#ffff00",
        speech="#00ffff",
        note="#7dff7d",
        warning="#ffb3b3",
        dim="#dddddd",
        edge="#ffffff",
    ),
)

DEFAULT_VARIABLES = THEMES[0].variables
"""So that the stylesheet still parses under a theme of Textual's own."""
