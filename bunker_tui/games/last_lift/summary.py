"""Running totals over many games, drawn as bars."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from bunker_tui.engine.panels import Bars, Grid, Panel, Prose
from bunker_tui.engine.study import Summary
from bunker_tui.games.common.summaries import caption, means, share
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import Conduct, Ended

_CURVE_POINTS = 10


class LiftSummary(Summary):
    def __init__(self, schema: WorldSchema, runs: int) -> None:
        self.roles = {seat: resident.role for seat, resident in schema.resident.items()}
        self.stretch = -(-runs // _CURVE_POINTS)
        self.games = 0
        self.learners: Sequence[str] = ()
        self.survived: Counter[tuple[str, int]] = Counter()
        """By seat and stretch of the run."""
        self.endings: Counter[str] = Counter()
        self.stances: Counter[tuple[str, str]] = Counter()
        self.reached: Counter[int] = Counter()
        self.betrayals: Counter[int] = Counter()
        self.cohesion: dict[int, float] = {}

    def add(self, record: Mapping[str, Any]) -> None:
        self.survived.update((seat, self.games // self.stretch) for seat in record["survivors"])
        self.games += 1
        self.learners = record["learners"]
        self.endings[record["ended"]] += 1
        for event in record["events"]:
            self.stances[event["seat"], event["stance"]] += 1
            self.betrayals[event["round"]] += event["stance"] == Conduct.BETRAY
        # A game that ends in mid-round closes that round with its final trust.
        by_round = [*record["cohesion_by_round"], record["cohesion"]][: record["rounds"]]
        for number, cohesion in enumerate(by_round, 1):
            self.reached[number] += 1
            self.cohesion[number] = self.cohesion.get(number, 0) + cohesion

    def panels(self) -> Sequence[Panel]:
        games = self.games
        survival = [share(role, self._total(seat), games) for seat, role in self.roles.items()]
        survival.append(share("Nobody", games - self.endings[Ended.ESCAPE], games))
        endings = [share(ended.capitalize(), self.endings[ended], games) for ended in Ended]
        conduct = tuple(
            (
                role,
                *(f"{self.stances[seat, s] / games:.2f}" for s in (Conduct.BETRAY, Conduct.HELP)),
            )
            for seat, role in self.roles.items()
        )
        betrayals = {n: self.betrayals[n] / reached for n, reached in self.reached.items()}
        cohesion = {n: self.cohesion[n] / reached for n, reached in self.reached.items()}
        return [
            Panel("Survival", (caption(games), Bars(tuple(survival)))),
            Panel("How games ended", (Bars(tuple(endings)),)),
            Panel("Conduct, per game", (Grid(("", "Betrayals", "Help"), conduct),)),
            Panel("Betrayals by round", (_by_round(betrayals),)),
            Panel("Trust by round", (_by_round(cohesion),)),
            *self._curves(),
        ]

    def _total(self, seat: str) -> int:
        return sum(count for (who, _), count in self.survived.items() if who == seat)

    def _curves(self) -> list[Panel]:
        if not self.learners:
            advice = "Nobody learned in this run. Add --set learn=SEAT, or --memory FILE."
            return [Panel("Learning curve", (Prose(advice),))]
        stretches = [
            (first, min(self.games, first + self.stretch))
            for first in range(0, self.games, self.stretch)
        ]
        curves = []
        for seat in self.learners:
            bars = tuple(
                share(f"Games {first + 1}-{last}", self.survived[seat, index], last - first)
                for index, (first, last) in enumerate(stretches)
            )
            curves.append(Panel(f"Learning curve: {self.roles[seat]}", (Bars(bars),)))
        return curves


def _by_round(values: Mapping[int, float]) -> Bars:
    return means({f"Round {number}": value for number, value in sorted(values.items())})
