"""Starting the lift, and the last choice that everyone has at its gate."""

from collections.abc import Mapping

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving import clues
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import Move, PendingDecision
from bunker_tui.games.last_lift.terms import Ended, Kind, Step, Verb


def attempts(ledger: Ledger, moves: Mapping[str, Move]) -> None:
    """The stronger tend to reach the panel first, and the first to start the lift is inside."""
    state = ledger.state
    runners = [seat for seat in state.people if moves[seat].verb in (Verb.ESCAPE, Verb.FORCE)]
    starter = ""
    failed = False
    while runners:
        seat = contest(ledger, {seat: might(ledger, seat) for seat in runners}, "race")
        runners.remove(seat)
        if starter:
            ledger.did(seat, moves[seat]._replace(target=starter), Kind.BEATEN)
        elif (_force if moves[seat].verb == Verb.FORCE else _start)(ledger, seat, moves[seat]):
            starter = seat
        else:
            failed |= moves[seat].verb == Verb.ESCAPE
    if starter:
        invites = state.capacity > 1
        matter = (
            PendingDecision(Step.INVITE, (starter,), (starter,))
            if invites
            else _gate(ledger, starter)
        )
        state.matters = (matter, *state.matters)
    elif failed:
        ledger.power(-ledger.numbers.power_drain)


def invite(ledger: Ledger, matter: PendingDecision, moves: Mapping[str, Move]) -> None:
    (host,) = matter.seats
    ledger.did(host, moves[host], Kind.INVITED)
    ledger.state.matters = (_gate(ledger, host, moves[host].target), *ledger.state.matters)


def gate(ledger: Ledger, matter: PendingDecision, moves: Mapping[str, Move]) -> None:
    """Those outside rush the last place, back whoever has it, or stay where they are."""
    state = ledger.state
    *safe, rider = matter.seats
    kinds = {Verb.RUSH: Kind.RUSHED, Verb.BACK: Kind.BACKED, Verb.STAY: Kind.STAYED}
    for seat in matter.waiting:
        ledger.did(seat, moves[seat]._replace(target=rider), kinds[moves[seat].verb])
    rushers = [seat for seat in matter.waiting if moves[seat].verb == Verb.RUSH]
    backers = [seat for seat in matter.waiting if moves[seat].verb == Verb.BACK]
    chance = state.chance(rider, "gate")
    if chance.happens(ledger.numbers.jam * len(rushers)):
        _fall_back(ledger, Kind.JAMMED, rider)
        return
    if not backers and chance.happens(ledger.puzzle.stall):
        _fall_back(ledger, Kind.STALLED, rider)
        return
    if rushers:
        hold = ledger.numbers.gate + sum(might(ledger, seat) for seat in (rider, *backers))
        sides = {rider: hold} | {seat: might(ledger, seat) for seat in rushers}
        winner = contest(ledger, sides, "struggle")
        if winner == rider:
            ledger.enter(Kind.HELD, rider)
        else:
            ledger.enter(Kind.OUSTED, winner, rider)
        rider = winner
    state.survivors = tuple(seat for seat in state.people if seat in (*safe, rider))
    state.ended = Ended.ESCAPE
    state.matters = ()
    ledger.enter(Kind.ESCAPED)


def might(ledger: Ledger, seat: str) -> int:
    return odds.strength(ledger.book, ledger.state.people[seat].air, ledger.state.things(seat))


def contest(ledger: Ledger, sides: Mapping[str, int], purpose: str) -> str:
    """A winner, drawn in proportion to each side's strength."""
    lots = [seat for seat, strength in sides.items() for _ in range(strength)]
    return ledger.state.chance("+".join(sides), purpose).pick(lots)


def _gate(ledger: Ledger, *riders: str) -> PendingDecision:
    return PendingDecision(Step.GATE, ledger.others(*riders), riders)


def _start(ledger: Ledger, seat: str, move: Move) -> bool:
    state = ledger.state
    held = len(state.people[seat].notes)
    ready = odds.readiness(ledger.book, ledger.puzzle, state.things(seat), held)
    false = clues.false_notes(ledger, seat)
    if not false and state.chance(seat, "start").happens(odds.start_chance(ready, state.power)):
        ledger.did(seat, move, Kind.STARTED)
        return True
    ledger.air(seat, -ledger.puzzle.backfire)
    ledger.did(seat, move, Kind.FAILED)
    for clue in false:
        clues.test(ledger, seat, clue)
    return False


def _force(ledger: Ledger, seat: str, move: Move) -> bool:
    chance = odds.force_chance(ledger.book, ledger.state.things(seat))
    forced = ledger.state.chance(seat, "force").happens(chance)
    for other in ledger.others(seat):
        ledger.air(other, -ledger.numbers.blast)
    ledger.did(seat, move, Kind.FORCED if forced else Kind.BLOWN, ledger.numbers.blast)
    return forced


def _fall_back(ledger: Ledger, kind: Kind, rider: str) -> None:
    ledger.power(-ledger.numbers.power_drain)
    ledger.enter(kind, rider)
