"""What can be wrong with an escape world that fits its schema."""

from collections.abc import Collection, Iterator

from bunker_tui.engine.action import OTHER
from bunker_tui.files.errors import did_you_mean
from bunker_tui.files.schema import Fault
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import Verb

_WAYS_OUT = (Verb.WAIT, Verb.CHOOSE, Verb.YIELD, Verb.REFUSE, Verb.INVITE, Verb.STAY)
"""One move for each step that is always legal, so that no game can get stuck."""


def faults(book: WorldSchema) -> list[Fault]:
    return [*_wrong_names(book), *_unplayable(book)]


def _wrong_names(book: WorldSchema) -> Iterator[Fault]:
    def among(known: Collection[str], noun: str, name: str, *key: str) -> Iterator[Fault]:
        if name not in known:
            yield key, f'There is no {noun} "{name}".{did_you_mean(name, known)}'

    parts = [name for name, thing in book.thing.items() if thing.part]
    for name, puzzle in book.puzzle.items():
        for part in puzzle.parts:
            yield from among(parts, "part", part, "puzzle", name, "parts")
    for name, threat in book.threat.items():
        yield from among(book.thing, "thing", threat.shield, "threat", name, "shield")
    for name, dilemma in book.dilemma.items():
        if joint := dilemma.joint:
            yield from among(dilemma.option, "option", joint.option, "dilemma", name, "joint")
    for seat, resident in book.resident.items():
        for thing in resident.likes:
            yield from among(book.thing, "thing", thing, "resident", seat, "likes", thing)
    yield from among(book.intent, "intent", OTHER, "intent")


def _unplayable(book: WorldSchema) -> Iterator[Fault]:
    seats = len(book.resident)
    if sum(not thing.part for thing in book.thing.values()) < seats:
        yield ("thing",), f"At least {seats} things that are not parts are needed."
    for name, puzzle in book.puzzle.items():
        if len(puzzle.parts) > seats or len(set(puzzle.parts)) < len(puzzle.parts):
            yield ("puzzle", name, "parts"), f"A puzzle has up to {seats} parts, all different."
        for clue in puzzle.clue:
            if clue in book.thing or clue in book.resident:
                yield ("puzzle", name, "clue", clue), "A thing or a resident has this id too."
    barred = {verb for stage in book.stage for verb in (*stage.opens, *stage.closes)}
    for verb in _WAYS_OUT:
        if book.move[verb].air or verb in barred:
            yield ("move", verb.value), "This move has to be free, and open at every stage."
