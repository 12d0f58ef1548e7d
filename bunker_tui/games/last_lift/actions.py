"""Between the engine's actions and this game's moves."""

from collections.abc import Mapping

from bunker_tui.engine.action import BY, Action
from bunker_tui.games.last_lift.legality import refusal, shapes
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import LiftVerb
from bunker_tui.games.last_lift.verbs import PRICED, WITH_ITEM, WITH_TARGET
from bunker_tui.games.last_lift.view import LiftView

_PRICE = "give"
_VERBS = {verb.value: verb for verb in LiftVerb}


def to_action(seat: str, move: LiftMove, by: str = "") -> Action:
    """The target is the resident if there is one, and then the item comes second."""
    args = {_PRICE: move.price} if move.price else {}
    if by:
        args[BY] = by
    target, second = (move.target, move.item) if move.target else (move.item, "")
    return Action(str(move.verb), target or None, None, second or None, args, seat)


def to_move(schema: WorldSchema, view: LiftView, action: Action) -> LiftMove | None:
    """Takes the resident and the item in either order, and fills in what has only one meaning."""
    verb = _VERBS.get(action.verb)
    if verb is None:
        return None
    first, second = action.target or "", action.second or ""
    target, item = (first, second) if first in schema.resident else (second, first)
    if item in view.notes and verb == LiftVerb.GIVE:
        verb = LiftVerb.SHARE
    move = LiftMove(
        verb,
        target if verb in WITH_TARGET else "",
        item if verb in WITH_ITEM else "",
        _price(action.args) if verb in PRICED else "",
    )
    complete = (
        (move.target or verb not in WITH_TARGET)
        and (move.item or verb not in WITH_ITEM)
        and (move.price or verb not in PRICED)
    )
    if complete:
        return move
    fits = completions(schema, view, move)
    return fits[0] if len(fits) == 1 else move


def completions(schema: WorldSchema, view: LiftView, part: LiftMove) -> list[LiftMove]:
    """The legal moves that agree with a move as far as it is filled in."""
    return [
        move
        for move in shapes(schema, view, part.verb)
        if all(given in ("", filled) for given, filled in zip(part, move, strict=True))
        and refusal(schema, view, move) is None
    ]


def _price(args: Mapping[str, object]) -> str:
    price = args.get(_PRICE)
    return price.strip().lower() if isinstance(price, str) else ""
