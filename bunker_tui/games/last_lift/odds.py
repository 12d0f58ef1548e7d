"""The arithmetic of chances. The rules roll against it, and panes and bots read the same."""

from collections.abc import Collection, Sequence

from bunker_tui.games.last_lift.schema import Puzzle, WorldSchema

REGARD_STEP = 20
_NEUTRAL_REGARD = 2


def readiness(schema: WorldSchema, puzzle: Puzzle, things: Collection[str], clues: int) -> int:
    """The chance of starting the lift at full power, if every clue held is true."""
    chance = 100
    spare = 0
    for thing in things:
        spare = max(spare, schema.thing[thing].spare)
    for part in puzzle.parts:
        if part not in things:
            chance = chance * (spare or schema.numbers.bare) // 100
            spare = 0
    for _ in range(len(puzzle.clue) - clues):
        chance = chance * puzzle.guess // 100
    return chance


def start_chance(ready: int, power: int) -> int:
    return max(1, ready * power // 100)


def force_chance(schema: WorldSchema, things: Collection[str]) -> int:
    return min(100, schema.numbers.force + sum(schema.thing[thing].force for thing in things))


def search_chance(schema: WorldSchema, scarcity: str, things: Collection[str]) -> int:
    bonus = sum(schema.thing[thing].search for thing in things)
    return min(100, schema.scarcity[scarcity].search + bonus)


def shaking(schema: WorldSchema, stress: int) -> int:
    """How much likelier stress makes it that a lie or a theft is noticed."""
    return schema.numbers.shaking if stress >= schema.numbers.pressure else 0


def regard(trust: int) -> int:
    """The band, from 0 to 4, by which a resident's trust shows to the one trusted."""
    return min(trust, 99) // REGARD_STEP


def theft_chance(schema: WorldSchema, stress: int, reputation: int, victims_regard: int) -> int:
    """Of going unseen. A victim who trusts the thief is off their guard."""
    trusted = schema.numbers.off_guard * (victims_regard - _NEUTRAL_REGARD)
    cover = trusted + good_name(schema, reputation) - shaking(schema, stress)
    return max(0, min(100, schema.numbers.theft + cover))


def good_name(schema: WorldSchema, reputation: int) -> int:
    """How much a reputation shields a wrongdoer from being caught, or made to confess."""
    return schema.numbers.good_name * max(0, reputation)


def strength(schema: WorldSchema, air: int, things: Collection[str]) -> int:
    return schema.numbers.strength + air + sum(schema.thing[thing].strength for thing in things)


def inside(schema: WorldSchema, capacity: int) -> int:
    """The strength that comes of being in the lift already."""
    return schema.numbers.gate if capacity == 1 else schema.numbers.companion


def gate_chances(
    schema: WorldSchema, puzzle: Puzzle, hold: int, rushers: Sequence[int], *, backed: bool
) -> list[float]:
    """The chance, from 0 to 1, that the gate shuts on the rider, and then on each rusher."""
    runs = (1 - schema.numbers.jam * len(rushers) / 100) * (1 if backed else 1 - puzzle.stall / 100)
    return [runs * side / (hold + sum(rushers)) for side in (hold, *rushers)]
