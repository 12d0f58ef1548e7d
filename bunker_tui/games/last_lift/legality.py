"""Which moves a resident may make, and why not the others. It reads only their view."""

from collections.abc import Callable, Iterator

from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import (
    AIR,
    BACKING,
    FAVOURS,
    MISSING,
    STORE,
    LiftStep,
    LiftVerb,
    Reason,
)
from bunker_tui.games.last_lift.verbs import (
    PRICED,
    STEP_OF,
    WITH_FAVOURS,
    WITH_ITEM,
    WITH_TARGET,
    WORDS,
)
from bunker_tui.games.last_lift.view import LiftView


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
    items += FAVOURS if verb in WITH_FAVOURS else ()
    if verb == LiftVerb.CHOOSE:
        dilemma = schema.dilemma.get(view.decision.item) if view.decision else None
        items = list(dilemma.option) if dilemma else []
    for target in view.others if verb in WITH_TARGET else ("",):
        for item in items if verb in WITH_ITEM else ("",):
            prices = (each for each in items if view.has(each) or each in (item, *FAVOURS))
            for price in prices if verb in PRICED else ("",):
                yield LiftMove(verb, target, item, price)


def refusal(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    """Why the move is illegal, or None if it is legal."""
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
    check = _CHECKS.get(verb)
    return (
        _misnamed(schema, view, move)
        or (check(schema, view, move) if check else None)
        or (_talked_out(schema, view, move) if verb in WORDS else None)
    )


def barred_by_clock(schema: WorldSchema, left: int, verb: LiftVerb) -> Reason | None:
    """Why the stage of the clock does not allow this verb, if it does not."""
    for stage in schema.stage:
        if left <= stage.left:
            if verb in stage.closes:
                return Reason.CLOSED
        elif verb in stage.opens:
            return Reason.NOT_YET
    return None


def _misnamed(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    if move.verb in WITH_TARGET and move.target not in view.others:
        return Reason.WHOM
    if move.verb not in WITH_ITEM or move.verb == LiftVerb.CHOOSE:
        return None
    for item in (move.item, move.price) if move.verb in PRICED else (move.item,):
        if item in FAVOURS:
            if move.verb not in WITH_FAVOURS:
                return Reason.NO_FAVOUR
        elif item not in view.places and item not in schema.puzzle[view.puzzle].clue:
            return Reason.WHICH
    return None


def _talked_out(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    """Words are free, so they are limited in number and can't be repeated at once."""
    numbers = schema.numbers
    if sum(when == view.round for when, _, _ in view.said) >= numbers.words:
        return Reason.SAID_ENOUGH
    for when, verb, target in view.said:
        if (verb, target) == move[:2] and view.round - when < numbers.repeat_rounds:
            return Reason.SAID_ALREADY
    return None


def _want(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    """The item is one that the seat could get from the target."""
    if move.item == AIR:
        return None if view.others[move.target].air else Reason.AIR_EMPTY
    if move.item == BACKING:
        return Reason.PROMISED if view.promised(move.target, view.seat) else None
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
    if item in FAVOURS and not clue:
        if item == AIR:
            return None if view.air else Reason.WINDED
        return Reason.PROMISED if view.promised(view.seat, target) else None
    if not view.has(item):
        return Reason.NOT_A_CLUE if item in FAVOURS else Reason.NOT_YOURS
    if clue is not None and clue != (item in view.notes):
        return Reason.NOT_A_CLUE if clue else Reason.NOT_A_THING
    return Reason.TOLD if item in view.told[target] else None


def _offer(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    if move.price == move.item:
        return Reason.WHICH
    clue = True if move.verb == LiftVerb.BLUFF else None
    return _want(schema, view, move) or _spare(view, move.target, move.price, clue=clue)


def _promise(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    if view.promised(view.seat, move.target, move.item):
        return Reason.PROMISED
    if move.item != BACKING and view.left <= schema.numbers.promise_rounds:
        return Reason.NO_TIME
    return _spare(view, move.target, move.item, clue=None)


def _defer(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    """With the same thing on both sides, it is a loan."""
    if move.price == BACKING or (move.price == move.item and move.item not in view.places):
        return Reason.WHICH
    if move.price == move.item:
        late = view.left <= schema.numbers.promise_rounds
        return Reason.NO_TIME if late else _want(schema, view, move)
    return _want(schema, view, move) or _promise(schema, view, move._replace(item=move.price))


def _counter(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    offer = view.decision
    if offer is None or offer.verb not in ("", LiftVerb.DEFER):
        return Reason.NO_HAGGLING
    # Asking for the same price now, and not later, is a counter-offer too.
    if move.item == offer.item or (move.item == offer.price and not offer.verb):
        return Reason.WHICH
    return _want(schema, view, move._replace(target=offer.seats[0]))


def _bid(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    rivals = [seat for seat in view.others if view.decision and seat in view.decision.waiting]
    reasons = (_spare(view, rival, move.item, clue=None) for rival in rivals)
    return next(filter(None, reasons), None)


def _pact(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    allied = view.promised(view.seat, move.target) and view.promised(move.target, view.seat)
    return Reason.PROMISED if allied else None


def _renounce(schema: WorldSchema, view: LiftView, move: LiftMove) -> Reason | None:
    mine = (promise for promise in view.promises if promise[:2] == (view.seat, move.target))
    return None if any(promise.item for promise in mine) else Reason.NO_PROMISE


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
    LiftVerb.THREATEN: _want,
    LiftVerb.DEFER: _defer,
    LiftVerb.COUNTER: _counter,
    LiftVerb.BID: _bid,
    LiftVerb.PROMISE: _promise,
    LiftVerb.PACT: _pact,
    LiftVerb.RENOUNCE: _renounce,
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
