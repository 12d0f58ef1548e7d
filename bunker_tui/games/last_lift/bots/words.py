"""Scores the free words that a bot might have before it moves. Above 0, one is worth saying."""

from collections.abc import Iterator

from bunker_tui.games.last_lift.bots.appraisal import Appraisal, ScoredMove
from bunker_tui.games.last_lift.bots.tactics import Experience
from bunker_tui.games.last_lift.resolving.ledger import UNSEEN_THEFTS
from bunker_tui.games.last_lift.terms import BACKING, DeedKind, LiftVerb
from bunker_tui.games.last_lift.view import LiftView

_SAID_BEFORE = 30
_RECENT_DEEDS = 14


def scored_words(me: Appraisal, so_far: Experience) -> Iterator[ScoredMove]:
    """A bot has at most one word a round, and none before anything has happened."""
    view = me.view
    if view.round == 1 or (view.said and view.said[-1][0] == view.round):
        return
    thieves = _thieves_seen(view)
    for other, seems in view.others.items():
        third, warmth = view.third(other), me.warmth[other]
        if view.promised(view.seat, other):
            doubt = -20 * me.credit(other) - warmth
            yield doubt - 12, LiftVerb.RENOUNCE, other, "", ""
        elif not so_far.met[DeedKind.BROKE, other]:
            tried = so_far.did[DeedKind.PROPOSED, other] + so_far.did[DeedKind.BROKE, other]
            taken = view.promised(view.seat, third)
            keen = warmth / 2 + 4 * seems.regard - _SAID_BEFORE * tried - 14 * taken
            grateful = warmth / 2 + 6 * view.owes.get(other, 0) - 14 * taken
            yield keen + me.ready / 8 - 36, LiftVerb.PACT, other, "", ""
            yield grateful - 36, LiftVerb.PROMISE, other, BACKING, ""
        warned = so_far.did[DeedKind.HEEDED, other] + 2 * so_far.did[DeedKind.DOUBTED, other]
        rivalry = (
            3 * len(view.told[third])
            + 8 * view.promised(other, third)
            + me.greed / 4
            + 5 * (seems.regard - 2)
        )
        alarm = 10 * (third in view.grudges) + min(30, warmth - me.warmth[third]) / 3
        yield (
            rivalry + alarm + 20 * (third in thieves) - _SAID_BEFORE * warned - 44,
            LiftVerb.WARN,
            other,
            "",
            "",
        )


def _thieves_seen(view: LiftView) -> list[str]:
    """Whoever the resident has just seen stealing."""
    return [deed.seat for deed in view.log[-_RECENT_DEEDS:] if deed.kind in UNSEEN_THEFTS]
