"""Restores a saved state, and checks that it fits the world."""

from collections.abc import Iterator

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.rules import MisfitError
from bunker_tui.games.common.deltas import typed_state
from bunker_tui.games.last_lift.bots.learning import lessons
from bunker_tui.games.last_lift.resolving.ledger import seen_by
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.last_lift.terms import ARCHIVE, FAVOURS, GONE, STORE, LiftStep


def restore(schema: WorldSchema, delta: Delta) -> State:
    state = typed_state(State, delta)
    if unknown := sorted(set(_unknown(schema, state))):
        raise MisfitError(f"The world no longer has: {', '.join(unknown)}.")
    if not _whole(schema, state):
        raise MisfitError("The saved game's residents, clues or rounds don't fit this world.")
    # A file may list these in any order, and the rules go round the residents in the world's.
    state.people = {seat: state.people[seat] for seat in schema.resident}
    state.logs = {
        seat: tuple(seen for deed in state.history for seen in seen_by(deed, seat))
        for seat in state.people
    }
    state.lessons = {seat: lessons(schema, mind) for seat, mind in state.minds.items()}
    return state


def _unknown(schema: WorldSchema, state: State) -> Iterator[str]:
    layout = state.layout
    seats = [*state.people, *state.sealed, *state.survivors, *state.minds]
    seats += [seat for decision in state.matters for seat in (*decision.waiting, *decision.seats)]
    seats += [seat for deed in state.history for seat in (deed.seat, deed.target) if seat]
    seats += [seat for each in state.proposals for seat in (*each.waiting, *each.seats)]
    seats += [seat for promise in state.promises for seat in promise[:2]]
    sources = [note.source for person in state.people.values() for note in person.notes.values()]
    due = [decision.item for decision in state.matters if decision.step == LiftStep.DILEMMA]
    for names, known in (
        ([layout.puzzle], schema.puzzle),
        ([layout.scarcity], schema.scarcity),
        (layout.threats, schema.threat),
        ([*layout.dilemmas, *due], schema.dilemma),
        (state.holders, schema.thing),
        (seats, schema.resident),
        (sources, [*schema.resident, ARCHIVE]),
        (state.holders.values(), [*schema.resident, STORE, GONE]),
    ):
        yield from (name for name in names if name not in known)


def _whole(schema: WorldSchema, state: State) -> bool:
    layout, seats = state.layout, set(schema.resident)
    clues = schema.puzzle[layout.puzzle].clue
    values = [*layout.answers.items()]
    values += [(c, note.value) for p in state.people.values() for c, note in p.notes.items()]
    return (
        set(state.people) == set(state.told) == seats
        and all(set(person.trust) == seats - {seat} for seat, person in state.people.items())
        and set(layout.answers) == set(clues)
        and all(clue in clues and 0 <= value < len(clues[clue].values) for clue, value in values)
        and all(each.item in ("", *FAVOURS, *clues, *state.holders) for each in state.promises)
        and 1 <= state.round <= layout.rounds == len(layout.threats)
        and 1 <= state.capacity < len(seats)
        and (state.ended is not None or not set(state.asked()) <= set(state.sealed))
    )
