"""The arithmetic of chances. The rules roll against it, and panes and bots read the same."""

from collections.abc import Collection

from bunker_tui.games.last_lift.schema import Puzzle, WorldSchema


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
    return schema.numbers.shaking if stress >= schema.numbers.pressure else 0


def theft_chance(schema: WorldSchema, stress: int) -> int:
    return max(0, schema.numbers.theft - shaking(schema, stress))


def strength(schema: WorldSchema, air: int, things: Collection[str]) -> int:
    return schema.numbers.strength + air + sum(schema.thing[thing].strength for thing in things)
