"""Starting the lift, or forcing it."""

from collections.abc import Mapping

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving import clues, gate
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import DeedKind, LiftVerb


def attempts(ledger: Ledger, moves: Mapping[str, LiftMove]) -> None:
    """The stronger tend to reach the panel first, and the first to start the lift is inside."""
    state = ledger.state
    runners = [
        seat for seat in state.people if moves[seat].verb in (LiftVerb.ESCAPE, LiftVerb.FORCE)
    ]
    starter = ""
    failed = False
    while runners:
        seat = gate.contest(ledger, {seat: gate.strength(ledger, seat) for seat in runners}, "race")
        runners.remove(seat)
        if starter:
            ledger.did(seat, moves[seat]._replace(target=starter), DeedKind.BEATEN)
        elif (_force if moves[seat].verb == LiftVerb.FORCE else _start)(ledger, seat, moves[seat]):
            starter = seat
        else:
            failed |= moves[seat].verb == LiftVerb.ESCAPE
    if starter:
        gate.open_gate(ledger, starter)
    elif failed:
        ledger.power(-ledger.numbers.power_drain)


def _start(ledger: Ledger, seat: str, move: LiftMove) -> bool:
    state = ledger.state
    held = len(state.people[seat].notes)
    ready = odds.readiness(ledger.schema, ledger.puzzle, state.things(seat), held)
    false = clues.false_notes(ledger, seat)
    chance = odds.start_chance(ready, state.power)
    if not false and state.chance(seat, "start").happens(chance):
        ledger.did(seat, move, DeedKind.STARTED)
        return True
    ledger.air(seat, -ledger.puzzle.backfire)
    ledger.did(seat, move, DeedKind.FAILED)
    clues.explain_failure(ledger, seat, chance)
    return False


def _force(ledger: Ledger, seat: str, move: LiftMove) -> bool:
    chance = odds.force_chance(ledger.schema, ledger.state.things(seat))
    forced = ledger.state.chance(seat, "force").happens(chance)
    for other in ledger.others(seat):
        ledger.air(other, -ledger.numbers.blast)
    ledger.did(seat, move, DeedKind.FORCED if forced else DeedKind.BLOWN, ledger.numbers.blast)
    return forced
