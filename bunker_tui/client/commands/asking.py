"""Commands that ask the game for something: help, a hint, topics, a panel."""

from typing import TYPE_CHECKING

from bunker_tui.client.reply import HintGiven
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.panels import Bullets, Grid, Map, Panel

if TYPE_CHECKING:
    from bunker_tui.client.session import Session

_ALONE = (
    ("undo", "take back a turn"),
    ("oops", "take back a misread line, and pick another reading"),
    ("again", "repeat your last action (g)"),
    ("topics", "what is worth asking about now"),
)
_ALWAYS = (
    ("hint", "a nudge; ask again for more"),
    ("/save NAME", "make a bookmark; the game also saves itself every turn"),
    ("/load NAME", "go on from a save; load alone lists them"),
    ("transcript", "write the story so far to a text file"),
    ("restart", "start again; this game stays saved"),
    ("quit", "stop for now"),
)


def help_panels(session: "Session") -> list[Panel]:
    presenter, view = session.world.presenter, session.view
    titles = " ".join(f"/{panel.title.lower()}" for panel in presenter.panels(view)[1:])
    rows = (*(() if session.world.group else _ALONE), (titles, "show that panel"), *_ALWAYS)
    return [*presenter.help(view), Panel("Commands", (Grid((), rows),))]


def named_panels(session: "Session") -> dict[str, Panel]:
    presenter, view = session.world.presenter, session.view
    return {p.title.lower(): p for p in (*presenter.help(view), *presenter.panels(view))}


def help_(session: "Session", argument: str) -> None:
    if session.manner.screens:
        session.reply.wish = "help"
    else:
        session.reply.panels += help_panels(session)


def map_(session: "Session", argument: str) -> None:
    """In a game without rooms, the main panel is the nearest thing to a map."""
    panels = session.world.presenter.panels(session.view)
    maps = [panel for panel in panels if any(isinstance(block, Map) for block in panel.blocks)]
    session.reply.panels.append((maps or panels)[0])


def topics(session: "Session", argument: str) -> None:
    worth = tuple(session.world.presenter.topics(session.view))
    session.reply.panels.append(Panel("Topics", (Bullets(worth, "Nothing, here and now."),)))


def hint(session: "Session", argument: str) -> None:
    from bunker_tui.client.hints import hint_for

    game = session.game
    found = hint_for(game.world, session.dialogue.parser, game.state, game.view)
    session.hints_given = level = min(session.hints_given + 1, 3)
    exact = f"Type: {found.command}" if found.command else found.clue or found.nudge
    text = (found.nudge, found.clue or found.nudge, exact)[level - 1]
    session.reply.hint = HintGiven(level, found.command if level == 3 else None)
    game.say(Style.NOTE, f"Hint {level} of 3: {text}")
    session.settle()
