"""The turn of a round: its threat strikes, the lift charges, and time runs down."""

from zlib import crc32

from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import PendingDecision, State
from bunker_tui.games.last_lift.terms import GONE, DeedKind, Ended, LiftStep


def begin_round(ledger: Ledger) -> None:
    schema, state = ledger.schema, ledger.state
    before = schema.stage_at(state.left)
    state.round += 1
    state.moved = False
    ledger.enter(DeedKind.ROUND, item=state.layout.threats[state.round - 1], amount=state.power)
    stage = schema.stage_at(state.left)
    if stage is not before:
        ledger.enter(DeedKind.STAGE, item=stage.id)
        for seat in state.people:
            ledger.stress(seat, stage.stress)
    if state.power >= schema.numbers.power_floor and not state.live:
        state.live = True
        ledger.enter(DeedKind.POWERED)
    for due, dilemma in zip(schema.numbers.dilemma_rounds, state.layout.dilemmas, strict=False):
        if due == state.round:
            state.matters = (PendingDecision(LiftStep.DILEMMA, tuple(state.people), item=dilemma),)
            ledger.enter(DeedKind.POSED, price=dilemma)


def end_round(ledger: Ledger) -> None:
    state = ledger.state
    state.bonds += (sum(sum(person.trust.values()) for person in state.people.values()),)
    if state.left == 1:
        state.ended = Ended.TIME
        ledger.enter(DeedKind.LOST)
        return
    _strike(ledger)
    _open_canisters(ledger)
    progress = progress_hash(state)
    state.still = state.still + 1 if progress == state.progress else 0
    state.progress = progress
    among_bots = not any(person.attended for person in state.people.values())
    if state.still >= ledger.numbers.still_rounds and among_bots:
        state.ended = Ended.STAGNATION
        ledger.enter(DeedKind.STAGNATED)
        return
    ledger.power(ledger.puzzle.gain)
    begin_round(ledger)


def progress_hash(state: State) -> int:
    """Of what the residents have changed. Air, stress and charge move with the clock alone."""
    facts = [f"{thing}@{holder}" for thing, holder in state.holders.items()]
    for seat, person in state.people.items():
        facts += [f"{seat}:{c}={note.value}{note.sure}" for c, note in person.notes.items()]
        facts += [f"{seat}>{other}={trust}" for other, trust in person.trust.items()]
    return crc32(" ".join(sorted(facts)).encode())


def _strike(ledger: Ledger) -> None:
    state = ledger.state
    stage = ledger.schema.stage_at(state.left)
    threat = state.layout.threats[state.round - 1]
    shield = ledger.schema.threat[threat].shield
    chance = state.chance("", "threat")
    if not chance.happens(stage.hazard):
        return
    ledger.enter(DeedKind.HAZARD, item=threat)
    for seat in list(state.people) if stage.everyone else [chance.pick(list(state.people))]:
        if state.holders.get(shield) == seat and shield not in _all_missing(state):
            ledger.enter(DeedKind.SHIELDED, seat, item=shield)
            continue
        ledger.air(seat, -stage.harm)
        close = state.people[seat].air <= ledger.numbers.low_air
        ledger.enter(
            DeedKind.FELLED if close else DeedKind.STRUCK, seat, item=threat, amount=stage.harm
        )


def _all_missing(state: State) -> list[str]:
    """A thief can't use these in front of their owner."""
    return [thing for person in state.people.values() for thing in person.missing]


def _open_canisters(ledger: Ledger) -> None:
    state = ledger.state
    for seat, person in state.people.items():
        if person.air > ledger.numbers.low_air:
            continue
        for thing in state.things(seat):
            if air := ledger.schema.thing[thing].air:
                ledger.air(seat, air)
                ledger.hand(thing, GONE)
                ledger.enter(DeedKind.BREATHED, seat, item=thing, amount=air)
                break
