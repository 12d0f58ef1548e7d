"""Which moves a resident may make, and why not the others. It reads only their view."""

from collections.abc import Callable, Iterator

from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Move
from bunker_tui.games.last_lift.terms import MISSING, STORE, Reason, Step, Verb
from bunker_tui.games.last_lift.view import LiftView

ANSWERS = {
    Step.DILEMMA: (Verb.CHOOSE,),
    Step.CLAIM: (Verb.INSIST, Verb.YIELD),
    Step.OFFER: (Verb.ACCEPT, Verb.CHEAT, Verb.REFUSE),
    Step.INVITE: (Verb.INVITE,),
    Step.GATE: (Verb.RUSH, Verb.BACK, Verb.STAY),
}
STEP_OF = dict.fromkeys(Verb, Step.MOVE) | {
    verb: step for step, verbs in ANSWERS.items() for verb in verbs
}
PRICED = frozenset({Verb.OFFER, Verb.BLUFF})
_EXCHANGES = PRICED | {Verb.ASK, Verb.SHARE, Verb.LIE, Verb.GIVE, Verb.STEAL}
WITH_ITEM = _EXCHANGES | {Verb.TAKE, Verb.CHOOSE}
WITH_TARGET = _EXCHANGES | {
    *(Verb.HELP, Verb.TALK, Verb.RECONCILE, Verb.ACCUSE, Verb.SIPHON, Verb.INVITE)
}


def legal_moves(book: WorldSchema, view: LiftView) -> list[Move]:
    return [
        move
        for verb in Verb
        if STEP_OF[verb] == view.step
        for move in shapes(book, view, verb)
        if refusal(book, view, move) is None
    ]


def shapes(book: WorldSchema, view: LiftView, verb: Verb) -> Iterator[Move]:
    """Every way to fill in a verb, legal or not."""
    items = [*book.puzzle[view.puzzle].clue, *sorted(view.places)]
    if verb == Verb.CHOOSE:
        dilemma = book.dilemma.get(view.matter.item) if view.matter else None
        items = list(dilemma.option) if dilemma else []
    for target in view.others if verb in WITH_TARGET else ("",):
        for item in items if verb in WITH_ITEM else ("",):
            for price in filter(view.has, items) if verb in PRICED else ("",):
                yield Move(verb, target, item, price)


def refusal(book: WorldSchema, view: LiftView, move: Move) -> Reason | None:
    verb = move.verb
    if view.over:
        leaving = verb in (Verb.ESCAPE, Verb.FORCE, Verb.RUSH)
        return Reason.NO_PLACE if leaving and view.survivors else Reason.OVER
    if view.seat not in view.waiting:
        return Reason.NOT_WAITING
    if STEP_OF[verb] != view.step:
        return Reason.NOT_NOW if view.step == Step.MOVE else Reason.ANSWER_FIRST
    if barred := barred_by_clock(book, view.left, verb):
        return barred
    if view.air < book.move[verb].air:
        return Reason.WINDED
    if verb in WITH_TARGET and move.target not in view.others:
        return Reason.WHOM
    if verb in WITH_ITEM and verb != Verb.CHOOSE and not _exists(book, view, move.item):
        return Reason.WHICH
    check = _CHECKS.get(verb)
    return check(book, view, move) if check else None


def barred_by_clock(book: WorldSchema, left: int, verb: Verb) -> Reason | None:
    for stage in book.stage:
        if left <= stage.left:
            if verb in stage.closes:
                return Reason.CLOSED
        elif verb in stage.opens:
            return Reason.NOT_YET
    return None


def _exists(book: WorldSchema, view: LiftView, item: str) -> bool:
    return item in view.places or item in book.puzzle[view.puzzle].clue


def _want(book: WorldSchema, view: LiftView, move: Move) -> Reason | None:
    """The item is one that the seat could get from the target."""
    if move.item in view.places:
        return None if view.places[move.item] == move.target else Reason.NOT_THEIRS
    if move.item in view.notes and view.notes[move.item].sure:
        return Reason.KNOWN
    return None if move.item in view.told[move.target] else Reason.NOT_THEIRS


def _steal(book: WorldSchema, view: LiftView, move: Move) -> Reason | None:
    """A thing that went missing may be looked for in either pocket."""
    return None if view.places.get(move.item) == MISSING else _want(book, view, move)


def _spare(view: LiftView, target: str, item: str, *, clue: bool | None) -> Reason | None:
    """The item is the seat's to give, and of the right sort."""
    if not view.has(item):
        return Reason.NOT_YOURS
    if clue is not None and clue != (item in view.notes):
        return Reason.NOT_A_CLUE if clue else Reason.NOT_A_THING
    return Reason.TOLD if item in view.told[target] else None


def _offer(book: WorldSchema, view: LiftView, move: Move) -> Reason | None:
    if not _exists(book, view, move.price) or move.price == move.item:
        return Reason.WHICH
    clue = True if move.verb == Verb.BLUFF else None
    return _want(book, view, move) or _spare(view, move.target, move.price, clue=clue)


def _give(book: WorldSchema, view: LiftView, move: Move) -> Reason | None:
    return _spare(view, move.target, move.item, clue=move.verb != Verb.GIVE)


def _unless(
    allowed: Callable[[WorldSchema, LiftView, Move], object], reason: Reason
) -> Callable[[WorldSchema, LiftView, Move], Reason | None]:
    return lambda book, view, move: None if allowed(book, view, move) else reason


def _doubts(view: LiftView) -> list[str]:
    """Whoever told the seat each clue that it has not checked."""
    return [note.source for note in view.notes.values() if not note.sure]


def _unsure(book: WorldSchema, view: LiftView, move: Move) -> bool:
    return len(view.notes) < len(book.puzzle[view.puzzle].clue) or bool(_doubts(view))


def _frozen(book: WorldSchema, view: LiftView, move: Move) -> bool:
    return book.resident[view.seat].overthinks > 0 and view.stress >= book.numbers.pressure


_CHECKS = {
    Verb.ASK: _want,
    Verb.STEAL: _steal,
    Verb.OFFER: _offer,
    Verb.BLUFF: _offer,
    Verb.SHARE: _give,
    Verb.LIE: _give,
    Verb.GIVE: _give,
    Verb.SEARCH: _unless(_unsure, Reason.ALL_KNOWN),
    Verb.OVERTHINK: _unless(_frozen, Reason.NOT_NOW),
    Verb.CHECK: _unless(lambda _, view, __: _doubts(view), Reason.NO_DOUBT),
    Verb.TAKE: _unless(
        lambda _, view, move: view.places.get(move.item) == STORE, Reason.NOT_IN_STORE
    ),
    Verb.CRANK: _unless(lambda book, view, _: book.puzzle[view.puzzle].crank, Reason.NO_CRANK),
    Verb.ESCAPE: _unless(
        lambda book, view, _: view.power >= book.numbers.power_floor, Reason.NO_POWER
    ),
    Verb.HELP: _unless(
        lambda book, view, move: view.others[move.target].air < book.numbers.most_air,
        Reason.AIR_FULL,
    ),
    Verb.SIPHON: _unless(lambda _, view, move: view.others[move.target].air, Reason.AIR_EMPTY),
    Verb.RECONCILE: _unless(
        lambda _, view, move: move.target in view.grudges or view.others[move.target].grudge,
        Reason.NO_GRUDGE,
    ),
    Verb.ACCUSE: _unless(
        lambda _, view, move: view.suspicion.get(move.target) or move.target in _doubts(view),
        Reason.NO_GROUNDS,
    ),
    Verb.CHEAT: _unless(
        lambda _, view, __: view.matter and view.matter.item in view.notes, Reason.NOT_A_CLUE
    ),
    Verb.CHOOSE: _unless(
        lambda book, view, move: view.matter and move.item in book.dilemma[view.matter.item].option,
        Reason.NO_OPTION,
    ),
}
