"""Tells a command to the program from a line for the game."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from bunker_tui.files.errors import BunkerError, did_you_mean

PANEL = "panel"

_BARE = ("help", "hint", "topics", "map", "save", "load", "transcript", "restart", "quit")
_SLASHED = (*_BARE, "new", "debug", "reload")
_ALIASES = {"?": "help", "hints": "hint", "restore": "load", "q": "quit"}
_SLASHED_ALIASES = _ALIASES | {"exit": "quit"}
# These depend on the line before, so the dialogue reads them.
_OF_THE_DIALOGUE = ("undo", "again", "g", "oops")


class Command(NamedTuple):
    name: str
    argument: str = ""
    confirmed: bool = False
    """The player has answered yes to a question about it."""


def parse_command(line: str, panel_titles: Callable[[], Collection[str]]) -> Command | None:
    """A bare word alone on the line, or a slash. So "save me" is something said."""
    if not line.startswith("/"):
        word = line.lower() if len(line) == 1 else line.lower().rstrip(".")
        name = _ALIASES.get(word, word)
        return Command(name) if name in _BARE else None
    word, _, argument = line[1:].lstrip().partition(" ")
    word = word.lower()
    if word in _OF_THE_DIALOGUE:
        # Or else the line would be taken for speech, and cost a turn.
        if line.lower() != f"/{word}" and not re.fullmatch(r"/oops \S+", line, re.IGNORECASE):
            raise BunkerError(f'Type "/{word}" alone on the line.')
        return None
    if (name := _SLASHED_ALIASES.get(word, word)) in _SLASHED:
        return Command(name, argument)
    titles = panel_titles()
    if (title := line[1:].strip().lower()) in titles:
        return Command(PANEL, title)
    advice = did_you_mean(word, [*_SLASHED, *_SLASHED_ALIASES, *_OF_THE_DIALOGUE, *titles])
    raise BunkerError(f'There is no command "/{word[:40]}".{advice or " Try /help."}')


def is_program_command(line: str) -> bool:
    """Whether the program takes the line for itself, so that it never reaches the world."""
    return line.startswith("/") or line in _OF_THE_DIALOGUE or bool(parse_command(line, tuple))
