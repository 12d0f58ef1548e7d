"""The arithmetic of chances. The rules roll against it, and panes and bots read the same."""

from collections.abc import Collection

from bunker_tui.games.last_lift.schema import Puzzle, WorldSchema


def readiness(book: WorldSchema, puzzle: Puzzle, things: Collection[str], clues: int) -> int:
    """The chance of starting the lift at full power, if every clue held is true."""
    chance = 100
    spare = 0
    for thing in things:
        spare = max(spare, book.thing[thing].spare)
    for part in puzzle.parts:
        if part not in things:
            chance = chance * (spare or book.numbers.bare) // 100
            spare = 0
    for _ in range(len(puzzle.clue) - clues):
        chance = chance * puzzle.guess // 100
    return chance


def start_chance(ready: int, power: int) -> int:
    return max(1, ready * power // 100)


def force_chance(book: WorldSchema, things: Collection[str]) -> int:
    return min(100, book.numbers.force + sum(book.thing[thing].force for thing in things))


def search_chance(book: WorldSchema, scarcity: str, things: Collection[str]) -> int:
    bonus = sum(book.thing[thing].search for thing in things)
    return min(100, book.scarcity[scarcity].search + bonus)


def shaking(book: WorldSchema, stress: int) -> int:
    return book.numbers.shaking if stress >= book.numbers.pressure else 0


def theft_chance(book: WorldSchema, stress: int) -> int:
    return max(0, book.numbers.theft - shaking(book, stress))


def strength(book: WorldSchema, air: int, things: Collection[str]) -> int:
    return book.numbers.strength + air + sum(book.thing[thing].strength for thing in things)
