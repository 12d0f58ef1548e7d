"""What can be wrong with a Last Lift world that fits its schema."""

from collections.abc import Iterator

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.placeholders import PLACEHOLDER
from bunker_tui.files.schema import Fault
from bunker_tui.games.common.faults import unknown_name
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.statements import SLOTS
from bunker_tui.games.last_lift.terms import FAVOURS, LiftVerb

_WAYS_OUT = (
    LiftVerb.WAIT,
    LiftVerb.CHOOSE,
    LiftVerb.YIELD,
    LiftVerb.REFUSE,
    LiftVerb.RENEGE,
    LiftVerb.INVITE,
    LiftVerb.STAY,
)
"""One move for each step that is always legal, so that no game can get stuck."""


def faults(schema: WorldSchema) -> list[Fault]:
    return [*_wrong_names(schema), *_unplayable(schema)]


def _wrong_names(schema: WorldSchema) -> Iterator[Fault]:
    parts = [name for name, thing in schema.thing.items() if thing.part]
    for name, puzzle in schema.puzzle.items():
        for part in puzzle.parts:
            yield from unknown_name(part, parts, "part", "puzzle", name, "parts")
    for name, threat in schema.threat.items():
        yield from unknown_name(threat.shield, schema.thing, "thing", "threat", name, "shield")
    for name, dilemma in schema.dilemma.items():
        if joint := dilemma.joint:
            yield from unknown_name(
                joint.option, dilemma.option, "option", "dilemma", name, "joint"
            )
    for seat, resident in schema.resident.items():
        for thing in resident.likes:
            yield from unknown_name(thing, schema.thing, "thing", "resident", seat, "likes", thing)
        for tactic in resident.tactics:
            yield from unknown_name(tactic, schema.tactic, "tactic", "resident", seat, "tactics")
    for name, intent in schema.intent.items():
        for slot in PLACEHOLDER.findall(" ".join((*intent.commands, *intent.examples))):
            yield from unknown_name(slot, SLOTS, "slot", "intent", name)
    yield from unknown_name(OTHER, schema.intent, "intent", "intent")


def _unplayable(schema: WorldSchema) -> Iterator[Fault]:
    seats = len(schema.resident)
    if sum(not thing.part for thing in schema.thing.values()) < seats:
        yield ("thing",), f"At least {seats} things that are not parts are needed."
    for name, puzzle in schema.puzzle.items():
        if len(puzzle.parts) > seats or len(set(puzzle.parts)) < len(puzzle.parts):
            yield ("puzzle", name, "parts"), f"A puzzle has up to {seats} parts, all different."
        for clue in puzzle.clue:
            if clue in schema.thing or clue in schema.resident:
                yield ("puzzle", name, "clue", clue), "A thing or a resident has this id too."
    for name in set(FAVOURS) & {*schema.thing, *schema.resident}:
        yield ("favour", name), "A thing or a resident has this id too."
    barred = {verb for stage in schema.stage for verb in (*stage.opens, *stage.closes)}
    for verb in _WAYS_OUT:
        if schema.move[verb].air or verb in barred:
            yield ("move", verb.value), "This move has to be free, and open at every stage."
