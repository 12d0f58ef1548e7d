"""Settles what has to be answered: offers, rival claims and dilemmas."""

from collections.abc import Mapping

from bunker_tui.games.last_lift.resolving import clues, lift
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.resolving.moves import holds
from bunker_tui.games.last_lift.schema import Gain
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision
from bunker_tui.games.last_lift.terms import Conduct, DeedKind, LiftStep, LiftVerb

_CHOICES = {
    Conduct.NEUTRAL: DeedKind.CHOSE,
    Conduct.HELP: DeedKind.CHOSE_KINDLY,
    Conduct.BETRAY: DeedKind.CHOSE_SELFISHLY,
}


def settle(ledger: Ledger, moves: Mapping[str, LiftMove]) -> None:
    state = ledger.state
    decision, state.matters = state.matters[0], state.matters[1:]
    _SETTLERS[decision.step](ledger, decision, moves)


def bring_up(ledger: Ledger) -> None:
    """Speaks the next offer, dropping any that events have overtaken."""
    state = ledger.state
    while state.step == LiftStep.OFFER:
        decision = state.matters[0]
        (seat,), (target,) = decision.seats, decision.waiting
        verb, kind = (
            (LiftVerb.OFFER, DeedKind.OFFERED) if decision.price else (LiftVerb.ASK, DeedKind.ASKED)
        )
        if decision.bluff:
            verb, kind = LiftVerb.BLUFF, DeedKind.BLUFFED
        move = LiftMove(verb, target, decision.item, decision.price)
        if _just_met(ledger, seat, move):
            ledger.did(seat, move, DeedKind.NEEDLESS)
        elif holds(ledger, target, move.item) and (
            not move.price or holds(ledger, seat, move.price)
        ):
            ledger.did(seat, move, kind)
            return
        else:
            ledger.did(seat, move, DeedKind.LAPSED)
        state.matters = state.matters[1:]


def _just_met(ledger: Ledger, seat: str, move: LiftMove) -> bool:
    """Two residents often think of the same trade, and the first to speak makes it for both."""
    met = (ledger.state.round, DeedKind.LEARNED, seat, move.target, move.item)
    return any(
        (d.round, d.kind, d.seat, d.target, d.item) == met for d in ledger.state.history[-8:]
    )


def _offer(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    (asker,), (seat,) = decision.seats, decision.waiting
    move = LiftMove(moves[seat].verb, asker, decision.item, decision.price)
    if move.verb == LiftVerb.REFUSE:
        ledger.did(seat, move, DeedKind.REFUSED)
        return
    cheats = move.verb == LiftVerb.CHEAT
    if decision.price:
        ledger.did(seat, move, DeedKind.CHEATED if cheats else DeedKind.TRADED)
    else:
        ledger.did(seat, move, DeedKind.FOBBED if cheats else DeedKind.GRANTED)
    clues.pass_on(ledger, seat, asker, decision.item, lie=cheats)
    if decision.price:
        clues.pass_on(ledger, asker, seat, decision.price, lie=decision.bluff)


def _claim(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """One who insists alone has it. Several fight for it. If all yield, the weakest has it."""
    insisting = [seat for seat in decision.waiting if moves[seat].verb == LiftVerb.INSIST]
    strengths = {seat: lift.might(ledger, seat) for seat in insisting or decision.waiting}
    if insisting:
        winner = lift.contest(ledger, strengths, "claim")
    else:
        winner = min(strengths, key=strengths.__getitem__)
    for seat in decision.waiting:
        rival = winner if seat != winner else next(s for s in decision.waiting if s != seat)
        move = LiftMove(moves[seat].verb, rival, decision.item)
        ledger.did(seat, move, DeedKind.INSISTED if seat in insisting else DeedKind.YIELDED)
    if len(insisting) > 1:
        for seat in insisting:
            ledger.air(seat, -ledger.numbers.scuffle)
        loser = next(seat for seat in insisting if seat != winner)
        ledger.enter(DeedKind.WON, winner, loser, decision.item, amount=ledger.numbers.scuffle)
    else:
        ledger.enter(DeedKind.GOT, winner, item=decision.item)
    ledger.hand(decision.item, winner)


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
    LiftStep.OFFER: _offer,
    LiftStep.CLAIM: _claim,
    LiftStep.DILEMMA: _dilemma,
    LiftStep.INVITE: lift.invite,
    LiftStep.GATE: lift.gate,
}
