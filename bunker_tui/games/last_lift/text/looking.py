"""What a resident is told without making a move: on asking, each round, and after the end."""

from collections.abc import Iterator

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Event, Outcome, Style
from bunker_tui.engine.placeholders import capital, filled
from bunker_tui.files.text import listed
from bunker_tui.games.common.events import literal
from bunker_tui.games.last_lift.resolving.ledger import UNSEEN_THEFTS
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.last_lift.terms import STORE, DeedKind, LiftStep, Topic
from bunker_tui.games.last_lift.text import panes
from bunker_tui.games.last_lift.text.gate import gate_briefing, holding_odds
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.text.watching import watcher_standing
from bunker_tui.games.last_lift.view import LiftView, resident_view, watch_view

LOOK = "look"
"""Also the id of its intent. It is no move, so it takes no time and is never among the legal."""
LOOKS = (LOOK, "examine", "inventory")


def look(schema: WorldSchema, view: LiftView, action: Action) -> Outcome:
    """Answers a question about a resident, a thing, a clue or a topic."""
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
    names, say = Names(schema, view.puzzle, view.seat), schema.say
    numbers = schema.numbers.model_dump()
    stored = [f"{names(thing)} ({schema.thing[thing].about})" for thing in view.things_at(STORE)]
    air = [say("their_air", who=names(seat), air=other.air) for seat, other in view.others.items()]
    notes = [f"{panes.noted(names, view, clue)}." for clue in sorted(view.notes)]
    gate = f"{say('gate_rules', **numbers)} {holding_odds(schema, view)}".strip()
    answers: dict[str, str] = {
        Topic.RULES: f"{schema.story.goal}\n{panes.needs(schema, view)}",
        Topic.STORE: say("store", things=listed(stored) or say("nothing")),
        Topic.NEEDS: panes.needs(schema, view),
        Topic.CLOCK: panes.clock(schema, view),
        Topic.AIR: f"{panes.own_air(schema, view)} {listed(air)}.",
        Topic.STRESS: filled(schema.story.stress, {"stress": view.stress, **numbers}),
        Topic.PEOPLE: "\n".join(panes.people(schema, view)),
        Topic.INVENTORY: " ".join([say("you_hold", things=names.all(view.inventory)), *notes]),
        Topic.PROMISES: "\n".join(panes.promises(names, view)) or say("no_promises"),
        Topic.GATE: gate_briefing(schema, view) if view.step == LiftStep.GATE else gate,
    }
    return answers.get(topic) or "\n".join(panes.summary(schema, view))


def survey(schema: WorldSchema, state: State, seat: str) -> Iterator[Event]:
    """How things stand: the odds at a gate, or else the main pane for front ends that have none."""
    if seat not in state.people:
        if state.step == LiftStep.MOVE:
            told = watcher_standing(schema, watch_view(schema, state))
            yield literal("surveyed", told, style=Style.SURVEY, to=[seat])
        return
    view = resident_view(schema, state, seat)
    if state.step == LiftStep.GATE:
        yield literal("weighed", gate_briefing(schema, view), style=Style.NOTE, to=[seat])
    elif state.step == LiftStep.MOVE:
        yield literal("surveyed", panes.standing(schema, view), style=Style.SURVEY, to=[seat])


def revelations(schema: WorldSchema, state: State, seat: str) -> Iterator[Event]:
    """The wrongs that the seat never found out."""
    names = Names(schema, state.layout.puzzle)
    hidden: list[tuple[str, str, str]] = []
    for deed in state.history:
        if deed.target != seat:
            continue
        if text := schema.deed[deed.kind].afterwards:
            lie = deed.price if deed.kind == DeedKind.BLUFFED else deed.item
            about = "" if deed.kind in UNSEEN_THEFTS else lie
            facts = {"round": deed.round, **names.facts(deed)}
            hidden.append((deed.seat, about, filled(text, facts)))
        elif deed.kind in (DeedKind.EXPOSED, DeedKind.CONVICTED):
            hidden = [wrong for wrong in hidden if wrong[:2] != (deed.seat, deed.item)]
    if hidden:
        told = " ".join([schema.story.revealed, *(text for _, _, text in hidden)])
        yield Event("revealed", (told,), style=Style.NOTE, audience=(seat,))
