"""Every set of survivors that is still possible, with an estimate of its chance."""

from itertools import combinations
from typing import NamedTuple

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.last_lift.terms import LiftStep

_ROUNDS_FOR_A_CLUE = 5
"""The pace at which residents are expected to gain true clues that they lack."""


class Prospect(NamedTuple):
    survivors: tuple[str, ...]
    chance: int
    difficulty: int
    """How hard it would be, morally, to leave the rest behind: 0 to 100."""


def outlook(schema: WorldSchema, state: State) -> tuple[Prospect, ...]:
    """Best chance first. The empty set is the chance that nobody gets out."""
    if state.ended:
        return (Prospect(state.survivors, 100, difficulty(schema, state, state.survivors)),)
    starts = {seat: _start(schema, state, seat) for seat in state.people}
    nobody = 1.0
    for chance in starts.values():
        nobody *= 1 - chance
    nobody = max(nobody, schema.numbers.jam / 100 / min(2, state.left))
    claims = {seat: _claim(schema, state, seat, starts[seat]) for seat in state.people}
    weights = {
        group: sum(claims[seat] * _welcome(state, seat, group) for seat in group)
        for group in combinations(state.people, state.capacity)
        if _assured(state) <= set(group)
    }
    shares = {group: (1 - nobody) * w / sum(weights.values()) for group, w in weights.items()}
    prospects = [
        Prospect(group, min(99, max(1, round(share * 100))), difficulty(schema, state, group))
        for group, share in (shares | {(): nobody}).items()
    ]
    return tuple(sorted(prospects, key=lambda prospect: -prospect.chance))


def difficulty(schema: WorldSchema, state: State, survivors: tuple[str, ...]) -> int:
    """Mostly trust in whoever is left behind. Stress adds to it, and so does time to spare."""
    behind = [seat for seat in state.people if seat not in survivors]
    bonds = [state.people[seat].trust[other] for seat in survivors for other in behind]
    if not bonds:
        return 0
    stress = sum(state.people[seat].stress for seat in survivors) / len(survivors)
    return round(
        0.7 * sum(bonds) / len(bonds)
        + 15 * stress / schema.numbers.most_stress
        + 15 * state.left / state.layout.rounds
    )


def _assured(state: State) -> set[str]:
    """Only the last place can be rushed, and in the last round a jammed lift never starts again."""
    if state.left > 1 or state.step not in (LiftStep.INVITE, LiftStep.GATE):
        return set()
    return set(state.matters[0].seats[: state.capacity - 1])


def _start(schema: WorldSchema, state: State, seat: str) -> float:
    """The chance that this resident starts the lift in the time left, with the things they hold."""
    if state.step in (LiftStep.INVITE, LiftStep.GATE):
        return float(seat in state.matters[0].seats)
    puzzle, things = schema.puzzle[state.layout.puzzle], state.things(seat)
    notes = state.people[seat].notes
    true = sum(note.value == state.layout.answers[clue] for clue, note in notes.items())
    # A start may still jam, if either or both of the others rush, or stall if neither backs it.
    carried = max(0.1, 1 - (1.5 * schema.numbers.jam + puzzle.stall / 2) / 100)
    failure = 1.0
    for ahead in range(state.left):
        clues = min(len(puzzle.clue), true + ahead // _ROUNDS_FOR_A_CLUE)
        ready = odds.readiness(schema, puzzle, things, clues)
        power = min(100, state.power + ahead * (puzzle.gain + puzzle.crank // 2))
        chance = odds.start_chance(ready, power) if power >= schema.numbers.power_floor else 0
        if ahead == state.left - 1:
            chance = max(chance, odds.force_chance(schema, things))
        failure *= 1 - carried * chance / 100
    return 1 - failure


def _claim(schema: WorldSchema, state: State, seat: str, start: float) -> float:
    """Anyone may still rush the gate, so strength counts even with no way to start the lift."""
    own = odds.strength(schema, state.people[seat].air, state.things(seat))
    return own + start * (schema.numbers.gate + own)


def _welcome(state: State, seat: str, group: tuple[str, ...]) -> float:
    trust = state.people[seat].trust
    return 1 + sum(trust[other] for other in group if other != seat) / 50
