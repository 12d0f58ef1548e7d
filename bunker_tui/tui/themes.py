"""The colours. Stylesheets use only these variables, and no colour carries meaning alone."""

from textual.theme import Theme

SPEAKER_COLOURS = 13
"""One for each seat of the largest game, and one for its host."""
_ON_DARK = (
    "#7fc8f0 #f59fc0 #b5e06e #c3a6ff #5fdcc0 #ff9d7a #a0b0ff #f0ee8a #ee8ff0 #6fd58a #ff8a96"
    " #c9e6ee"
)
_ON_LIGHT = (
    "#174f7c #a3245f #4a6b00 #6236b0 #006b60 #a84300 #2f45c0 #6e6000 #8f2490 #14702f #b3202c"
    " #3c5560 #6b3d2a"
)


def _theme(name: str, *, dark: bool, dim: str, edge: str, speakers: str, **colours: str) -> Theme:
    primary, background = colours["primary"], colours["background"]
    variables = {
        "dim": dim,
        "edge": edge,
        **{f"speaker-{number}": colour for number, colour in enumerate(speakers.split())},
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
        speakers=f"#ffc75a {_ON_DARK}",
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
        speakers=_ON_LIGHT,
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
        speakers=f"#00ffff {_ON_DARK}",
        note="#7dff7d",
        warning="#ffb3b3",
        dim="#dddddd",
        edge="#ffffff",
    ),
)

DEFAULT_VARIABLES = THEMES[0].variables
"""So that the stylesheet still parses under a theme of Textual's own."""
