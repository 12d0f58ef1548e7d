"""How well one seat's findings fit each team, allowing for poison, drink and lies.

Each figure is a ratio: the chance that a good seat would say this, over that of a liar.
"""

from collections.abc import Callable
from functools import lru_cache
from math import fsum
from operator import mul

from bunker_tui.games.night_watch.board import Death
from bunker_tui.games.night_watch.bots.teams import (
    Team,
    TeamState,
    Weights,
    evil_in,
    good_in,
    team_states,
    teams,
)
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.findings import evil_pairs
from bunker_tui.games.night_watch.moves import Finding
from bunker_tui.games.night_watch.roles import COUNTS, EVIL, GOOD, Role

Claimed = tuple[Role | None, ...]
"""The role that each seat claims, indexed by seat."""

POISON_ODDS = 1.1
"""Divided by the number of seats: the chance that a living Chemist spoiled one finding."""
_SLIP = 0.02
"""The chance that a good player lies or misspeaks."""
_LUCKY_GUESS = 0.45
"""How often a liar names a good role that its holder bears out."""


@lru_cache(maxsize=64)
def testimony(
    seats: int, deaths: tuple[Death, ...], by: int, claim: Claim, claimed: Claimed
) -> Weights:
    sober = [1.0] * len(teams(seats))
    for finding in claim.findings:
        then = tuple(death for death in deaths if death.phase <= 2 * finding.night + 1)
        about = tuple(claimed[seat] for seat in finding.seats) if finding.role else ()
        sober = list(map(mul, sober, _finding(seats, then, by, claim.role, finding, about)))
    drunk = _drunk(seats, Role.ORDERLY in claimed)
    return [
        1.0 if evil else drunk + (1 - drunk) * fit
        for evil, fit in zip(evil_in(seats, by), sober, strict=True)
    ]


def _drunk(seats: int, orderly_claimed: bool) -> float:
    """The chance that one who was told a townsfolk role is the Sleepwalker."""
    townsfolk, outsiders, *_ = COUNTS[seats]
    in_play = (0.0, 0.2 if orderly_claimed else 0.8, 1.0)[outsiders]
    return in_play / (townsfolk + 1)


def spoiled(seats: int, line: TeamState) -> float:
    """The chance that an ability failed, or a finding means nothing."""
    return _SLIP + (POISON_ODDS / seats if line.chemist else 0)


@lru_cache(maxsize=128)
def _finding(
    seats: int, deaths: tuple[Death, ...], by: int, role: Role, finding: Finding, about: Claimed
) -> Weights:
    standing = team_states(seats, deaths)
    fits = list(map(_test(seats, role, finding, about), teams(seats), standing))
    if finding.role in GOOD:
        chance = _LUCKY_GUESS
    else:
        # A liar is taken to tell each tale about as often as it would be true.
        weights = [
            line.weight * good for line, good in zip(standing, good_in(seats, by), strict=True)
        ]
        chance = max(fsum(map(mul, weights, fits)) / (fsum(weights) or 1), _SLIP)
    return [
        (noise := spoiled(seats, line)) + (1 - noise) * fit / chance
        for line, fit in zip(standing, fits, strict=True)
    ]


def _test(
    seats: int, role: Role, finding: Finding, about: Claimed
) -> Callable[[Team, TeamState], float]:
    """The chance that a sober holder of the role would have found this."""
    named, shown, number = finding.seats, finding.role, finding.number
    if role is Role.QUARTERMASTER:
        return lambda team, _: _pairs(seats, team) == number
    if role is Role.LISTENER:
        return lambda team, _: (named[0] in team) + (named[-1] in team) == number
    if role is Role.ANALYST:
        decoy = 1.6 / sum(COUNTS[seats][:2])
        innocent = decoy if number else 1 - decoy
        return lambda _, line: number if line.demon in named else innocent
    if shown in EVIL:
        return lambda team, _: any(seat in team and team.role(seat) is shown for seat in named)
    # A good role was shown: it fits a good seat that claims it, or that might yet.
    unknowing = 0.3 if shown is Role.SLEEPWALKER and COUNTS[seats][1] else 0.04
    odds = [
        (seat, 1.0 if said is shown else unknowing if said else 0.4)
        for seat, said in zip(named, about, strict=True)
    ]
    return lambda team, _: max((fit for seat, fit in odds if seat not in team), default=0.0)


_pairs = lru_cache(maxsize=1024)(evil_pairs)
