"""What a resident is told without making a move: on asking, each round, and after the end."""

from collections.abc import Iterator

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event, Outcome, Style
from bunker_tui.games.escape import panes
from bunker_tui.games.escape.schema import Book
from bunker_tui.games.escape.state import State
from bunker_tui.games.escape.terms import Kind
from bunker_tui.games.escape.view import LiftView, resident_view, watch_view
from bunker_tui.games.escape.wording import Names, fill

LOOK = "look"
"""Also the id of its intent. It is no move, so it takes no time and is never among the legal."""
LOOKS = (LOOK, "examine", "inventory")


def look(book: Book, view: LiftView, action: Action) -> Outcome:
    told = panes.about(book, view, action.target or "") or "\n".join(panes.summary(book, view))
    return Outcome([Event("looked", (told,), audience=(view.seat,))])


def survey(book: Book, state: State, seat: str) -> Event:
    """The main pane in a line or two, for front ends that have no panes."""
    if seat in state.people:
        told = panes.standing(book, resident_view(book, state, seat))
    else:
        told = panes.watcher_standing(book, watch_view(book, state))
    return Event("surveyed", (told,), style=Style.SURVEY, audience=(seat,))


def revelations(book: Book, state: State, seat: str) -> Iterator[Event]:
    """The wrongs that the seat never found out."""
    names = Names(book, state.layout.puzzle)
    hidden: list[tuple[str, str, str]] = []
    for deed in state.history:
        if deed.target != seat:
            continue
        if text := book.deed[deed.kind].afterwards:
            lie = deed.price if deed.kind == Kind.BLUFFED else deed.item
            about = "" if deed.kind in (Kind.STOLE, Kind.PEEKED) else lie
            hidden.append((deed.seat, about, fill(text, round=deed.round, **names.facts(deed))))
        elif deed.kind in (Kind.EXPOSED, Kind.CONVICTED):
            hidden = [wrong for wrong in hidden if wrong[:2] != (deed.seat, deed.item)]
    if hidden:
        told = " ".join([book.story.revealed, *(text for _, _, text in hidden)])
        yield Event("revealed", (told,), style=Style.NOTE, audience=(seat,))
