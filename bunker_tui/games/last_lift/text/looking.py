"""What a resident is told without making a move: on asking, each round, and after the end."""

from collections.abc import Iterator

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event, Outcome, Style
from bunker_tui.engine.placeholders import capital, filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.last_lift.terms import STORE, Kind, Topic
from bunker_tui.games.last_lift.text import panes
from bunker_tui.games.last_lift.text.wording import Names
from bunker_tui.games.last_lift.view import LiftView, resident_view, watch_view

LOOK = "look"
"""Also the id of its intent. It is no move, so it takes no time and is never among the legal."""
LOOKS = (LOOK, "examine", "inventory")


def look(book: WorldSchema, view: LiftView, action: Action) -> Outcome:
    subject = action.target or (Topic.INVENTORY if action.verb == Topic.INVENTORY else "")
    told = _about(book, view, subject) or _on_topic(book, view, subject)
    return Outcome([Event("looked", (told,), audience=(view.seat,))])


def _about(book: WorldSchema, view: LiftView, name: str) -> str:
    """What the seat knows of another resident, a thing or a clue. Empty for anything else."""
    names = Names(book, view.puzzle)
    if name in view.others:
        return f"{book.resident[name].voice}\n{panes.person(book, view, name)}"
    if name in book.thing:
        where = panes.whereabouts(names, view, name)
        return f"{capital(names(name))}: {book.thing[name].about}. {where}"
    if name in view.notes:
        return f"{panes.noted(names, view, name)}."
    return "{}: {}.".format(*panes.need(names, view, name)) if name in names.puzzle.clue else ""


def _on_topic(book: WorldSchema, view: LiftView, topic: str) -> str:
    """Only what was asked, since a small screen has no room for all of it."""
    names = Names(book, view.puzzle)
    match topic:
        case Topic.RULES:
            return f"{book.story.goal}\n{panes.needs(book, view)}"
        case Topic.STORE:
            uses = [
                f"{names(thing)} ({book.thing[thing].about})" for thing in view.things_at(STORE)
            ]
            return f"In the store: {listed(uses) or 'nothing'}."
        case Topic.NEEDS:
            return panes.needs(book, view)
        case Topic.CLOCK:
            return panes.clock(book, view)
        case Topic.AIR:
            others = [f"{names(seat)} has {other.air}" for seat, other in view.others.items()]
            return f"Your air is {view.air} of {book.numbers.most_air}. {listed(others)}."
        case Topic.STRESS:
            return filled(book.story.stress, {"stress": view.stress, **book.numbers.model_dump()})
        case Topic.PEOPLE:
            return "\n".join(panes.people(book, view))
        case Topic.INVENTORY:
            notes = [f"{panes.noted(names, view, clue)}." for clue in sorted(view.notes)]
            return " ".join([f"You hold {names.all(view.inventory)}.", *notes])
    return "\n".join(panes.summary(book, view))


def survey(book: WorldSchema, state: State, seat: str) -> Event:
    """The main pane in a line or two, for front ends that have no panes."""
    if seat in state.people:
        told = panes.standing(book, resident_view(book, state, seat))
    else:
        told = panes.watcher_standing(book, watch_view(book, state))
    return Event("surveyed", (told,), style=Style.SURVEY, audience=(seat,))


def revelations(book: WorldSchema, state: State, seat: str) -> Iterator[Event]:
    """The wrongs that the seat never found out."""
    names = Names(book, state.layout.puzzle)
    hidden: list[tuple[str, str, str]] = []
    for deed in state.history:
        if deed.target != seat:
            continue
        if text := book.deed[deed.kind].afterwards:
            lie = deed.price if deed.kind == Kind.BLUFFED else deed.item
            about = "" if deed.kind in (Kind.STOLE, Kind.PEEKED) else lie
            facts = {"round": deed.round, **names.facts(deed)}
            hidden.append((deed.seat, about, filled(text, facts)))
        elif deed.kind in (Kind.EXPOSED, Kind.CONVICTED):
            hidden = [wrong for wrong in hidden if wrong[:2] != (deed.seat, deed.item)]
    if hidden:
        told = " ".join([book.story.revealed, *(text for _, _, text in hidden)])
        yield Event("revealed", (told,), style=Style.NOTE, audience=(seat,))
