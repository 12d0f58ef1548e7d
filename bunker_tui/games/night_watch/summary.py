"""Running totals over many games, drawn as bars."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from bunker_tui.engine.panels import Bars, Panel
from bunker_tui.engine.study import Summary
from bunker_tui.games.common.summaries import caption, share
from bunker_tui.games.night_watch.roles import Role, Side
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import EXECUTE


class NightWatchSummary(Summary):
    def __init__(self, world: WorldSchema) -> None:
        self.world = world
        self.wins: Counter[str] = Counter()
        self.endings: Counter[str] = Counter()
        self.days: Counter[int] = Counter()
        self.dealt: Counter[str] = Counter()
        self.won_with: Counter[str] = Counter()

    def add(self, record: Mapping[str, Any]) -> None:
        updates = list(record["phase_updates"].values())
        roles = [player["roleName"] for player in updates[0]["player_snapshot"]["players"]]
        self.wins[record["winner"]] += 1
        self.endings[_ending(record["winner"], updates[-1])] += 1
        self.days[sum(update["phase_type"] == "day" for update in updates)] += 1
        self.dealt.update(roles)
        self.won_with.update(roles if record["winner"] == Side.GOOD else ())

    def panels(self) -> Sequence[Panel]:
        label, games = self.world.label, self.wins.total()
        roles = [text.name for role, text in self.world.role.items() if role is not Role.MIMIC]
        charts = {
            "wins": [share(label(f"{side}_wins"), self.wins[side], games) for side in Side],
            "how_ended": [share(label(key), n, games) for key, n in self.endings.most_common()],
            "lengths": [
                share(label("days", number=d), n, games) for d, n in sorted(self.days.items())
            ],
            "by_role": [share(r, self.won_with[r], self.dealt[r]) for r in roles if self.dealt[r]],
        }
        first, *rest = [Panel(label(key), (Bars(tuple(bars)),)) for key, bars in charts.items()]
        return [first._replace(blocks=(caption(games), *first.blocks)), *rest]


def _ending(winner: str, last: Mapping[str, Any]) -> str:
    if winner == Side.EVIL:
        return "by_numbers" if last["player_snapshot"]["alive_count"] <= 2 else "by_quiet"
    if last["phase_type"] != "day":
        return "by_night"
    return "by_execution" if last["actions"][-1]["type"] == EXECUTE else "by_shot"
