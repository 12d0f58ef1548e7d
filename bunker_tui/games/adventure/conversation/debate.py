"""What has been granted and what is disputed, as the player may see it."""

from functools import lru_cache
from typing import NamedTuple

from bunker_tui.games.adventure.conversation.arguments import disputed
from bunker_tui.games.adventure.gated import Gated
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Point
from bunker_tui.games.adventure.state import State


class Debate(NamedTuple):
    held: tuple[str, ...] = ()
    """The claims that are still defended."""
    disputed: tuple[str, ...] = ()
    granted: tuple[str, ...] = ()
    given_up: tuple[str, ...] = ()
    under_way: bool = False
    """A claim is defended, or someone in earshot is still weighing a point that was made."""


class DebateViewer:
    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        positions = queries.adventure.positions
        self._defended = Gated(queries, ((name, it.when) for name, it in positions.items()))
        self._by_flags = lru_cache(maxsize=1)(self._settled_by)

    def debate(self, state: State) -> Debate:
        queries, positions = self._queries, self._queries.adventure.positions
        if not queries.adventure.points:
            return Debate()
        debate, made = self._by_flags(state.flags)
        defended = self._defended.holding(state)
        held = tuple([positions[name].claim for name in defended if name not in state.flags])
        weighed = (p.to in queries.listeners(state) and queries.holds(p.when, state) for p in made)
        return debate._replace(held=held, under_way=bool(held) or any(weighed))

    def _settled_by(self, flags: frozenset[str]) -> tuple[Debate, list[Point]]:
        """The part that depends on flags alone, and the points that have been made."""
        adventure = self._queries.adventure
        noted = {name: point for name, point in adventure.points.items() if point.note}
        debate = Debate(
            disputed=tuple(it.note for name, it in noted.items() if disputed(name) in flags),
            granted=tuple(it.note for name, it in noted.items() if name in flags),
            given_up=tuple(it.claim for name, it in adventure.positions.items() if name in flags),
        )
        return debate, [it for name, it in noted.items() if {name, disputed(name)} & flags]
