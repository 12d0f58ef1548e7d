"""The set-up, which the seed alone decides."""

from bunker_tui.engine.chance import Chance
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Layout, Note, Person, State
from bunker_tui.games.last_lift.terms import STORE

FIRST_TRUST = 50


def lay_out(schema: WorldSchema, seed: int, capacity: int) -> State:
    """The state before the first round."""
    chance = Chance(seed, "layout")
    seats = list(schema.resident)
    puzzle_id, scarcity_id = chance.pick(list(schema.puzzle)), chance.pick(list(schema.scarcity))
    puzzle, scarcity = schema.puzzle[puzzle_id], schema.scarcity[scarcity_id]
    clues = dict(zip(seats, chance.shuffled(puzzle.clue), strict=True))
    answers = {clue: chance.below(len(text.values)) for clue, text in puzzle.clue.items()}

    # One thing each: the lift's parts to some, and a tool to the rest.
    tools = chance.shuffled(name for name, thing in schema.thing.items() if not thing.part)
    dealt = [*puzzle.parts, *tools]
    kits = dict(zip(chance.shuffled(seats), dealt, strict=False))
    holders = {kits[seat]: seat for seat in seats}
    holders |= dict.fromkeys(dealt[len(seats) :][: scarcity.store], STORE)

    layout = Layout(
        puzzle_id,
        scarcity_id,
        scarcity.rounds,
        answers,
        {seat: (kits[seat], clues[seat]) for seat in seats},
        _threats(schema, chance, scarcity.rounds),
        _dilemmas(schema, chance),
    )
    people = {
        seat: Person(
            trust={other: FIRST_TRUST for other in seats if other != seat},
            notes={clues[seat]: Note(seat, answers[clues[seat]], sure=True)},
            air=scarcity.air,
        )
        for seat in seats
    }
    return State(
        capacity,
        layout,
        people,
        holders,
        told={seat: (clues[seat],) for seat in seats},
        seed=seed,
        power=max(0, puzzle.power - puzzle.gain * (scarcity.rounds - 1)),
        logs=dict.fromkeys(seats, ()),
    )


def _threats(schema: WorldSchema, chance: Chance, rounds: int) -> tuple[str, ...]:
    """One for each round. All come once before any comes again."""
    threats: list[str] = []
    while len(threats) < rounds:
        threats += chance.shuffled(schema.threat)
    return tuple(threats[:rounds])


def _dilemmas(schema: WorldSchema, chance: Chance) -> tuple[str, ...]:
    """No two of one level."""
    by_level = {schema.dilemma[name].level: name for name in chance.shuffled(schema.dilemma)}
    return tuple(chance.shuffled(by_level.values())[: len(schema.numbers.dilemma_rounds)])
