"""How clues pass between residents, and how a false one is found out."""

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.state import Note
from bunker_tui.games.last_lift.terms import ARCHIVE, DeedKind


def tell(ledger: Ledger, giver: str, taker: str, item: str, *, lie: bool = False) -> None:
    """All see that a clue passed, but not what was said."""
    state = ledger.state
    ledger.air(giver, -ledger.numbers.telling)
    for seat in (giver, taker):
        if item not in state.told[seat]:
            state.told[seat] += (item,)
    if lie:
        chance = state.chance(giver, f"lie/{taker}/{item}")
        values = len(ledger.puzzle.clue[item].values)
        value = (state.layout.answers[item] + 1 + chance.below(values - 1)) % values
        shaking = odds.shaking(ledger.schema, state.people[giver].stress)
        noticed = chance.happens(ledger.schema.resident[taker].insight + shaking)
    else:
        value, noticed = state.people[giver].notes[item].value, False
    known = state.people[taker].notes.get(item)
    if known and known.sure:
        if value != known.value:
            _blame(ledger, giver, taker, item, honest=not lie)
        return
    learn(ledger, taker, item, Note(giver, value))
    if noticed or any(ledger.schema.thing[thing].tests_clues for thing in state.things(taker)):
        test(ledger, taker, item)


def learn(ledger: Ledger, seat: str, clue: str, note: Note) -> None:
    """Writes a clue in a resident's notes."""
    ledger.state.people[seat].notes[clue] = note
    teller = "" if note.sure else note.source
    ledger.enter(DeedKind.LEARNED, seat, teller, clue, amount=note.value)


def discover(ledger: Ledger, seat: str) -> None:
    """Gives the truth about a clue that is missing, or else about one that is in doubt."""
    state = ledger.state
    notes = state.people[seat].notes
    lacking = [clue for clue in ledger.puzzle.clue if clue not in notes]
    doubtful = [clue for clue, note in notes.items() if not note.sure]
    if not lacking and not doubtful:
        return
    clue = state.chance(seat, "discover").pick(lacking or sorted(doubtful))
    if clue in lacking or not test(ledger, seat, clue):
        learn(ledger, seat, clue, Note(ARCHIVE, state.layout.answers[clue], sure=True))


def test(ledger: Ledger, seat: str, clue: str) -> bool:
    """Settles a note one way or the other, and returns whether it was true."""
    state = ledger.state
    notes = state.people[seat].notes
    note = notes[clue]
    if note.value == state.layout.answers[clue]:
        notes[clue] = note._replace(sure=True)
        ledger.enter(DeedKind.CONFIRMED, seat, note.source, clue)
        return True
    del notes[clue]
    state.told[seat] = tuple(told for told in state.told[seat] if told != clue)
    _blame(ledger, note.source, seat, clue, honest=in_good_faith(ledger, seat, clue))
    return False


def in_good_faith(ledger: Ledger, seat: str, clue: str) -> bool:
    """Whether the one who last told the seat a clue had the same in their own notes."""
    history = reversed(ledger.state.history)
    noted = (deed for deed in history if deed.kind == DeedKind.LEARNED and deed.item == clue)
    heard = next((deed for deed in noted if deed.seat == seat), None)
    # The search goes on backwards from there, to what the teller had at the time.
    had = next((deed for deed in noted if heard and deed.seat == heard.target), None)
    return bool(heard and had and had.amount == heard.amount)


def _blame(ledger: Ledger, teller: str, seat: str, clue: str, *, honest: bool) -> None:
    """A liar is exposed. Whoever only passed a lie on is excused, and finds out who told it."""
    ledger.enter(DeedKind.MISTAKEN if honest else DeedKind.EXPOSED, teller, seat, clue)
    if honest and clue in false_notes(ledger, teller):
        test(ledger, teller, clue)


def explain_failure(ledger: Ledger, seat: str, chance: int) -> None:
    """After the panel has refused a resident: their false clues come out, or else their odds."""
    false = false_notes(ledger, seat)
    for clue in false:
        test(ledger, seat, clue)
    if not false:
        ledger.enter(DeedKind.GUESSED, seat, amount=chance)


def false_notes(ledger: Ledger, seat: str) -> list[str]:
    notes, answers = ledger.state.people[seat].notes, ledger.state.layout.answers
    return [c for c in ledger.puzzle.clue if c in notes and notes[c].value != answers[c]]
