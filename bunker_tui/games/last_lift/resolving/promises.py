"""Handing over what was dealt in, and promises: made, falling due, kept and broken."""

from collections.abc import Mapping

from bunker_tui.games.last_lift.resolving import clues
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision, Promise
from bunker_tui.games.last_lift.terms import AIR, BACKING, DeedKind, LiftStep, LiftVerb


def holds(ledger: Ledger, seat: str, item: str) -> bool:
    """Whether the resident could hand it over now."""
    person = ledger.state.people[seat]
    if item == AIR:
        return person.air > 0
    return item == BACKING or item in person.notes or ledger.state.holders.get(item) == seat


def deliver(ledger: Ledger, giver: str, taker: str, item: str, *, lie: bool = False) -> None:
    """Passes on a thing, a clue or a favour, which keeps any promise of it."""
    if item == BACKING:
        make(ledger, giver, taker, item)
        return
    honour(ledger, giver, taker, item)
    if item == AIR:
        ledger.air(giver, -ledger.schema.move[LiftVerb.HELP].air)
        ledger.air(taker, ledger.numbers.aid)
    elif item in ledger.puzzle.clue:
        clues.tell(ledger, giver, taker, item, lie=lie)
    else:
        ledger.hand(item, taker)


def make(ledger: Ledger, seat: str, target: str, item: str) -> None:
    """Puts a promise on the books, or with no item a threat."""
    state = ledger.state
    due = 0 if item == BACKING else state.round + ledger.numbers.promise_rounds
    ledger.withdraw(seat, target, item)
    state.promises += (Promise(seat, target, item, due),)
    if item:
        ledger.enter(DeedKind.OWED if due else DeedKind.SWORN, seat, target, item, amount=due)


def honour(ledger: Ledger, seat: str, target: str, item: str) -> None:
    """Counts a promise of this as kept, if there is one."""
    if ledger.withdraw(seat, target, item):
        ledger.enter(DeedKind.KEPT, seat, target, item)


def fall_due(ledger: Ledger) -> None:
    """At the start of a round: old threats expire, and a promise is put to whoever made it."""
    state = ledger.state
    while state.step == LiftStep.MOVE:
        promise = next((each for each in state.promises if 0 < each.due <= state.round), None)
        if promise is None:
            return
        seat, target, item, _ = promise
        if not item:
            ledger.withdraw(seat, target, item)
            state.people[seat].menace -= 1
            ledger.enter(DeedKind.BACKED_DOWN, seat, target)
        elif item in state.told[target] or state.holders.get(item) == target:
            ledger.withdraw(seat, target, item)
            ledger.enter(DeedKind.RELEASED, seat, target, item)
        elif holds(ledger, seat, item):
            state.matters = (PendingDecision(LiftStep.DUE, (seat,), (target,), item),)
            ledger.enter(DeedKind.DUE, seat, target, item)
        else:
            ledger.withdraw(seat, target, item)
            ledger.enter(DeedKind.FORFEITED, seat, target, item)


def settle(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """A promise that has fallen due is kept or broken."""
    (seat,), (target,), item = decision.waiting, decision.seats, decision.item
    if moves[seat].verb == LiftVerb.RENEGE:
        ledger.break_promise(seat, target, item, LiftVerb.RENEGE)
        return
    ledger.withdraw(seat, target, item)
    ledger.did(seat, LiftMove(LiftVerb.KEEP, target, item), DeedKind.KEPT)
    deliver(ledger, seat, target, item)
