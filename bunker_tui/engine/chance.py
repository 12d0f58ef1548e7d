"""Chance keyed by seed and purpose, so that a refused move or a resume rerolls nothing."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Draws only on `Random.random`, the one stream that Python keeps stable across versions."""

    def __init__(self, seed: int, *key: str | int) -> None:
        self.fraction = random.Random("/".join(map(str, (seed, *key)))).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def happens(self, percent: float) -> bool:
        return self.fraction() * 100 < percent

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
