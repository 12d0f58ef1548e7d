"""Settles what has to be answered: dilemmas here, and the rest in their own modules."""

from collections.abc import Mapping

from bunker_tui.games.last_lift.resolving import clues, deals, gate, promises
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.schema import Gain
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision
from bunker_tui.games.last_lift.terms import Conduct, DeedKind, LiftStep

_CHOICES = {
    Conduct.NEUTRAL: DeedKind.CHOSE,
    Conduct.HELP: DeedKind.CHOSE_KINDLY,
    Conduct.BETRAY: DeedKind.CHOSE_SELFISHLY,
}


def settle(ledger: Ledger, moves: Mapping[str, LiftMove]) -> None:
    state = ledger.state
    decision, state.matters = state.matters[0], state.matters[1:]
    _SETTLERS[decision.step](ledger, decision, moves)


def _dilemma(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    dilemma = ledger.schema.dilemma[decision.item]
    for seat in decision.waiting:
        option = dilemma.option[moves[seat].item]
        ledger.did(seat, moves[seat]._replace(price=decision.item), _CHOICES[option.stance])
        _gain(ledger, (seat,), option)
    if joint := dilemma.joint:
        met = sum(move.item == joint.option for move in moves.values()) >= joint.needs
        ledger.enter(DeedKind.SETTLED, price=decision.item, amount=int(met))
        _gain(ledger, decision.waiting, joint.met if met else joint.unmet)


def _gain(ledger: Ledger, seats: tuple[str, ...], gain: Gain) -> None:
    ledger.power(gain.power)
    for other in ledger.others(*seats):
        ledger.air(other, gain.others_air)
    for seat in seats:
        ledger.air(seat, gain.air)
        ledger.stress(seat, gain.stress)
        if gain.clue:
            clues.discover(ledger, seat)


_SETTLERS = {
    LiftStep.OFFER: deals.answer,
    LiftStep.DUE: promises.settle,
    LiftStep.CLAIM: deals.claim,
    LiftStep.DILEMMA: _dilemma,
    LiftStep.INVITE: gate.invite,
    LiftStep.GATE: gate.settle,
}
