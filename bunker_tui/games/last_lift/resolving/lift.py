"""Starting the lift, and the last choice that everyone has at its gate."""

from collections.abc import Mapping

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving import clues
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision
from bunker_tui.games.last_lift.terms import DeedKind, Ended, LiftStep, LiftVerb


def attempts(ledger: Ledger, moves: Mapping[str, LiftMove]) -> None:
    """The stronger tend to reach the panel first, and the first to start the lift is inside."""
    state = ledger.state
    runners = [
        seat for seat in state.people if moves[seat].verb in (LiftVerb.ESCAPE, LiftVerb.FORCE)
    ]
    starter = ""
    failed = False
    while runners:
        seat = contest(ledger, {seat: might(ledger, seat) for seat in runners}, "race")
        runners.remove(seat)
        if starter:
            ledger.did(seat, moves[seat]._replace(target=starter), DeedKind.BEATEN)
        elif (_force if moves[seat].verb == LiftVerb.FORCE else _start)(ledger, seat, moves[seat]):
            starter = seat
        else:
            failed |= moves[seat].verb == LiftVerb.ESCAPE
    if starter:
        invites = state.capacity > 1
        decision = (
            PendingDecision(LiftStep.INVITE, (starter,), (starter,))
            if invites
            else _gate(ledger, starter)
        )
        state.matters = (decision, *state.matters)
    elif failed:
        ledger.power(-ledger.numbers.power_drain)


def invite(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    (host,) = decision.seats
    ledger.did(host, moves[host], DeedKind.INVITED)
    ledger.state.matters = (_gate(ledger, host, moves[host].target), *ledger.state.matters)


def gate(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """Those outside rush the last place, back whoever has it, or stay where they are."""
    state = ledger.state
    *safe, rider = decision.seats
    kinds = {
        LiftVerb.RUSH: DeedKind.RUSHED,
        LiftVerb.BACK: DeedKind.BACKED,
        LiftVerb.STAY: DeedKind.STAYED,
    }
    for seat in decision.waiting:
        ledger.did(seat, moves[seat]._replace(target=rider), kinds[moves[seat].verb])
    rushers = [seat for seat in decision.waiting if moves[seat].verb == LiftVerb.RUSH]
    backers = [seat for seat in decision.waiting if moves[seat].verb == LiftVerb.BACK]
    chance = state.chance(rider, "gate")
    if chance.happens(ledger.numbers.jam * len(rushers)):
        _fall_back(ledger, DeedKind.JAMMED, rider)
        return
    if not backers and chance.happens(ledger.puzzle.stall):
        _fall_back(ledger, DeedKind.STALLED, rider)
        return
    if rushers:
        hold = ledger.numbers.gate + sum(might(ledger, seat) for seat in (rider, *backers))
        sides = {rider: hold} | {seat: might(ledger, seat) for seat in rushers}
        winner = contest(ledger, sides, "struggle")
        if winner == rider:
            ledger.enter(DeedKind.HELD, rider)
        else:
            ledger.enter(DeedKind.OUSTED, winner, rider)
        rider = winner
    state.survivors = tuple(seat for seat in state.people if seat in (*safe, rider))
    state.ended = Ended.ESCAPE
    state.matters = ()
    ledger.enter(DeedKind.ESCAPED)


def might(ledger: Ledger, seat: str) -> int:
    return odds.strength(ledger.schema, ledger.state.people[seat].air, ledger.state.things(seat))


def contest(ledger: Ledger, sides: Mapping[str, int], purpose: str) -> str:
    """A winner, drawn in proportion to each side's strength."""
    lots = [seat for seat, strength in sides.items() for _ in range(strength)]
    return ledger.state.chance("+".join(sides), purpose).pick(lots)


def _gate(ledger: Ledger, *riders: str) -> PendingDecision:
    return PendingDecision(LiftStep.GATE, ledger.others(*riders), riders)


def _start(ledger: Ledger, seat: str, move: LiftMove) -> bool:
    state = ledger.state
    held = len(state.people[seat].notes)
    ready = odds.readiness(ledger.schema, ledger.puzzle, state.things(seat), held)
    false = clues.false_notes(ledger, seat)
    if not false and state.chance(seat, "start").happens(odds.start_chance(ready, state.power)):
        ledger.did(seat, move, DeedKind.STARTED)
        return True
    ledger.air(seat, -ledger.puzzle.backfire)
    ledger.did(seat, move, DeedKind.FAILED)
    for clue in false:
        clues.test(ledger, seat, clue)
    return False


def _force(ledger: Ledger, seat: str, move: LiftMove) -> bool:
    chance = odds.force_chance(ledger.schema, ledger.state.things(seat))
    forced = ledger.state.chance(seat, "force").happens(chance)
    for other in ledger.others(seat):
        ledger.air(other, -ledger.numbers.blast)
    ledger.did(seat, move, DeedKind.FORCED if forced else DeedKind.BLOWN, ledger.numbers.blast)
    return forced


def _fall_back(ledger: Ledger, kind: DeedKind, rider: str) -> None:
    ledger.power(-ledger.numbers.power_drain)
    ledger.enter(kind, rider)
