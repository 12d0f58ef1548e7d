"""Chance as a search sees it: not one outcome by the seed, but every outcome in turn."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import TypeVar

from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.state import State

T = TypeVar("T")

Die = tuple[int, str]
"""The rule that draws, and what for."""


class LoadedDice(WorldQueries):
    """Answers as the world's queries do, but draws what it is told to."""

    def __init__(self, queries: WorldQueries, ignored: Container[int] = ()) -> None:
        """The draws of the `ignored` rules always give their first outcome."""
        vars(self).update(vars(queries))
        self._ignored = ignored
        self._faces: dict[Die, int] = {}
        self._untried: list[dict[Die, int]] = []

    def outcomes(self, run: Callable[[], T]) -> Iterator[T]:
        """The result of something that uses these queries, for each way that its draws can go."""
        self._untried = [{}]
        while self._untried:
            self._faces = self._untried.pop()
            yield run()

    def draw(self, state: State, rule: int, purpose: str, odds: Sequence[int]) -> int:
        die = (rule, purpose)
        if die not in self._faces and rule not in self._ignored:
            self._untried += [{**self._faces, die: face} for face in range(1, len(odds))]
        return self._faces.setdefault(die, 0)
