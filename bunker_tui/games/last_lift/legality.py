"""Which moves a resident may make, and why not the others. It reads only their view."""

from collections.abc import Callable, Iterator

from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import MISSING, STORE, LiftStep, LiftVerb, Reason
from bunker_tui.games.last_lift.view import LiftView

ANSWERS = {
    LiftStep.DILEMMA: (LiftVerb.CHOOSE,),
    LiftStep.CLAIM: (LiftVerb.INSIST, LiftVerb.YIELD),
    LiftStep.OFFER: (LiftVerb.ACCEPT, LiftVerb.CHEAT, LiftVerb.REFUSE),
    LiftStep.INVITE: (LiftVerb.INVITE,),
    LiftStep.GATE: (LiftVerb.RUSH, LiftVerb.BACK, LiftVerb.STAY),
}
STEP_OF = dict.fromkeys(LiftVerb, LiftStep.MOVE) | {
    verb: step for step, verbs in ANSWERS.items() for verb in verbs
}
PRICED = frozenset({LiftVerb.OFFER, LiftVerb.BLUFF})
_EXCHANGES = PRICED | {LiftVerb.ASK, LiftVerb.SHARE, LiftVerb.LIE, LiftVerb.GIVE, LiftVerb.STEAL}
WITH_ITEM = _EXCHANGES | {LiftVerb.TAKE, LiftVerb.CHOOSE}
WITH_TARGET = _EXCHANGES | {
    *(
        LiftVerb.HELP,
        LiftVerb.TALK,
        LiftVerb.RECONCILE,
        LiftVerb.ACCUSE,
        LiftVerb.SIPHON,
        LiftVerb.INVITE,
    )
}


def legal_moves(schema: WorldSchema, view: LiftView) -> list[LiftMove]:
    return [
        move
        for verb in LiftVerb
        if STEP_OF[verb] == view.step
        for move in shapes(schema, view, verb)
        if refusal(schema, view, move) is None
    ]


def shapes(schema: WorldSchema, view: LiftView, verb: LiftVerb) -> Iterator[LiftMove]:
    """Every way to fill in a verb, legal or not."""
    items = [*schema.puzzle[view.puzzle].clue, *sorted(view.places)]
    if verb == LiftVerb.CHOOSE:
        dilemma = schema.dilemma.get(view.decision.item) if view.decision else None
        items = list(dilemma.option) if dilemma else []
    for target in view.others if verb in WITH_TARGET else ("",):
        for item in items if verb in WITH_ITEM else ("",):
            for price in filter(view.has, items) if verb in PRICED else ("",):
                yield LiftMove(verb, target, item, price)


def refusal(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    verb = move.verb
    if view.over:
        leaving = verb in (LiftVerb.ESCAPE, LiftVerb.FORCE, LiftVerb.RUSH)
        return Reason.NO_PLACE if leaving and view.survivors else Reason.OVER
    if view.seat not in view.waiting:
        return Reason.NOT_WAITING
    if STEP_OF[verb] != view.step:
        return Reason.NOT_NOW if view.step == LiftStep.MOVE else Reason.ANSWER_FIRST
    if barred := barred_by_clock(schema, view.left, verb):
        return barred
    if view.air < schema.move[verb].air:
        return Reason.WINDED
    if verb in WITH_TARGET and move.target not in view.others:
        return Reason.WHOM
    if verb in WITH_ITEM and verb != LiftVerb.CHOOSE and not _exists(schema, view, move.item):
        return Reason.WHICH
    check = _CHECKS.get(verb)
    return check(schema, view, move) if check else None


def barred_by_clock(schema: WorldSchema, left: int, verb: LiftVerb) -> Reason | None:
    for stage in schema.stage:
        if left <= stage.left:
            if verb in stage.closes:
                return Reason.CLOSED
        elif verb in stage.opens:
            return Reason.NOT_YET
    return None


def _exists(schema: WorldSchema, view: LiftView, item: str) -> bool:
    return item in view.places or item in schema.puzzle[view.puzzle].clue


def _want(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    """The item is one that the seat could get from the target."""
    if move.item in view.places:
        return None if view.places[move.item] == move.target else Reason.NOT_THEIRS
    if move.item in view.notes and view.notes[move.item].sure:
        return Reason.KNOWN
    return None if move.item in view.told[move.target] else Reason.NOT_THEIRS


def _steal(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    """A thing that went missing may be looked for in either pocket."""
    return None if view.places.get(move.item) == MISSING else _want(schema, view, move)


def _spare(view: LiftView, target: str, item: str, *, clue: bool | None) -> Reason | None:
    """The item is the seat's to give, and of the right sort."""
    if not view.has(item):
        return Reason.NOT_YOURS
    if clue is not None and clue != (item in view.notes):
        return Reason.NOT_A_CLUE if clue else Reason.NOT_A_THING
    return Reason.TOLD if item in view.told[target] else None


def _offer(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    if not _exists(schema, view, move.price) or move.price == move.item:
        return Reason.WHICH
    clue = True if move.verb == LiftVerb.BLUFF else None
    return _want(schema, view, move) or _spare(view, move.target, move.price, clue=clue)


def _give(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    return _spare(view, move.target, move.item, clue=move.verb != LiftVerb.GIVE)


def _unless(
    allowed: Callable[[WorldSchema, LiftView, LiftMove], object], reason: Reason
) -> Callable[[WorldSchema, LiftView, LiftMove], Reason | None]:
    return lambda schema, view, move: None if allowed(schema, view, move) else reason


def _doubts(view: LiftView) -> list[str]:
    """Whoever told the seat each clue that it has not checked."""
    return [note.source for note in view.notes.values() if not note.sure]


def _unsure(schema: WorldSchema, view: LiftView, move: LiftMove) -> bool:
    return len(view.notes) < len(schema.puzzle[view.puzzle].clue) or bool(_doubts(view))


def _frozen(schema: WorldSchema, view: LiftView, move: LiftMove) -> bool:
    return schema.resident[view.seat].overthinks > 0 and view.stress >= schema.numbers.pressure


_CHECKS = {
    LiftVerb.ASK: _want,
    LiftVerb.STEAL: _steal,
    LiftVerb.OFFER: _offer,
    LiftVerb.BLUFF: _offer,
    LiftVerb.SHARE: _give,
    LiftVerb.LIE: _give,
    LiftVerb.GIVE: _give,
    LiftVerb.SEARCH: _unless(_unsure, Reason.ALL_KNOWN),
    LiftVerb.OVERTHINK: _unless(_frozen, Reason.NOT_NOW),
    LiftVerb.CHECK: _unless(lambda _, view, __: _doubts(view), Reason.NO_DOUBT),
    LiftVerb.TAKE: _unless(
        lambda _, view, move: view.places.get(move.item) == STORE, Reason.NOT_IN_STORE
    ),
    LiftVerb.CRANK: _unless(
        lambda schema, view, _: schema.puzzle[view.puzzle].crank, Reason.NO_CRANK
    ),
    LiftVerb.ESCAPE: _unless(
        lambda schema, view, _: view.power >= schema.numbers.power_floor, Reason.NO_POWER
    ),
    LiftVerb.HELP: _unless(
        lambda schema, view, move: view.others[move.target].air < schema.numbers.most_air,
        Reason.AIR_FULL,
    ),
    LiftVerb.SIPHON: _unless(lambda _, view, move: view.others[move.target].air, Reason.AIR_EMPTY),
    LiftVerb.RECONCILE: _unless(
        lambda _, view, move: move.target in view.grudges or view.others[move.target].grudge,
        Reason.NO_GRUDGE,
    ),
    LiftVerb.ACCUSE: _unless(
        lambda _, view, move: view.suspicion.get(move.target) or move.target in _doubts(view),
        Reason.NO_GROUNDS,
    ),
    LiftVerb.CHEAT: _unless(
        lambda _, view, __: view.decision and view.decision.item in view.notes, Reason.NOT_A_CLUE
    ),
    LiftVerb.CHOOSE: _unless(
        lambda schema, view, move: (
            view.decision and move.item in schema.dilemma[view.decision.item].option
        ),
        Reason.NO_OPTION,
    ),
}
