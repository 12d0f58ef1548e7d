"""The short menu that a person picks from. The other legal moves can still be typed."""

from collections import Counter

from bunker_tui.engine.panels import Choice
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.legality import barred_by_clock, legal_moves
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import AIR, BACKING, FAVOURS, MISSING, LiftVerb
from bunker_tui.games.last_lift.text.labels import label
from bunker_tui.games.last_lift.verbs import DEALS
from bunker_tui.games.last_lift.view import LiftView

_SHORT_OF_AIR = 3


def menu(schema: WorldSchema, view: LiftView) -> list[Choice]:
    """Moves with one heading share an entry."""
    groups: dict[str, list[LiftMove]] = {}
    order, moves = list(schema.move), shortlist(schema, view, legal_moves(schema, view))
    for move in sorted(moves, key=lambda move: order.index(move.verb)):
        heading = schema.move[move.verb].heading or label(schema, view, move)
        groups.setdefault(heading, []).append(move)
    return [
        Choice(
            f"{heading}…" if len(moves) > 1 else label(schema, view, moves[0]),
            tuple(to_action(view.seat, move) for move in moves),
        )
        for heading, moves in groups.items()
    ]


def shortlist(schema: WorldSchema, view: LiftView, moves: list[LiftMove]) -> list[LiftMove]:
    """Keeps what bears on getting out, with the cheapest prices for each thing wanted."""
    kept: list[LiftMove] = []
    prices: Counter[tuple[str, ...]] = Counter()
    for move in sorted(moves, key=lambda move: _dearness(schema, view, move)):
        most = 2 if move.verb == LiftVerb.OFFER and move.item not in FAVOURS else 1
        if _worth_listing(schema, view, move) and prices[move[:3]] < most:
            prices[move[:3]] += 1
            kept.append(move)
    return sorted(kept, key=moves.index)


def _worth_listing(schema: WorldSchema, view: LiftView, move: LiftMove) -> bool:
    thing = schema.thing.get(move.item)
    match move.verb:
        case verb if verb in DEALS or verb in (LiftVerb.COUNTER, LiftVerb.STEAL):
            return _worth_getting(schema, view, move)
        case LiftVerb.PROMISE:
            return move.item == BACKING
        case LiftVerb.GIVE:
            owed = view.promised(view.seat, move.target, move.item)
            return owed or bool(thing and (thing.part or thing.air))
        case LiftVerb.BID:
            return not (thing and thing.part)
        case LiftVerb.ACCUSE:
            can_check = barred_by_clock(schema, view.left, LiftVerb.CHECK) is None
            return bool(view.suspicion.get(move.target)) or not can_check
    return move.verb != LiftVerb.OVERTHINK


def _worth_getting(schema: WorldSchema, view: LiftView, move: LiftMove) -> bool:
    if move.item == AIR:
        return move.verb in (LiftVerb.ASK, LiftVerb.COUNTER) and view.air <= _SHORT_OF_AIR
    if move.item == BACKING:
        paid = move.verb == LiftVerb.OFFER and move.price in view.notes
        return paid or move.verb == LiftVerb.COUNTER
    thing = schema.thing.get(move.item)
    if thing is None:
        return move.item not in view.notes
    lacks_part = any(not view.has(part) for part in schema.puzzle[view.puzzle].parts)
    if thing.part or (thing.spare and lacks_part):
        return True
    loot = view.places[move.item] == MISSING or thing.air + thing.strength > 0
    return loot and move.verb in (LiftVerb.STEAL, LiftVerb.COUNTER)


def _dearness(schema: WorldSchema, view: LiftView, move: LiftMove) -> int:
    """A clue is the cheapest price, since telling it doesn't lose it. A part is the dearest."""
    if move.price in view.notes:
        return int(not view.notes[move.price].sure)
    if move.price in schema.thing and move.price != move.item:
        return 4 + schema.thing[move.price].part
    return 2 + (move.price == AIR)
