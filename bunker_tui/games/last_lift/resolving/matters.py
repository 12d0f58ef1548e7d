"""Settles what has to be answered: offers, rival claims and dilemmas."""

from collections.abc import Mapping

from bunker_tui.games.last_lift.resolving import clues, lift
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.resolving.moves import holds
from bunker_tui.games.last_lift.schema import Gain
from bunker_tui.games.last_lift.state import Move, PendingDecision
from bunker_tui.games.last_lift.terms import Kind, Stance, Step, Verb

_CHOICES = {
    Stance.NEUTRAL: Kind.CHOSE,
    Stance.HELP: Kind.CHOSE_KINDLY,
    Stance.BETRAY: Kind.CHOSE_SELFISHLY,
}


def settle(ledger: Ledger, moves: Mapping[str, Move]) -> None:
    state = ledger.state
    matter, state.matters = state.matters[0], state.matters[1:]
    _SETTLERS[matter.step](ledger, matter, moves)


def bring_up(ledger: Ledger) -> None:
    """Speaks the next offer, dropping any that events have overtaken."""
    state = ledger.state
    while state.step == Step.OFFER:
        matter = state.matters[0]
        (seat,), (target,) = matter.seats, matter.waiting
        verb, kind = (Verb.OFFER, Kind.OFFERED) if matter.price else (Verb.ASK, Kind.ASKED)
        if matter.bluff:
            verb, kind = Verb.BLUFF, Kind.BLUFFED
        move = Move(verb, target, matter.item, matter.price)
        if _just_met(ledger, seat, move):
            ledger.did(seat, move, Kind.NEEDLESS)
        elif holds(ledger, target, move.item) and (
            not move.price or holds(ledger, seat, move.price)
        ):
            ledger.did(seat, move, kind)
            return
        else:
            ledger.did(seat, move, Kind.LAPSED)
        state.matters = state.matters[1:]


def _just_met(ledger: Ledger, seat: str, move: Move) -> bool:
    """Two residents often think of the same trade, and the first to speak makes it for both."""
    met = (ledger.state.round, Kind.LEARNED, seat, move.target, move.item)
    return any(
        (d.round, d.kind, d.seat, d.target, d.item) == met for d in ledger.state.history[-8:]
    )


def _offer(ledger: Ledger, matter: PendingDecision, moves: Mapping[str, Move]) -> None:
    (asker,), (seat,) = matter.seats, matter.waiting
    move = Move(moves[seat].verb, asker, matter.item, matter.price)
    if move.verb == Verb.REFUSE:
        ledger.did(seat, move, Kind.REFUSED)
        return
    cheats = move.verb == Verb.CHEAT
    if matter.price:
        ledger.did(seat, move, Kind.CHEATED if cheats else Kind.TRADED)
    else:
        ledger.did(seat, move, Kind.FOBBED if cheats else Kind.GRANTED)
    clues.pass_on(ledger, seat, asker, matter.item, lie=cheats)
    if matter.price:
        clues.pass_on(ledger, asker, seat, matter.price, lie=matter.bluff)


def _claim(ledger: Ledger, matter: PendingDecision, moves: Mapping[str, Move]) -> None:
    """One who insists alone has it. Several fight for it. If all yield, the weakest has it."""
    insisting = [seat for seat in matter.waiting if moves[seat].verb == Verb.INSIST]
    strengths = {seat: lift.might(ledger, seat) for seat in insisting or matter.waiting}
    if insisting:
        winner = lift.contest(ledger, strengths, "claim")
    else:
        winner = min(strengths, key=strengths.__getitem__)
    for seat in matter.waiting:
        rival = winner if seat != winner else next(s for s in matter.waiting if s != seat)
        move = Move(moves[seat].verb, rival, matter.item)
        ledger.did(seat, move, Kind.INSISTED if seat in insisting else Kind.YIELDED)
    if len(insisting) > 1:
        for seat in insisting:
            ledger.air(seat, -ledger.numbers.scuffle)
        loser = next(seat for seat in insisting if seat != winner)
        ledger.enter(Kind.WON, winner, loser, matter.item, amount=ledger.numbers.scuffle)
    else:
        ledger.enter(Kind.GOT, winner, item=matter.item)
    ledger.hand(matter.item, winner)


def _dilemma(ledger: Ledger, matter: PendingDecision, moves: Mapping[str, Move]) -> None:
    dilemma = ledger.book.dilemma[matter.item]
    for seat in matter.waiting:
        option = dilemma.option[moves[seat].item]
        ledger.did(seat, moves[seat]._replace(price=matter.item), _CHOICES[option.stance])
        _gain(ledger, (seat,), option)
    if joint := dilemma.joint:
        met = sum(move.item == joint.option for move in moves.values()) >= joint.needs
        ledger.enter(Kind.SETTLED, price=matter.item, amount=int(met))
        _gain(ledger, matter.waiting, joint.met if met else joint.unmet)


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
    Step.OFFER: _offer,
    Step.CLAIM: _claim,
    Step.DILEMMA: _dilemma,
    Step.INVITE: lift.invite,
    Step.GATE: lift.gate,
}
