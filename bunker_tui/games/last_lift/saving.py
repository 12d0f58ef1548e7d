"""The state as plain data, and back."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.rules import MisfitError
from bunker_tui.games.common.deltas import typed_state
from bunker_tui.games.last_lift.bots.learning import lessons
from bunker_tui.games.last_lift.resolving.ledger import seen_by
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Deed, Person, State
from bunker_tui.games.last_lift.terms import ARCHIVE, GONE, STORE, Step

_SCALARS = (str, int)
_FIELDS = {
    State: [field.name for field in fields(State) if field.name not in ("logs", "lessons")],
    Person: [field.name for field in fields(Person)],
}


def plain(value: Any) -> Any:
    """Records become tables without their empty fields."""
    if type(value) is Deed:
        return {name: item for name, item in zip(Deed._fields, value, strict=False) if item}
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if names := _FIELDS.get(type(value)) or getattr(value, "_fields", None):
        return {name: plain(item) for name in names if (item := getattr(value, name))}
    return [plain(item) for item in value]


def restore(book: WorldSchema, delta: Delta) -> State:
    state = typed_state(State, delta)
    if unknown := sorted(set(_unknown(book, state))):
        raise MisfitError(f"The world no longer has: {', '.join(unknown)}.")
    if not _whole(book, state):
        raise MisfitError("The saved game's residents, clues or rounds don't fit this world.")
    # A file may list these in any order, and the rules go round the residents in the world's.
    state.people = {seat: state.people[seat] for seat in book.resident}
    state.logs = {
        seat: tuple(seen for deed in state.history for seen in seen_by(deed, seat))
        for seat in state.people
    }
    state.lessons = {seat: lessons(book, mind) for seat, mind in state.minds.items()}
    return state


def _unknown(book: WorldSchema, state: State) -> Iterator[str]:
    layout = state.layout
    seats = [*state.people, *state.sealed, *state.survivors, *state.minds]
    seats += [seat for matter in state.matters for seat in (*matter.waiting, *matter.seats)]
    seats += [seat for deed in state.history for seat in (deed.seat, deed.target) if seat]
    sources = [note.source for person in state.people.values() for note in person.notes.values()]
    due = [matter.item for matter in state.matters if matter.step == Step.DILEMMA]
    for names, known in (
        ([layout.puzzle], book.puzzle),
        ([layout.scarcity], book.scarcity),
        (layout.threats, book.threat),
        ([*layout.dilemmas, *due], book.dilemma),
        (state.holders, book.thing),
        (seats, book.resident),
        (sources, [*book.resident, ARCHIVE]),
        (state.holders.values(), [*book.resident, STORE, GONE]),
    ):
        yield from (name for name in names if name not in known)


def _whole(book: WorldSchema, state: State) -> bool:
    layout, seats = state.layout, set(book.resident)
    clues = book.puzzle[layout.puzzle].clue
    values = [*layout.answers.items()]
    values += [(c, note.value) for p in state.people.values() for c, note in p.notes.items()]
    return (
        set(state.people) == set(state.told) == seats
        and all(set(person.trust) == seats - {seat} for seat, person in state.people.items())
        and set(layout.answers) == set(clues)
        and all(clue in clues and 0 <= value < len(clues[clue].values) for clue, value in values)
        and 1 <= state.round <= layout.rounds == len(layout.threats)
        and 1 <= state.capacity < len(seats)
        and (state.ended is not None or not set(state.asked()) <= set(state.sealed))
    )
