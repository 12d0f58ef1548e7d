"""Keeps the view that was last built, since the next one asked for is usually the same."""

from collections.abc import Callable
from typing import Generic

from bunker_tui.engine.rules import S, V


class LastView(Generic[S, V]):
    """States never mutate, so a view stays true for as long as its state is the same object."""

    def __init__(self, build: Callable[[S, str], V]) -> None:
        self._build = build
        self._last: tuple[S, V] | None = None

    def of(self, state: S, seat: str) -> V:
        last = self._last  # Read once, since another thread may replace it.
        if last is None or last[0] is not state or last[1].seat != seat:
            last = self._last = (state, self._build(state, seat))
        return last[1]
