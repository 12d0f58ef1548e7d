"""How each kind of passage looks."""

from rich.style import Style as Ink
from rich.text import Text

from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.tui.drawing.inks import Inks

_BOLD = Ink(bold=True)
_ITALIC = Ink(italic=True)


def draw_passage(passage: Passage, inks: Inks, crowded: bool = False) -> Text:
    """Where many speak, only their names are coloured."""
    text, speaker = passage.text, passage.speaker
    if passage.style is Style.THOUGHT:
        return Text(f"{speaker} thinks: {text}" if speaker else text, inks.dim + _ITALIC)
    if speaker:
        voice = inks.speaker(speaker)
        return Text.assemble((f"{speaker}  ", voice + _BOLD), (text, "" if crowded else voice))
    before, after, ink = {
        Style.TYPED: ("> ", "", _BOLD),
        Style.READING: ("  (", ")", inks.dim),
        Style.HEADING: ("", "", inks.bright + _BOLD),
        Style.NOTE: ("◆ ", "", inks.note),
        Style.REFUSAL: ("", "", inks.warning),
        Style.QUESTION: ("? ", "", inks.bright + _BOLD),
        Style.NOTICE: ("» ", "", inks.dim + _ITALIC),
    }.get(passage.style, ("", "", Ink()))
    return Text(f"{before}{text}{after}", ink)


def stands_apart(passage: Passage, previous: Passage | None) -> bool:
    """Whether a blank line goes between the two."""
    if previous is None or passage.style is Style.READING:
        return False
    close = (Style.TYPED, Style.READING, Style.HEADING)
    alike = previous.style is passage.style and passage.style in (Style.NOTE, Style.NOTICE)
    return passage.style is Style.TYPED or not (previous.style in close or alike)
