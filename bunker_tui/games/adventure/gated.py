"""Many conditions that are all asked about on every turn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from bunker_tui.games.adventure.queries import FLAG_KEYS, WorldQueries
from bunker_tui.games.adventure.schema import Condition
from bunker_tui.games.adventure.state import State

T = TypeVar("T")

_FLAG_SETS_KEPT = 64


class Gated(Generic[T]):
    """Items that each have a condition. Flags seldom change, so what they settle is remembered."""

    def __init__(self, queries: WorldQueries, items: Iterable[tuple[T, Condition]]) -> None:
        self._queries = queries
        self._items = list(items)
        self._allowed_by = lru_cache(_FLAG_SETS_KEPT)(self._allowed)

    def holding(self, state: State) -> list[T]:
        """The items whose conditions hold, in order."""
        holds, allowed = self._queries.holds, self._allowed_by(state.flags)
        if not allowed:
            return []
        return [item for item, when in allowed if when is None or holds(when, state)]

    def _allowed(self, flags: frozenset[str]) -> list[tuple[T, Condition | None]]:
        """Those that the flags allow, each with its condition if that asks for more."""
        return [
            (item, None if when.model_fields_set <= FLAG_KEYS else when)
            for item, when in self._items
            if flags.issuperset(when.flags) and flags.isdisjoint(when.not_flags)
        ]
