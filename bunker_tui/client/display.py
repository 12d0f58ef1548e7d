"""What a front end draws besides the log. As plain data, it can cross a thread or a socket."""

from collections.abc import Sequence
from typing import NamedTuple

from bunker_tui.engine.offer import Offer
from bunker_tui.engine.panels import Panel
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.view import Ending, View
from bunker_tui.engine.world import AnyWorld


class Display(NamedTuple):
    title: str
    """The world's."""
    place: str
    """Where or when the seat is."""
    log_title: str
    panels: Sequence[Panel]
    over: bool
    ending: Ending | None
    can_undo: bool
    has_menu: bool
    menu: Sequence[str] = ()
    """The numbered choices: those of an open question, or else the game's own."""
    invitation: str = ""
    """A short line for the empty input."""
    ask: str | None = None
    """The kind of the open question."""
    cover: str | None = None
    """The person who must take the keyboard before play goes on."""
    public_talk: Sequence[Passage] = ()
    """With a `cover`: the latest of what every seat has heard."""
    waiting_for: str = ""
    """In a hosted game, a few words that name the others who have yet to move."""
    watching: bool = False
    has_saves: bool = True
    """Whether saves can be made, loaded and restarted from here. A guest has none."""
    offers: Sequence[Offer] = ()
    """After a win: the other ways to play this world."""


def display_of(world: AnyWorld, view: View) -> Display:
    """The part that depends on the view alone."""
    voices = () if world.has_bots else world.presenter.briefing(view).voices
    return Display(
        world.identity.title,
        f"{view.title} · turn {view.turn}" if world.can_undo else view.title,
        " · ".join(voices) or "Log",
        world.presenter.panels(view),
        view.over,
        view.ending,
        world.can_undo,
        world.has_menu,
    )
