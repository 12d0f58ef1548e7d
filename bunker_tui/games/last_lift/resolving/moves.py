"""Carries out a round's three sealed moves, the same in whatever order they came."""

from collections.abc import Callable, Mapping

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving import clues, deals, lift, promises
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import LiftMove, Note, PendingDecision
from bunker_tui.games.last_lift.terms import AIR, DeedKind, LiftStep, LiftVerb
from bunker_tui.games.last_lift.verbs import DEALS

Moves = Mapping[str, LiftMove]


def carry_out(ledger: Ledger, moves: Moves) -> None:
    """Gifts and errands first, then thefts, then the lift. Claims and offers are left to answer."""
    state = ledger.state
    # Turning with the round, so that no seat is always served first.
    seats = list(state.people)
    seats = seats[state.round % len(seats) :] + seats[: state.round % len(seats)]
    for seat in seats:
        if errand := _ERRANDS.get(moves[seat].verb):
            errand(ledger, seat, moves[seat])
    _claims(ledger, moves)
    for seat in seats:
        if moves[seat].verb == LiftVerb.STEAL:
            _steal(ledger, seat, moves)
    lift.attempts(ledger, moves)
    for seat in seats:
        if moves[seat].verb in DEALS:
            deals.propose(ledger, seat, moves[seat])


def _wait(ledger: Ledger, seat: str, move: LiftMove) -> None:
    ledger.air(seat, ledger.numbers.rest)
    ledger.did(seat, move, DeedKind.WAITED)


def _search(ledger: Ledger, seat: str, move: LiftMove) -> None:
    state = ledger.state
    chance = odds.search_chance(ledger.schema, state.layout.scarcity, state.things(seat))
    found = state.chance(seat, "search").happens(chance)
    ledger.did(seat, move, DeedKind.FOUND if found else DeedKind.MISSED)
    if found:
        clues.discover(ledger, seat)


def _check(ledger: Ledger, seat: str, move: LiftMove) -> None:
    ledger.did(seat, move, DeedKind.CHECKED)
    notes = ledger.state.people[seat].notes
    for clue in ledger.puzzle.clue:
        if clue in notes and not notes[clue].sure:
            clues.test(ledger, seat, clue)


def _crank(ledger: Ledger, seat: str, move: LiftMove) -> None:
    ledger.power(ledger.puzzle.crank)
    ledger.did(seat, move, DeedKind.CRANKED, ledger.state.power)


def _give(ledger: Ledger, seat: str, move: LiftMove) -> None:
    if not promises.holds(ledger, seat, move.item):
        ledger.did(seat, move, DeedKind.LAPSED)
        return
    kinds = {
        LiftVerb.SHARE: DeedKind.SHARED,
        LiftVerb.LIE: DeedKind.LIED,
        LiftVerb.GIVE: DeedKind.GAVE,
    }
    ledger.did(seat, move, kinds[move.verb])
    promises.deliver(ledger, seat, move.target, move.item, lie=move.verb == LiftVerb.LIE)


def _help(ledger: Ledger, seat: str, move: LiftMove) -> None:
    ledger.air(move.target, ledger.numbers.aid)
    ledger.did(seat, move, DeedKind.HELPED, ledger.numbers.aid)
    promises.honour(ledger, seat, move.target, AIR)


def _reconcile(ledger: Ledger, seat: str, move: LiftMove) -> None:
    """Forgives whatever the seat held against the other, and one thing held the other way."""
    mine, theirs = (ledger.state.people[name].grudges for name in (seat, move.target))
    mine.pop(move.target, None)
    if (left := theirs.pop(seat, 0) - 1) > 0:
        theirs[seat] = left
    ledger.did(seat, move, DeedKind.RECONCILED)


def _siphon(ledger: Ledger, seat: str, move: LiftMove) -> None:
    taken = min(ledger.numbers.siphon, ledger.state.people[move.target].air)
    ledger.air(move.target, -taken)
    ledger.air(seat, taken)
    ledger.did(seat, move, DeedKind.SIPHONED, taken)


def _accuse(ledger: Ledger, seat: str, move: LiftMove) -> None:
    state, accused = ledger.state, move.target
    me = state.people[seat]
    lies = [
        clue
        for clue in clues.false_notes(ledger, seat)
        if me.notes[clue].source == accused and not clues.in_good_faith(ledger, seat, clue)
    ]
    guilty = bool(lies) or accused in me.robbers
    shield = odds.good_name(ledger.schema, state.people[accused].reputation)
    if not guilty or not state.chance(seat, "accuse").happens(ledger.numbers.confession - shield):
        ledger.suspect(seat, accused, -100)
        ledger.did(seat, move, DeedKind.ACCUSED)
        return
    ledger.did(seat, move, DeedKind.CORNERED)
    if accused in me.robbers:
        me.robbers = tuple(robber for robber in me.robbers if robber != accused)
        ledger.enter(DeedKind.CONVICTED, accused, seat)
        for thing in me.missing:
            if state.holders[thing] == accused:
                ledger.hand(thing, seat)
                ledger.enter(DeedKind.GOT, seat, item=thing)
    for clue in lies:
        clues.test(ledger, seat, clue)


def _slip_away(ledger: Ledger, seat: str, move: LiftMove) -> None:
    """A thief goes missing among the errands, or the order of telling would give them away."""
    ledger.enter(DeedKind.AWAY, seat)


def _plainly(kind: DeedKind) -> Callable[[Ledger, str, LiftMove], None]:
    return lambda ledger, seat, move: ledger.did(seat, move, kind)


_ERRANDS = {
    LiftVerb.WAIT: _wait,
    LiftVerb.OVERTHINK: _plainly(DeedKind.OVERTHOUGHT),
    LiftVerb.SEARCH: _search,
    LiftVerb.CHECK: _check,
    LiftVerb.CRANK: _crank,
    LiftVerb.SHARE: _give,
    LiftVerb.LIE: _give,
    LiftVerb.GIVE: _give,
    LiftVerb.HELP: _help,
    LiftVerb.TALK: _plainly(DeedKind.TALKED),
    LiftVerb.RECONCILE: _reconcile,
    LiftVerb.SIPHON: _siphon,
    LiftVerb.ACCUSE: _accuse,
    LiftVerb.STEAL: _slip_away,
}
_UNWATCHED = (LiftVerb.WAIT, LiftVerb.SEARCH, LiftVerb.CHECK, LiftVerb.STEAL)


def _claims(ledger: Ledger, moves: Moves) -> None:
    rivals: dict[str, list[str]] = {}
    for seat in ledger.state.people:
        if moves[seat].verb == LiftVerb.TAKE:
            rivals.setdefault(moves[seat].item, []).append(seat)
    for thing, seats in rivals.items():
        for seat in seats:
            ledger.did(seat, moves[seat], DeedKind.TOOK if len(seats) == 1 else DeedKind.REACHED)
        if len(seats) == 1:
            ledger.hand(thing, seats[0])
        else:
            ledger.state.matters += (PendingDecision(LiftStep.CLAIM, tuple(seats), item=thing),)


def _steal(ledger: Ledger, seat: str, moves: Moves) -> None:
    state, move = ledger.state, moves[seat]
    victim = state.people[move.target]
    on_guard = moves[move.target].verb == LiftVerb.WAIT
    thief, regard = state.people[seat], odds.regard(victim.trust[seat])
    chance = odds.theft_chance(ledger.schema, thief.stress, thief.reputation, regard)
    lucky = state.chance(seat, "steal").happens(chance)
    if on_guard or not lucky or not promises.holds(ledger, move.target, move.item):
        ledger.did(seat, move, DeedKind.CAUGHT)
        return
    victim.robbers += (seat,)
    if move.item in ledger.puzzle.clue:
        ledger.did(seat, move, DeedKind.PEEKED)
        # Notes say where they came from, so a copied lie is still the liar's.
        note = victim.notes[move.item]
        source = move.target if note.sure or note.source == seat else note.source
        known = state.people[seat].notes.get(move.item)
        if not (known and known.sure):
            clues.learn(ledger, seat, move.item, Note(source, note.value, note.sure))
        loss = DeedKind.RIFLED
    else:
        ledger.did(seat, move, DeedKind.STOLE)
        ledger.hand(move.item, seat)
        victim.missing += (move.item,)
        loss = DeedKind.ROBBED
    ledger.enter(loss, target=move.target, item=move.item)
    effect = ledger.schema.deed[loss]
    ledger.stress(move.target, effect.upset)
    suspects = [name for name in ledger.others(move.target) if moves[name].verb in _UNWATCHED]
    for suspect in suspects:
        ledger.suspect(move.target, suspect, effect.suspicion // len(suspects))
