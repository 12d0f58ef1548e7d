"""What a move is called, what is at stake in it, and the short menu that a person picks from."""

from bunker_tui.engine.panels import Choice
from bunker_tui.engine.placeholders import filled
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.legality import PRICED, barred_by_clock, legal_moves, refusal
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Move
from bunker_tui.games.last_lift.terms import MISSING, Stance, Verb
from bunker_tui.games.last_lift.text.wording import Names, gains
from bunker_tui.games.last_lift.view import LiftView

_STANCES = {Stance.HELP: "wins trust", Stance.BETRAY: "loses trust", Stance.NEUTRAL: ""}


def menu(book: WorldSchema, view: LiftView) -> list[Choice]:
    """The moves worth listing. The rest can still be typed."""
    groups: dict[str, list[Move]] = {}
    order, moves = list(book.move), shortlist(book, view, legal_moves(book, view))
    for move in sorted(moves, key=lambda move: order.index(move.verb)):
        groups.setdefault(book.move[move.verb].heading or label(book, view, move), []).append(move)
    return [
        Choice(
            f"{heading}…" if len(moves) > 1 else label(book, view, moves[0]),
            tuple(to_action(view.seat, move) for move in moves),
        )
        for heading, moves in groups.items()
    ]


def shortlist(book: WorldSchema, view: LiftView, moves: list[Move]) -> list[Move]:
    """Keeps what bears on starting the lift, with the cheapest prices for each thing wanted."""
    kept: list[Move] = []
    for move in sorted(moves, key=lambda m: (list(Verb).index(m.verb), _dearness(book, view, m))):
        alike = sum(other[:3] == move[:3] for other in kept)
        if _worth_listing(book, view, move) and alike < (1 + (move.verb == Verb.OFFER)):
            kept.append(move)
    return sorted(kept, key=moves.index)


def label(book: WorldSchema, view: LiftView, move: Move) -> str:
    names, text = Names(book, view.puzzle), book.move[move.verb]
    matter = view.matter
    facts = {
        **book.numbers.model_dump(),
        "whom": names(move.target, "someone"),
        "item": names(move.item or (matter.item if matter else ""), "something"),
        "price": names(move.price, "something"),
        "rider": names(matter.seats[-1] if matter and matter.seats else "", "someone"),
        "about": book.thing[move.item].about if move.item in book.thing else "",
        "cost": text.air,
        "crank": names.puzzle.crank,
        "chance": chance(book, view, move.verb),
        "doubt": ", if nobody lied" * any(not note.sure for note in view.notes.values()),
        "terms": _terms(names, view),
        **_option(book, view, move.item),
    }
    stakes = "" if refusal(book, view, move) else filled(text.stakes, facts)
    return filled(text.label, facts) + (f" ({stakes})" if stakes else "")


def chance(book: WorldSchema, view: LiftView, verb: Verb) -> int:
    """Of the move succeeding, as far as the seat can tell."""
    match verb:
        case Verb.ESCAPE:
            return odds.start_chance(readiness(book, view), view.power)
        case Verb.FORCE:
            return odds.force_chance(book, view.inventory)
        case Verb.SEARCH:
            return odds.search_chance(book, view.scarcity, view.inventory)
        case Verb.RUSH if view.matter and view.matter.seats[-1:] and view.seat in view.waiting:
            rider = view.matter.seats[-1]
            things = view.things_at(rider)
            hold = book.numbers.gate + odds.strength(book, view.others[rider].air, things)
            own = odds.strength(book, view.air, view.inventory)
            return (100 - book.numbers.jam) * own // (own + hold)
    return odds.theft_chance(book, view.stress) if verb == Verb.STEAL else 0


def readiness(book: WorldSchema, view: LiftView) -> int:
    return odds.readiness(book, book.puzzle[view.puzzle], view.inventory, len(view.notes))


def _worth_listing(book: WorldSchema, view: LiftView, move: Move) -> bool:
    if move.verb in PRICED or move.verb in (Verb.ASK, Verb.STEAL):
        thing = book.thing.get(move.item)
        if thing is None:
            return move.item not in view.notes
        stolen = move.verb == Verb.STEAL and view.places[move.item] == MISSING
        lacks_part = any(not view.has(part) for part in book.puzzle[view.puzzle].parts)
        useful = thing.part or (thing.spare > 0 and lacks_part)
        return stolen or useful or (move.verb == Verb.STEAL and thing.air + thing.strength > 0)
    if move.verb == Verb.ACCUSE:
        can_check = barred_by_clock(book, view.left, Verb.CHECK) is None
        return bool(view.suspicion.get(move.target)) or not can_check
    return move.verb != Verb.OVERTHINK


def _dearness(book: WorldSchema, view: LiftView, move: Move) -> int:
    """A clue is the cheapest price, since telling it doesn't lose it. A part is the dearest."""
    if move.price in book.thing:
        return 2 + book.thing[move.price].part
    return int(move.price in view.notes and not view.notes[move.price].sure)


def _terms(names: Names, view: LiftView) -> str:
    if view.matter is None:
        return ""
    gets = f"get {names(view.matter.price)}" if view.matter.price else "earn a favour"
    return f"give {names(view.matter.item)}, {gets}"


def _option(book: WorldSchema, view: LiftView, name: str) -> dict[str, str]:
    dilemma = book.dilemma.get(view.matter.item) if view.matter else None
    if dilemma is None or name not in dilemma.option:
        return {"option": "Choose", "gains": ""}
    option, joint = dilemma.option[name], dilemma.joint
    stakes = ", ".join(filter(None, (gains(option), _STANCES[option.stance])))
    if joint and joint.option == name:
        enough = ("anyone does", "two of you do", "all three do")[joint.needs - 1]
        shared = f"if {enough}: {gains(joint.met)}; if not: {gains(joint.unmet)}"
        stakes = "; ".join(filter(None, (stakes, shared)))
    return {"option": option.label, "gains": stakes}
