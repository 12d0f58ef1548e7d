"""Commands to the program rather than to the world. None of them is a turn."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bunker_tui.client.commands import asking, authoring, saving
from bunker_tui.files.errors import BunkerError, did_you_mean

if TYPE_CHECKING:
    from bunker_tui.client.session import Session

Command = Callable[["Session", str], None]

_BARE: dict[str, Command] = {
    "help": asking.help_,
    "?": asking.help_,
    "hint": asking.hint,
    "hints": asking.hint,
    "topics": asking.topics,
    "map": asking.map_,
    "save": saving.save,
    "load": saving.load,
    "restore": saving.load,
    "transcript": saving.transcript,
    "restart": saving.restart,
    "quit": saving.quit_,
    "q": saving.quit_,
}
_SLASHED: dict[str, Command] = _BARE | {
    "new": saving.new,
    "exit": saving.quit_,
    "debug": authoring.debug,
    "reload": authoring.reload,
}
# These depend on the line before, so the dialogue reads them.
_OF_THE_DIALOGUE = ("undo", "again", "g", "oops")


def find_command(session: "Session", line: str) -> Callable[[], None] | None:
    """A bare word alone on the line, or a slash. So "save me" is something said."""
    if not line.startswith("/"):
        word = line.lower() if len(line) == 1 else line.lower().rstrip(".")
        return partial(_BARE[word], session, "") if word in _BARE else None
    word, _, argument = line[1:].lstrip().partition(" ")
    word = word.lower()
    if word in _OF_THE_DIALOGUE:
        # Or else the line would be taken for speech, and cost a turn.
        if line.lower() != f"/{word}" and not re.fullmatch(r"/oops \S+", line, re.IGNORECASE):
            raise BunkerError(f'Type "/{word}" alone on the line.')
        return None
    if word in _SLASHED:
        return partial(_SLASHED[word], session, argument)
    panels = asking.named_panels(session)
    if (title := line[1:].strip().lower()) in panels:
        return lambda: session.reply.panels.append(panels[title])
    advice = did_you_mean(word, [*_SLASHED, *_OF_THE_DIALOGUE, *panels])
    raise BunkerError(f'There is no command "/{word[:40]}".{advice or " Try /help."}')
