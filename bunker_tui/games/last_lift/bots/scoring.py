"""Scores the moves of an ordinary round, before personality and chance are counted."""

from collections.abc import Iterator

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.bots.appraisal import Appraisal, ScoredMove
from bunker_tui.games.last_lift.bots.learning import NERVE
from bunker_tui.games.last_lift.bots.tactics import Experience
from bunker_tui.games.last_lift.terms import AIR, BACKING, MISSING, STORE, DeedKind, LiftVerb

_AGAIN = 12
"""What a move loses for each time that it has been tried on the same resident."""
_BURNED = 15
"""How much better the odds of a start must be, after each one that failed."""


def scored_moves(me: Appraisal, so_far: Experience) -> list[ScoredMove]:
    moves = list(_alone(me, so_far))
    for other in me.view.others:
        wanted = me.wanted(other)
        moves += _dealing(me, so_far, other, wanted)
        moves += _taking(me, so_far, other, wanted)
        moves += _giving(me, so_far, other)
    return moves


def _alone(me: Appraisal, so_far: Experience) -> Iterator[ScoredMove]:
    view, puzzle = me.view, me.schema.puzzle[me.view.puzzle]
    yield 10 + 9 * me.breathless + sum(view.suspicion.values()) / 6, LiftVerb.WAIT, "", "", ""
    for thing in view.things_at(STORE):
        need = me.breathless * me.schema.thing[thing].air
        yield 12 + me.worths[thing] + need, LiftVerb.TAKE, "", thing, ""
    if len(view.notes) < len(puzzle.clue):
        yield 10 + me.search / 2, LiftVerb.SEARCH, "", "", ""
    if doubts := [-me.warmth[note.source] for note in view.notes.values() if not note.sure]:
        yield 22 + 8 * len(doubts) + max(doubts), LiftVerb.CHECK, "", "", ""
    if puzzle.crank and view.power < 95:
        yield 8 + me.ready / 3 + 2 * view.air + view.round, LiftVerb.CRANK, "", "", ""
    nerve = me.resident.nerve + view.lessons.get(NERVE, 0)
    nerve += _BURNED * so_far.did[DeedKind.FAILED, ""]
    # The chance that a start must have falls to nothing as the last round nears.
    bar, last = nerve * min(1, (view.left - 1) / 4), 90 * (view.left == 1)
    if (start := odds.start_chance(me.ready, view.power)) >= bar:
        yield 60 + last + start, LiftVerb.ESCAPE, "", "", ""
    if me.force >= bar:
        yield 45 + last + me.force, LiftVerb.FORCE, "", "", ""


def _dealing(
    me: Appraisal, so_far: Experience, other: str, wanted: list[str]
) -> Iterator[ScoredMove]:
    view, seems, warmth = me.view, me.view.others[other], me.warmth[other]
    hope = 7 * (seems.regard - 2) + 4 * seems.owes - _AGAIN * so_far.met[DeedKind.REFUSED, other]
    if me.breathless and seems.air > 3:
        yield me.worth(AIR, other) * 0.7 + hope, LiftVerb.ASK, other, AIR, ""
    if not wanted:
        return
    ruthless = me.greed - warmth / 2
    price = next(iter(me.untold(other) or sorted(view.inventory, key=me.worths.__getitem__)), AIR)
    for item in wanted:
        # Few would part with a thing that is worth having.
        worth = me.worths[item] - 20 * (item in view.places)
        deal = worth + hope + warmth / 3
        yield worth * 0.7 + hope * 1.5, LiftVerb.ASK, other, item, ""
        yield deal + 10 - me.cost(price, other) / 2, LiftVerb.OFFER, other, item, price
        yield deal + ruthless / 2 - 10, LiftVerb.BLUFF, other, item, price
        yield deal - me.cost(BACKING, other) / 2, LiftVerb.OFFER, other, item, BACKING
        if not so_far.did[DeedKind.BROKE, other]:
            yield (
                deal + ruthless / 4 - me.cost(price, other) / 4,
                LiftVerb.DEFER,
                other,
                item,
                price,
            )


def _taking(
    me: Appraisal, so_far: Experience, other: str, wanted: list[str]
) -> Iterator[ScoredMove]:
    view, malice = me.view, me.malice(other)
    ruthless = me.greed - me.warmth[other] / 2 + malice
    missing = view.things_at(MISSING)
    regard = view.others[other].regard
    stealth = odds.theft_chance(me.schema, view.stress, view.reputation, regard) / 3 - 15
    stealth += ruthless - _AGAIN * so_far.did[DeedKind.CAUGHT, other]
    for item in (*wanted, *missing):
        yield me.worths[item] * 0.8 + stealth, LiftVerb.STEAL, other, item, ""
    if wanted and not view.promised(view.seat, other, ""):
        spurned = 8 * bool(so_far.met[DeedKind.REFUSED, other])
        defied = 2 * _AGAIN * so_far.met[DeedKind.DEFIED, other]
        pressure = ruthless + 2 * me.lead(other) + spurned - defied
        yield me.worths[wanted[0]] * 0.6 + pressure, LiftVerb.THREATEN, other, wanted[0], ""
    if me.breathless or malice > 0:
        yield (
            8 * me.breathless + 2 * view.others[other].air + ruthless,
            LiftVerb.SIPHON,
            other,
            "",
            "",
        )
    if suspicion := view.suspicion.get(other, 0):
        stakes = 20 * bool(missing) - 25 * (other in view.grudges)
        stakes -= _AGAIN * so_far.did[DeedKind.ACCUSED, other]
        yield suspicion * 0.6 + stakes, LiftVerb.ACCUSE, other, "", ""


def _giving(me: Appraisal, so_far: Experience, other: str) -> Iterator[ScoredMove]:
    view, seems = me.view, me.view.others[other]
    generous = me.warmth[other] * 0.7 - me.greed / 2
    for clue in me.untold(other)[:1]:
        yield 35 + generous - me.cost(clue, other), LiftVerb.SHARE, other, clue, ""
        if not so_far.did[DeedKind.EXPOSED, other]:
            yield 8 * len(view.told[other]) - generous, LiftVerb.LIE, other, clue, ""
    if seems.air < 5 and view.air > 1:
        need = 6 * (5 - seems.air) + 2 * view.air - _AGAIN * so_far.did[DeedKind.HELPED, other]
        yield need + generous, LiftVerb.HELP, other, "", ""
        for thing in view.inventory:
            if me.schema.thing[thing].air and seems.air < view.air - 2:
                yield 25 + generous, LiftVerb.GIVE, other, thing, ""
    if other in view.grudges or seems.grudge:
        tried = _AGAIN * so_far.did[DeedKind.RECONCILED, other]
        yield 30 - tried, LiftVerb.RECONCILE, other, "", ""
    else:
        distant = 4 * (4 - seems.regard) - _AGAIN * so_far.did[DeedKind.TALKED, other]
        yield 14 + distant + view.stress, LiftVerb.TALK, other, "", ""
