"""Free words: pacts, promises and warnings. They take effect as they are said."""

from bunker_tui.games.last_lift.resolving import promises
from bunker_tui.games.last_lift.resolving.ledger import UNSEEN_THEFTS, Ledger
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision
from bunker_tui.games.last_lift.terms import BACKING, DeedKind, LiftStep, LiftVerb


def say(ledger: Ledger, seat: str, move: LiftMove) -> None:
    state = ledger.state
    state.people[seat].said += ((state.round, move.verb.value, move.target),)
    _WORDS[move.verb](ledger, seat, move)


def answer_pact(ledger: Ledger, proposal: PendingDecision, move: LiftMove) -> None:
    (proposer,), (seat,) = proposal.seats, proposal.waiting
    ledger.state.proposals = tuple(each for each in ledger.state.proposals if each != proposal)
    if move.verb == LiftVerb.REFUSE:
        ledger.did(seat, move._replace(target=proposer), DeedKind.DECLINED)
        return
    ledger.did(seat, move._replace(target=proposer), DeedKind.ALLIED)
    promises.make(ledger, proposer, seat, BACKING)
    promises.make(ledger, seat, proposer, BACKING)


def _pact(ledger: Ledger, seat: str, move: LiftMove) -> None:
    ledger.did(seat, move, DeedKind.PROPOSED)
    proposal = PendingDecision(
        LiftStep.OFFER, (move.target,), (seat,), BACKING, BACKING, verb=move.verb.value
    )
    ledger.state.proposals += (proposal,)


def _promise(ledger: Ledger, seat: str, move: LiftMove) -> None:
    ledger.did(seat, move, DeedKind.PROMISED)
    promises.make(ledger, seat, move.target, move.item)


def _renounce(ledger: Ledger, seat: str, move: LiftMove) -> None:
    """Calling it all off openly costs less than breaking it, and frees the other too."""
    for promise in ledger.state.promises:
        if promise.item and {promise.seat, promise.target} == {seat, move.target}:
            ledger.withdraw(*promise[:3])
    ledger.did(seat, move, DeedKind.RENOUNCED)


def _warn(ledger: Ledger, seat: str, move: LiftMove) -> None:
    """The listener believes whichever of the two they trust more. Evidence tips the scale."""
    state, listener = ledger.state, ledger.state.people[move.target]
    (third,) = ledger.others(seat, move.target)
    thefts = [d.target for d in state.logs[seat] if d.kind in UNSEEN_THEFTS and d.seat == third]
    if move.target in thefts and third in listener.robbers:
        kind = DeedKind.INFORMED
    elif thefts or third in state.people[seat].grudges or third in listener.grudges:
        kind = DeedKind.TESTIFIED
    else:
        kind = DeedKind.WARNED
    lead = listener.trust[seat] - listener.trust[third]
    believed = lead + ledger.numbers.evidence * (kind != DeedKind.WARNED) > 0
    ledger.did(seat, move, kind)
    ledger.enter(DeedKind.HEEDED if believed else DeedKind.DOUBTED, seat, move.target)
    if believed and kind == DeedKind.INFORMED:
        ledger.suspect(move.target, third, 100)
        ledger.suspect(move.target, seat, -100)


_WORDS = {
    LiftVerb.PACT: _pact,
    LiftVerb.PROMISE: _promise,
    LiftVerb.RENOUNCE: _renounce,
    LiftVerb.WARN: _warn,
}
