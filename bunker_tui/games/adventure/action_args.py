"""What an action may carry in its `args`: exact words, and the character told to do it."""

from bunker_tui.engine.action import Action
from bunker_tui.files.text import one_line

TEXT = "text"
ACTOR = "actor"

_WRAPPING = " \"'“”‘’„«».,;:!?"


def exact(text: object) -> str:
    """Words as they are compared: without case, stray spaces, or the marks around them."""
    return one_line(str(text)).casefold().strip(_WRAPPING)


def text_of(action: Action) -> str | None:
    return exact(action.args[TEXT]) if TEXT in action.args else None


def actor_of(action: Action) -> str | None:
    return exact(action.args[ACTOR]) if ACTOR in action.args else None
