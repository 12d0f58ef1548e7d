"""Trust between pairs and in the group, from 0 to 1. The state keeps it in hundredths."""

from collections.abc import Mapping
from itertools import combinations
from statistics import fmean

Trust = Mapping[str, Mapping[str, int]]


def pair_trust(trust: Trust, one: str, other: str) -> float:
    return (trust[one][other] + trust[other][one]) / 200


def cohesion(trust: Trust) -> float:
    return fmean([pair_trust(trust, *pair) for pair in combinations(trust, 2)])
