"""The gate: the last choice of those outside, and the struggle that may follow."""

from collections.abc import Mapping, Sequence

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving import clues, promises
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision, Promise
from bunker_tui.games.last_lift.terms import BACKING, DeedKind, Ended, LiftStep, LiftVerb, Motive

_KINDS = {
    LiftVerb.RUSH: DeedKind.RUSHED,
    LiftVerb.BACK: DeedKind.BACKED,
    LiftVerb.STAY: DeedKind.STAYED,
}
_WARM, _COLD = 60, 40
"""The trust at which it shows."""


def open_gate(ledger: Ledger, starter: str) -> None:
    """The lift has started. With room for two, a companion is picked first."""
    if ledger.state.capacity > 1:
        _ask(ledger, PendingDecision(LiftStep.INVITE, (starter,), (starter,)))
    else:
        _ask(ledger, PendingDecision(LiftStep.GATE, ledger.others(starter), (starter,)))


def invite(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """Whoever has promised backing is expected to take that resident along."""
    (host,) = decision.seats
    guest = moves[host].target
    (outsider,) = ledger.others(host, guest)
    ledger.did(host, moves[host], DeedKind.INVITED)
    promises.honour(ledger, host, guest, BACKING)
    if Promise(host, outsider, BACKING) in ledger.state.promises:
        ledger.break_promise(host, outsider, BACKING)
    _ask(ledger, PendingDecision(LiftStep.GATE, (outsider,), (host, guest)))


def settle(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """Those outside rush the last place, back whoever has it, or stay where they are."""
    state = ledger.state
    *safe, rider = decision.seats
    for seat in decision.waiting:
        _choose(ledger, seat, moves[seat]._replace(target=rider))
    rushers = [seat for seat in decision.waiting if moves[seat].verb == LiftVerb.RUSH]
    backers = [seat for seat in decision.waiting if moves[seat].verb == LiftVerb.BACK]
    chance, jam = state.chance(rider, "gate"), ledger.numbers.jam * len(rushers)
    if chance.happens(jam):
        _fall_back(ledger, DeedKind.JAMMED, rider, jam)
    elif not backers and chance.happens(ledger.puzzle.stall):
        _fall_back(ledger, DeedKind.STALLED, rider, ledger.puzzle.stall)
    else:
        winner = _struggle(ledger, rider, backers, rushers) if rushers else rider
        # With two inside, the one who started the lift is still at its panel.
        if winner == rider or safe or _restart(ledger, winner):
            state.survivors = tuple(seat for seat in state.people if seat in (*safe, winner))
            state.ended, state.matters = Ended.ESCAPE, ()
            ledger.enter(DeedKind.ESCAPED)


def strength(ledger: Ledger, seat: str) -> int:
    return odds.strength(ledger.schema, ledger.state.people[seat].air, ledger.state.things(seat))


def contest(ledger: Ledger, sides: Mapping[str, int], purpose: str) -> str:
    """A winner, drawn in proportion to each side's strength."""
    lots = [seat for seat, amount in sides.items() for _ in range(amount)]
    return ledger.state.chance("+".join(sides), purpose).pick(lots)


def _ask(ledger: Ledger, decision: PendingDecision) -> None:
    ledger.state.matters = (decision, *ledger.state.matters)


def _choose(ledger: Ledger, seat: str, move: LiftMove) -> None:
    motive = _motive(ledger, seat, move)
    ledger.did(seat, move, _KINDS[move.verb])
    if move.verb == LiftVerb.BACK:
        promises.honour(ledger, seat, move.target, BACKING)
    elif Promise(seat, move.target, BACKING) in ledger.state.promises:
        ledger.break_promise(seat, move.target, BACKING)
    if motive != Motive.PROMISE:  # Keeping or breaking it has just been told.
        ledger.enter(DeedKind.MOTIVE, seat, move.target, motive)


def _motive(ledger: Ledger, seat: str, move: LiftMove) -> Motive:
    """The weightiest fact between the two that fits the choice."""
    person, rider = ledger.state.people[seat], move.target
    vows = [promise.item for promise in ledger.state.promises if promise[:2] == (seat, rider)]
    backs = move.verb == LiftVerb.BACK
    facts = {
        Motive.PROMISE: BACKING in vows,
        Motive.THREAT: not backs and "" in vows,
        Motive.GRUDGE: not backs and rider in person.grudges,
        Motive.DEBT: backs and rider in person.owes,
        Motive.WARMTH: move.verb != LiftVerb.RUSH and person.trust[rider] >= _WARM,
        Motive.COLDNESS: not backs and person.trust[rider] < _COLD,
    }
    return next((motive for motive, holds in facts.items() if holds), Motive.NOTHING)


def _struggle(ledger: Ledger, rider: str, backers: Sequence[str], rushers: Sequence[str]) -> str:
    """Enters each side's strength, and returns who ends up inside."""
    inside = odds.inside(ledger.schema, ledger.state.capacity)
    hold = inside + sum(strength(ledger, seat) for seat in (rider, *backers))
    sides = {rider: hold} | {seat: strength(ledger, seat) for seat in rushers}
    ledger.enter(DeedKind.BRACED, rider, "".join(backers), amount=hold)
    for seat in rushers:
        ledger.enter(DeedKind.PUSHED, seat, amount=sides[seat])
    winner = contest(ledger, sides, "struggle")
    chance = round(100 * sides[winner] / sum(sides.values()))
    if winner == rider:
        ledger.enter(DeedKind.HELD, rider, amount=chance)
    else:
        ledger.enter(DeedKind.OUSTED, winner, rider, amount=chance)
    return winner


def _restart(ledger: Ledger, seat: str) -> bool:
    """A struggle trips the motor, so whoever took the place needs parts and clues of their own."""
    state = ledger.state
    held = len(state.people[seat].notes)
    chance = odds.readiness(ledger.schema, ledger.puzzle, state.things(seat), held)
    if not clues.false_notes(ledger, seat) and state.chance(seat, "restart").happens(chance):
        ledger.enter(DeedKind.RESTARTED, seat)
        return True
    _fall_back(ledger, DeedKind.FUMBLED, seat)
    clues.explain_failure(ledger, seat, chance)
    return False


def _fall_back(ledger: Ledger, kind: DeedKind, seat: str, chance: int = 0) -> None:
    ledger.power(-ledger.numbers.power_drain)
    ledger.enter(kind, seat, amount=chance)
