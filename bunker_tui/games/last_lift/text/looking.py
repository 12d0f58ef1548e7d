"""What a resident is told without making a move: on asking, each round, and after the end."""

from collections.abc import Iterator

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event, Outcome, Style
from bunker_tui.engine.placeholders import capital, filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.last_lift.terms import STORE, DeedKind, Topic
from bunker_tui.games.last_lift.text import panes
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.view import LiftView, resident_view, watch_view

LOOK = "look"
"""Also the id of its intent. It is no move, so it takes no time and is never among the legal."""
LOOKS = (LOOK, "examine", "inventory")


def look(schema: WorldSchema, view: LiftView, action: Action) -> Outcome:
    subject = action.target or (Topic.INVENTORY if action.verb == Topic.INVENTORY else "")
    told = _about(schema, view, subject) or _on_topic(schema, view, subject)
    return Outcome([Event("looked", (told,), audience=(view.seat,))])


def _about(schema: WorldSchema, view: LiftView, name: str) -> str:
    """What the seat knows of another resident, a thing or a clue. Empty for anything else."""
    names = Names(schema, view.puzzle)
    if name in view.others:
        return f"{schema.resident[name].voice}\n{panes.person(schema, view, name)}"
    if name in schema.thing:
        where = panes.whereabouts(names, view, name)
        return f"{capital(names(name))}: {schema.thing[name].about}. {where}"
    if name in view.notes:
        return f"{panes.noted(names, view, name)}."
    return "{}: {}.".format(*panes.need(names, view, name)) if name in names.puzzle.clue else ""


def _on_topic(schema: WorldSchema, view: LiftView, topic: str) -> str:
    """Only what was asked, since a small screen has no room for all of it."""
    names = Names(schema, view.puzzle)
    match topic:
        case Topic.RULES:
            return f"{schema.story.goal}\n{panes.needs(schema, view)}"
        case Topic.STORE:
            uses = [
                f"{names(thing)} ({schema.thing[thing].about})" for thing in view.things_at(STORE)
            ]
            return f"In the store: {listed(uses) or 'nothing'}."
        case Topic.NEEDS:
            return panes.needs(schema, view)
        case Topic.CLOCK:
            return panes.clock(schema, view)
        case Topic.AIR:
            others = [f"{names(seat)} has {other.air}" for seat, other in view.others.items()]
            return f"Your air is {view.air} of {schema.numbers.most_air}. {listed(others)}."
        case Topic.STRESS:
            return filled(
                schema.story.stress, {"stress": view.stress, **schema.numbers.model_dump()}
            )
        case Topic.PEOPLE:
            return "\n".join(panes.people(schema, view))
        case Topic.INVENTORY:
            notes = [f"{panes.noted(names, view, clue)}." for clue in sorted(view.notes)]
            return " ".join([f"You hold {names.all(view.inventory)}.", *notes])
    return "\n".join(panes.summary(schema, view))


def survey(schema: WorldSchema, state: State, seat: str) -> Event:
    """The main pane in a line or two, for front ends that have no panes."""
    if seat in state.people:
        told = panes.standing(schema, resident_view(schema, state, seat))
    else:
        told = panes.watcher_standing(schema, watch_view(schema, state))
    return Event("surveyed", (told,), style=Style.SURVEY, audience=(seat,))


def revelations(schema: WorldSchema, state: State, seat: str) -> Iterator[Event]:
    """The wrongs that the seat never found out."""
    names = Names(schema, state.layout.puzzle)
    hidden: list[tuple[str, str, str]] = []
    for deed in state.history:
        if deed.target != seat:
            continue
        if text := schema.deed[deed.kind].afterwards:
            lie = deed.price if deed.kind == DeedKind.BLUFFED else deed.item
            about = "" if deed.kind in (DeedKind.STOLE, DeedKind.PEEKED) else lie
            facts = {"round": deed.round, **names.facts(deed)}
            hidden.append((deed.seat, about, filled(text, facts)))
        elif deed.kind in (DeedKind.EXPOSED, DeedKind.CONVICTED):
            hidden = [wrong for wrong in hidden if wrong[:2] != (deed.seat, deed.item)]
    if hidden:
        told = " ".join([schema.story.revealed, *(text for _, _, text in hidden)])
        yield Event("revealed", (told,), style=Style.NOTE, audience=(seat,))
