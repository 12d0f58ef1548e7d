"""Offers, requests and threats, the answers to them, and rival claims to a thing."""

from collections.abc import Mapping, Sequence

from bunker_tui.games.last_lift.resolving import gate, promises
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision
from bunker_tui.games.last_lift.terms import BACKING, DeedKind, LiftStep, LiftVerb

_SPOKEN_AS = {
    LiftVerb.OFFER: DeedKind.OFFERED,
    LiftVerb.BLUFF: DeedKind.BLUFFED,
    LiftVerb.ASK: DeedKind.ASKED,
    LiftVerb.DEFER: DeedKind.DEFERRED,
    LiftVerb.THREATEN: DeedKind.THREATENED,
}
_RECENT_DEEDS = 10


def propose(ledger: Ledger, seat: str, move: LiftMove) -> None:
    """Queues a deal. It is spoken when its turn comes, so that each is told beside its answer."""
    verb = move.verb.value if move.verb in (LiftVerb.DEFER, LiftVerb.THREATEN) else ""
    bluff = move.verb == LiftVerb.BLUFF
    ledger.state.matters += (
        PendingDecision(LiftStep.OFFER, (move.target,), (seat,), *move[2:], bluff, verb),
    )


def bring_up(ledger: Ledger) -> None:
    """Speaks the next deal in the queue, dropping any that events have overtaken."""
    state = ledger.state
    while state.step == LiftStep.OFFER:
        deal = state.matters[0]
        if deal.verb in (LiftVerb.COUNTER, LiftVerb.BID):
            return  # It was spoken as an answer.
        (seat,), (target,) = deal.seats, deal.waiting
        plain = LiftVerb.BLUFF if deal.bluff else LiftVerb.OFFER if deal.price else LiftVerb.ASK
        move = LiftMove(LiftVerb(deal.verb or plain), target, deal.item, deal.price)
        payable = not deal.price or deal.verb or promises.holds(ledger, seat, deal.price)
        if _just_got(ledger, seat, move):
            ledger.did(seat, move, DeedKind.NEEDLESS)
        elif payable and promises.holds(ledger, target, deal.item):
            kind = DeedKind.PLEDGED if deal.price == BACKING else _SPOKEN_AS[move.verb]
            ledger.did(seat, move, kind, state.round + ledger.numbers.promise_rounds)
            return
        else:
            ledger.did(seat, move, DeedKind.LAPSED)
        state.matters = state.matters[1:]


def answer(ledger: Ledger, deal: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """Settles a deal by the answer of the resident to whom it was put."""
    (asker,), (seat,) = deal.seats, deal.waiting
    move = LiftMove(moves[seat].verb, asker, deal.item, deal.price)
    if deal.verb == LiftVerb.BID:
        _answer_bid(ledger, deal, move)
    elif move.verb == LiftVerb.COUNTER:
        terms = (moves[seat].item, deal.item)
        ledger.did(seat, LiftMove(move.verb, asker, *terms), DeedKind.COUNTERED)
        counter = PendingDecision(LiftStep.OFFER, (asker,), (seat,), *terms, verb=move.verb.value)
        ledger.state.matters = (counter, *ledger.state.matters)
    elif move.verb != LiftVerb.REFUSE:
        _agree(ledger, deal, move)
    elif deal.verb == LiftVerb.THREATEN:
        ledger.did(seat, move, DeedKind.DEFIED)
        promises.make(ledger, asker, seat, "")
    else:
        ledger.did(seat, move, DeedKind.REFUSED)


def claim(ledger: Ledger, decision: PendingDecision, moves: Mapping[str, LiftMove]) -> None:
    """Rivals hold on, let go, or bid. A bid is put to the strongest rival who has not let go."""
    seats, thing = decision.waiting, decision.item
    rivals = tuple(seat for seat in seats if moves[seat].verb != LiftVerb.YIELD)
    bidders = [seat for seat in rivals if moves[seat].verb == LiftVerb.BID]
    bidder = ledger.state.chance("", "bid").pick(bidders) if bidders and len(rivals) > 1 else ""
    # If all let go, it goes to the weakest.
    rivals = rivals or (min(seats, key=lambda seat: gate.strength(ledger, seat)),)
    for seat in seats:
        if seat != bidder:
            other = next(each for each in (*rivals, *seats) if each != seat)
            kind = DeedKind.YIELDED if moves[seat].verb == LiftVerb.YIELD else DeedKind.INSISTED
            ledger.did(seat, LiftMove(moves[seat].verb, other, thing), kind)
    if not bidder:
        _award(ledger, thing, rivals)
        return
    target = max((s for s in rivals if s != bidder), key=lambda seat: gate.strength(ledger, seat))
    move = LiftMove(LiftVerb.BID, target, thing, moves[bidder].item)
    ledger.did(bidder, move, DeedKind.BID)
    bid = PendingDecision(
        LiftStep.OFFER, (target,), (bidder,), thing, move.price, verb=move.verb.value, rivals=rivals
    )
    ledger.state.matters = (bid, *ledger.state.matters)


def _agree(ledger: Ledger, deal: PendingDecision, move: LiftMove) -> None:
    (asker,), (seat,) = deal.seats, deal.waiting
    if deal.verb == LiftVerb.THREATEN:
        honest, false = DeedKind.GAVE_IN, DeedKind.FEIGNED
    elif deal.price:
        honest, false = DeedKind.TRADED, DeedKind.CHEATED
    else:
        honest, false = DeedKind.GRANTED, DeedKind.FOBBED
    cheats = move.verb == LiftVerb.CHEAT
    ledger.did(seat, move, false if cheats else honest)
    if deal.verb == LiftVerb.DEFER:
        promises.make(ledger, asker, seat, deal.price)
    elif deal.price:
        promises.deliver(ledger, asker, seat, deal.price, lie=deal.bluff)
    promises.deliver(ledger, seat, asker, deal.item, lie=cheats)


def _answer_bid(ledger: Ledger, bid: PendingDecision, move: LiftMove) -> None:
    (bidder,), (seat,), rivals = bid.seats, bid.waiting, bid.rivals
    if move.verb == LiftVerb.REFUSE:
        ledger.did(seat, move, DeedKind.REFUSED)
    else:
        ledger.did(seat, move, DeedKind.WITHDREW)
        promises.deliver(ledger, bidder, seat, bid.price)
        rivals = tuple(rival for rival in rivals if rival != seat)
    _award(ledger, bid.item, rivals)


def _award(ledger: Ledger, thing: str, rivals: Sequence[str]) -> None:
    """One who claims it alone has it. Several fight for it."""
    winner = gate.contest(ledger, {seat: gate.strength(ledger, seat) for seat in rivals}, "claim")
    if len(rivals) > 1:
        for seat in rivals:
            ledger.air(seat, -ledger.numbers.scuffle)
        loser = next(seat for seat in rivals if seat != winner)
        ledger.enter(DeedKind.WON, winner, loser, thing, amount=ledger.numbers.scuffle)
    else:
        ledger.enter(DeedKind.GOT, winner, item=thing)
    ledger.hand(thing, winner)


def _just_got(ledger: Ledger, seat: str, move: LiftMove) -> bool:
    """Two residents often think of the same trade, and the first to speak makes it for both."""
    got = (ledger.state.round, DeedKind.LEARNED, seat, move.target, move.item)
    recent = ledger.state.history[-_RECENT_DEEDS:]
    return any((d.round, d.kind, d.seat, d.target, d.item) == got for d in recent)
