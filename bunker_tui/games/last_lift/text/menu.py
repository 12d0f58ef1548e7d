"""What a move is called, what is at stake in it, and the short menu that a person picks from."""

from bunker_tui.engine.panels import Choice
from bunker_tui.engine.placeholders import filled
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.legality import PRICED, barred_by_clock, legal_moves, refusal
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import MISSING, Conduct, LiftVerb
from bunker_tui.games.last_lift.text.names import Names, gains
from bunker_tui.games.last_lift.view import LiftView

_STANCES = {Conduct.HELP: "wins trust", Conduct.BETRAY: "loses trust", Conduct.NEUTRAL: ""}


def menu(schema: WorldSchema, view: LiftView) -> list[Choice]:
    """The moves worth listing. The rest can still be typed."""
    groups: dict[str, list[LiftMove]] = {}
    order, moves = list(schema.move), shortlist(schema, view, legal_moves(schema, view))
    for move in sorted(moves, key=lambda move: order.index(move.verb)):
        groups.setdefault(schema.move[move.verb].heading or label(schema, view, move), []).append(
            move
        )
    return [
        Choice(
            f"{heading}…" if len(moves) > 1 else label(schema, view, moves[0]),
            tuple(to_action(view.seat, move) for move in moves),
        )
        for heading, moves in groups.items()
    ]


def shortlist(schema: WorldSchema, view: LiftView, moves: list[LiftMove]) -> list[LiftMove]:
    """Keeps what bears on starting the lift, with the cheapest prices for each thing wanted."""
    kept: list[LiftMove] = []
    for move in sorted(
        moves, key=lambda m: (list(LiftVerb).index(m.verb), _dearness(schema, view, m))
    ):
        alike = sum(other[:3] == move[:3] for other in kept)
        if _worth_listing(schema, view, move) and alike < (1 + (move.verb == LiftVerb.OFFER)):
            kept.append(move)
    return sorted(kept, key=moves.index)


def label(schema: WorldSchema, view: LiftView, move: LiftMove) -> str:
    names, text = Names(schema, view.puzzle), schema.move[move.verb]
    decision = view.decision
    facts = {
        **schema.numbers.model_dump(),
        "whom": names(move.target, "someone"),
        "item": names(move.item or (decision.item if decision else ""), "something"),
        "price": names(move.price, "something"),
        "rider": names(decision.seats[-1] if decision and decision.seats else "", "someone"),
        "about": schema.thing[move.item].about if move.item in schema.thing else "",
        "cost": text.air,
        "crank": names.puzzle.crank,
        "chance": chance(schema, view, move.verb),
        "doubt": ", if nobody lied" * any(not note.sure for note in view.notes.values()),
        "terms": _terms(names, view),
        **_option(schema, view, move.item),
    }
    stakes = "" if refusal(schema, view, move) else filled(text.stakes, facts)
    return filled(text.label, facts) + (f" ({stakes})" if stakes else "")


def chance(schema: WorldSchema, view: LiftView, verb: LiftVerb) -> int:
    """Of the move succeeding, as far as the seat can tell."""
    match verb:
        case LiftVerb.ESCAPE:
            return odds.start_chance(readiness(schema, view), view.power)
        case LiftVerb.FORCE:
            return odds.force_chance(schema, view.inventory)
        case LiftVerb.SEARCH:
            return odds.search_chance(schema, view.scarcity, view.inventory)
        case LiftVerb.RUSH if (
            view.decision and view.decision.seats[-1:] and view.seat in view.waiting
        ):
            rider = view.decision.seats[-1]
            things = view.things_at(rider)
            hold = schema.numbers.gate + odds.strength(schema, view.others[rider].air, things)
            own = odds.strength(schema, view.air, view.inventory)
            return (100 - schema.numbers.jam) * own // (own + hold)
    return odds.theft_chance(schema, view.stress) if verb == LiftVerb.STEAL else 0


def readiness(schema: WorldSchema, view: LiftView) -> int:
    return odds.readiness(schema, schema.puzzle[view.puzzle], view.inventory, len(view.notes))


def _worth_listing(schema: WorldSchema, view: LiftView, move: LiftMove) -> bool:
    if move.verb in PRICED or move.verb in (LiftVerb.ASK, LiftVerb.STEAL):
        thing = schema.thing.get(move.item)
        if thing is None:
            return move.item not in view.notes
        stolen = move.verb == LiftVerb.STEAL and view.places[move.item] == MISSING
        lacks_part = any(not view.has(part) for part in schema.puzzle[view.puzzle].parts)
        useful = thing.part or (thing.spare > 0 and lacks_part)
        return stolen or useful or (move.verb == LiftVerb.STEAL and thing.air + thing.strength > 0)
    if move.verb == LiftVerb.ACCUSE:
        can_check = barred_by_clock(schema, view.left, LiftVerb.CHECK) is None
        return bool(view.suspicion.get(move.target)) or not can_check
    return move.verb != LiftVerb.OVERTHINK


def _dearness(schema: WorldSchema, view: LiftView, move: LiftMove) -> int:
    """A clue is the cheapest price, since telling it doesn't lose it. A part is the dearest."""
    if move.price in schema.thing:
        return 2 + schema.thing[move.price].part
    return int(move.price in view.notes and not view.notes[move.price].sure)


def _terms(names: Names, view: LiftView) -> str:
    if view.decision is None:
        return ""
    gets = f"get {names(view.decision.price)}" if view.decision.price else "earn a favour"
    return f"give {names(view.decision.item)}, {gets}"


def _option(schema: WorldSchema, view: LiftView, name: str) -> dict[str, str]:
    dilemma = schema.dilemma.get(view.decision.item) if view.decision else None
    if dilemma is None or name not in dilemma.option:
        return {"option": "Choose", "gains": ""}
    option, joint = dilemma.option[name], dilemma.joint
    stakes = ", ".join(filter(None, (gains(option), _STANCES[option.stance])))
    if joint and joint.option == name:
        enough = ("anyone does", "two of you do", "all three do")[joint.needs - 1]
        shared = f"if {enough}: {gains(joint.met)}; if not: {gains(joint.unmet)}"
        stakes = "; ".join(filter(None, (stakes, shared)))
    return {"option": option.label, "gains": stakes}
