"""Every way that the evil roles could have been dealt, and what the deaths make of each."""

from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from bunker_tui.games.night_watch.board import Cause, Death
from bunker_tui.games.night_watch.roles import COUNTS, UNDERSTUDY_NEEDS, Role

Weights = list[float]
"""One number for each of `teams(seats)`, in that order."""

# How likely the demon is to kill itself or its own minion, against killing someone good.
_KILLS_ITSELF = 0.12
_KILLS_MINION = 0.08


class Team(NamedTuple):
    """The evil seats as dealt. 0 stands for a role that is not in play."""

    mimic: int
    chemist: int
    understudy: int

    def role(self, seat: int) -> Role:
        return (Role.MIMIC, Role.CHEMIST, Role.UNDERSTUDY)[self.index(seat)]


class TeamState(NamedTuple):
    """A team after some deaths: how well it explains them, and who holds each role now."""

    weight: float
    demon: int
    chemist: int
    """0 once there is nobody to poison."""
    understudy: int


@cache
def teams(seats: int) -> tuple[Team, ...]:
    everyone = range(1, seats + 1)
    if COUNTS[seats][2] == 2:
        return tuple(Team(*trio) for trio in permutations(everyone, 3))
    pairs = list(permutations(everyone, 2))
    return (*(Team(d, m, 0) for d, m in pairs), *(Team(d, 0, m) for d, m in pairs))


@cache
def evil_in(seats: int, seat: int) -> tuple[bool, ...]:
    return tuple(seat in team for team in teams(seats))


@cache
def good_in(seats: int, seat: int) -> tuple[bool, ...]:
    return tuple(seat not in team for team in teams(seats))


@lru_cache(maxsize=32)
def team_states(seats: int, deaths: tuple[Death, ...]) -> tuple[TeamState, ...]:
    """Given that the game went on after each death."""
    if not deaths:
        return tuple(TeamState(1.0, *team) for team in teams(seats))
    living = seats - len(deaths) + 1
    return tuple(_after(line, deaths[-1], living) for line in team_states(seats, deaths[:-1]))


def _after(line: TeamState, death: Death, living: int) -> TeamState:
    weight, demon, chemist, understudy = line
    at_night = death.cause is Cause.NIGHT
    if death.seat == demon:
        weight *= _KILLS_ITSELF if at_night else 1
        if understudy and (at_night or living >= UNDERSTUDY_NEEDS):
            return TeamState(weight, understudy, chemist, 0)
        return TeamState(weight if at_night and chemist else 0.0, chemist, 0, 0)
    if death.cause is Cause.SHOT:
        return line._replace(weight=0.0)
    if death.seat not in (chemist, understudy):
        return line
    weight *= _KILLS_MINION if at_night else 1
    if death.seat == chemist:
        return TeamState(weight, demon, 0, understudy)
    return TeamState(weight, demon, chemist, 0)
