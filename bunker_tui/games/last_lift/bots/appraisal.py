"""What things and people are worth to a resident now. About 40 is worth a round."""

from functools import lru_cache

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import AIR, BACKING, LiftVerb
from bunker_tui.games.last_lift.view import LiftView

ScoredMove = tuple[float, LiftVerb, str, str, str]
"""A score, then the fields of a LiftMove. A plain tuple, since a batch run makes millions."""

_WORTH_A_ROUND = 25


class ValueCache:
    """What things are worth to a resident. It depends on little, so it is worked out once."""

    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema
        self.worths = lru_cache(maxsize=512)(self._worths)
        self.chances = lru_cache(maxsize=512)(self._chances)

    def _worths(self, seat: str, puzzle_id: str, things: tuple[str, ...]) -> dict[str, float]:
        schema, puzzle = self.schema, self.schema.puzzle[puzzle_id]
        worths = dict.fromkeys(puzzle.clue, 20 + (100 - puzzle.guess) / 3)
        for name, thing in schema.thing.items():
            if thing.part or thing.spare:
                rest = [held for held in things if held != name]
                before = odds.readiness(schema, puzzle, rest, len(puzzle.clue))
                after = odds.readiness(schema, puzzle, [*rest, name], len(puzzle.clue))
                worths[name] = 8 + 55 * (after - before) / max(1, after)
            else:
                worths[name] = schema.resident[seat].likes.get(name, 10)
        return worths

    def _chances(
        self, puzzle: str, scarcity: str, things: tuple[str, ...], clues: int
    ) -> tuple[int, int, int]:
        """Of starting the lift at full power, of forcing it, and of finding a clue."""
        schema = self.schema
        ready = odds.readiness(schema, schema.puzzle[puzzle], things, clues)
        return (
            ready,
            odds.force_chance(schema, things),
            odds.search_chance(schema, scarcity, things),
        )


class Appraisal:
    """One resident's estimates, from their view alone."""

    def __init__(self, cache: ValueCache, view: LiftView) -> None:
        schema = self.schema = cache.schema
        self.view = view
        self.resident = schema.resident[view.seat]
        self.worths = cache.worths(view.seat, view.puzzle, view.inventory)
        self.ready, self.force, self.search = cache.chances(
            view.puzzle, view.scarcity, view.inventory, len(view.notes)
        )
        self.breathless = 4 - view.air if view.air < 4 else 0
        scarcity = schema.scarcity[view.scarcity]
        want = scarcity.want + 20 * view.round / scarcity.rounds + 2 * self.breathless
        self.greed = want * self.resident.grasp / 100
        """From 0 to about 40: how far short air, time and stores tempt this resident."""
        self.warmth = {other: self._warmth(other) for other in view.others}
        """About -40 to 40: trust, favours, reputation and history together."""

    def credit(self, other: str) -> float:
        """From 0 to 1: how far a promise of theirs is believed."""
        belief = 0.6 + self.warmth[other] / 80 - 0.35 * self.view.others[other].broken
        return max(0, min(1, belief))

    def worth(self, item: str, other: str) -> float:
        """Of getting it from them."""
        if item == AIR:
            return 8 + 9 * self.breathless
        if item == BACKING:
            return self.credit(other) * (18 + self.ready / 3)
        return 0 if item in self.view.notes else self.worths[item]

    def cost(self, item: str, other: str) -> float:
        """Of parting with it. A clue is not lost, but it brings a rival nearer to the lift."""
        view = self.view
        if item == AIR:
            return 8 + 9 * self.breathless
        if item == BACKING:
            return self.resident.honour / 100 * (8 + 8 * len(view.told[other]))
        if item in view.notes:
            return (8 + 9 * len(view.told[other])) / view.capacity
        return self.worths[item] + 8

    def wanted(self, other: str) -> list[str]:
        """The clues and things of theirs that are worth a round to get."""
        view = self.view
        clues = [clue for clue in view.told[other] if clue not in view.notes]
        return clues + [t for t in view.things_at(other) if self.worths[t] >= _WORTH_A_ROUND]

    def untold(self, other: str) -> list[str]:
        """The resident's clues that the other is not known to have."""
        return [clue for clue in sorted(self.view.notes) if clue not in self.view.told[other]]

    def lead(self, other: str) -> int:
        """How much stronger the resident is than the other."""
        view, schema = self.view, self.schema
        return view.strength(schema, view.seat) - view.strength(schema, other)

    def malice(self, other: str) -> float:
        """What an open threat adds to harming them, less what a promise takes from it."""
        view = self.view
        if not view.promises:
            return 0
        bound = view.promised(view.seat, other) * self.resident.honour / 4
        return 22 * view.promised(view.seat, other, "") - bound

    def _warmth(self, other: str) -> float:
        view = self.view
        return (
            0.6 * (view.trust[other] - 50)
            + 5 * view.owes.get(other, 0)
            + 1.5 * view.others[other].reputation
            - 0.1 * view.suspicion.get(other, 0)
            - 6 * view.grudges.get(other, 0)
        )
