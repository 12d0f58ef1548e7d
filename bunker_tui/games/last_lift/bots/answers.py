"""Scores the answers to whatever has been put to a bot, before personality and chance."""

from collections.abc import Iterator

from bunker_tui.games.last_lift.bots.appraisal import Appraisal, ScoredMove
from bunker_tui.games.last_lift.state import PendingDecision
from bunker_tui.games.last_lift.terms import AIR, BACKING, LiftStep, LiftVerb


def scored_answers(me: Appraisal, decision: PendingDecision) -> Iterator[ScoredMove]:
    return _BY_VERB.get(decision.verb, _BY_STEP[decision.step])(me, decision)


def _offer(me: Appraisal, offer: PendingDecision) -> Iterator[ScoredMove]:
    (other,) = offer.seats
    warmth, selfish = me.warmth[other], me.greed / 2
    gain = 0.8 * me.worth(offer.price, other) if offer.price else 0
    if offer.verb == LiftVerb.DEFER:
        gain *= min(1, 0.25 + me.credit(other))
    elif offer.price not in me.view.places:
        gain *= min(1, 0.4 + me.credit(other))  # A clue may be a lie.
    loss = me.cost(offer.item, other) - warmth + selfish
    yield gain - loss, LiftVerb.ACCEPT, "", "", ""
    yield gain - 25 - warmth / 3 + selfish + me.malice(other), LiftVerb.CHEAT, "", "", ""
    yield 0, LiftVerb.REFUSE, "", "", ""
    for item in (*me.wanted(other), BACKING):
        better = 0.8 * me.worth(item, other)
        if better > gain + 5:
            # Capped, so that a deal that is good enough is taken. Nobody haggles with a friend.
            yield min(better - loss, 6) - max(0, warmth) / 2, LiftVerb.COUNTER, "", item, ""


def _threat(me: Appraisal, threat: PendingDecision) -> Iterator[ScoredMove]:
    """Fear goes by strength, and by whether earlier threats were carried out."""
    (other,) = threat.seats
    menace = max(-2, min(2, me.view.others[other].menace))
    fear = 8 - 2 * me.lead(other) + 14 * menace + 3 * me.breathless
    yield fear - me.cost(threat.item, other) - me.greed / 2, LiftVerb.ACCEPT, "", "", ""
    yield fear / 2 - 8, LiftVerb.CHEAT, "", "", ""
    yield 0, LiftVerb.REFUSE, "", "", ""


def _pact(me: Appraisal, pact: PendingDecision) -> Iterator[ScoredMove]:
    (other,), view = pact.seats, me.view
    third = view.third(other)
    divided = 10 * view.promised(view.seat, third) + 8 * view.promised(other, third)
    gain = me.worth(BACKING, other) - me.cost(BACKING, other)
    yield gain + me.warmth[other] - divided - 16, LiftVerb.ACCEPT, "", "", ""
    yield 0, LiftVerb.REFUSE, "", "", ""


def _bid(me: Appraisal, bid: PendingDecision) -> Iterator[ScoredMove]:
    (other,) = bid.seats
    fight = me.worths[bid.item] / 2 + 2 * me.lead(other)
    yield me.worth(bid.price, other) + me.warmth[other] / 2 - fight, LiftVerb.ACCEPT, "", "", ""
    yield 0, LiftVerb.REFUSE, "", "", ""


def _claim(me: Appraisal, claim: PendingDecision) -> Iterator[ScoredMove]:
    rival = min((seat for seat in claim.waiting if seat != me.view.seat), key=me.warmth.__getitem__)
    worth = me.worths[claim.item]
    yield worth, LiftVerb.INSIST, "", "", ""
    yield 25 + me.warmth[rival], LiftVerb.YIELD, "", "", ""
    for price in (*me.untold(rival)[:1], AIR, BACKING):
        yield worth + 4 - me.lead(rival) - me.cost(price, rival), LiftVerb.BID, "", price, ""


def _due(me: Appraisal, debt: PendingDecision) -> Iterator[ScoredMove]:
    (other,) = debt.seats
    duty = me.resident.honour / 2 + me.warmth[other] / 2 + 12
    yield duty - me.cost(debt.item, other), LiftVerb.KEEP, "", "", ""
    yield me.greed / 2, LiftVerb.RENEGE, "", "", ""


def _dilemma(me: Appraisal, decision: PendingDecision) -> Iterator[ScoredMove]:
    mine = me.resident.appeal
    care = mine.care + sum(me.warmth.values()) / len(me.warmth) / 6
    for name, option in me.schema.dilemma[decision.item].option.items():
        its = option.appeal
        score = its.reason * mine.reason + its.care * care + its.safety * mine.safety
        yield score + 3 * option.air * me.breathless, LiftVerb.CHOOSE, "", name, ""


def _invite(me: Appraisal, _: PendingDecision) -> Iterator[ScoredMove]:
    """A friend, or else the stronger of the two, who would be the likelier to jam the gate."""
    for other, warmth in me.warmth.items():
        score = warmth / 3 - 2 * me.lead(other) - me.malice(other)
        yield score, LiftVerb.INVITE, other, "", ""


def _gate(me: Appraisal, gate: PendingDecision) -> Iterator[ScoredMove]:
    rider, view = gate.seats[-1], me.view
    warmth = me.warmth[rider] - 2 * me.malice(rider)
    # With two inside there is no restart, so the place is worth a rush to anyone.
    prize = me.ready / 6 if view.capacity == 1 else 58
    yield view.air + prize - warmth, LiftVerb.RUSH, "", "", ""
    yield warmth, LiftVerb.BACK, "", "", ""
    yield 0, LiftVerb.STAY, "", "", ""


_BY_STEP = {
    LiftStep.OFFER: _offer,
    LiftStep.CLAIM: _claim,
    LiftStep.DUE: _due,
    LiftStep.DILEMMA: _dilemma,
    LiftStep.INVITE: _invite,
    LiftStep.GATE: _gate,
}
_BY_VERB = {LiftVerb.THREATEN.value: _threat, LiftVerb.PACT.value: _pact, LiftVerb.BID.value: _bid}
