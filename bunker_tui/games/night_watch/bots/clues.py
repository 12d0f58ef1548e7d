"""Everything on the board that bears on who is evil, each with the reason that it would give."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bunker_tui.games.night_watch.board import (
    Board,
    Cause,
    Claim,
    Death,
    PhaseStep,
    Reason,
    SeatMove,
    Why,
)
from bunker_tui.games.night_watch.bots.teams import Weights, evil_in, team_states, teams
from bunker_tui.games.night_watch.bots.testimony import INFORMED, Claimed, spoiled, testimony
from bunker_tui.games.night_watch.roles import (
    COUNTS,
    EVIL,
    EVIL_MEET_FROM,
    MoveType,
    Role,
    claimable,
)

_OPINIONS = (MoveType.ACCUSE, MoveType.TRUST, MoveType.NOMINATE)
_DEEDS = (MoveType.CLAIM, MoveType.SHOOT)

# How much likelier each of these is from an evil seat than from a good one.
_RIVALRY = 40.0
_CHANGED_STORY = 3.0
_IMPOSSIBLE_ROLE = 12.0
_SILENCE = 1.6
_PROOF = 0.001
_BETRAYS_DEMON = 0.55
_BETRAYS_MINION = 0.8
_GUT = 1.7
"""How much likelier a good seat is to be right than wrong, when it gives no grounds."""


class Clue(NamedTuple):
    weights: Weights
    against: Mapping[int, Reason] = {}
    clears: Mapping[int, Reason] = {}


def is_evidence(move: SeatMove, me: int) -> bool:
    """Grounds that are given are on the board already. A bare word may have more behind it."""
    if move.verb in _OPINIONS:
        return move.by != me and (not move.reason or move.reason.why is Why.PRIVATE)
    return move.verb in _DEEDS


def clues(board: Board, claims: Mapping[int, Claim]) -> list[Clue]:
    """For a board whose remarks are all evidence."""
    claimed = (None, *(claims[seat].role if seat in claims else None for seat in board.everyone))
    return [
        *_stories(board, claims, claimed),
        *_rivals(board.seats, claims),
        *_abilities(board, claimed),
        *_opinions(board),
        *_votes(board),
    ]


@lru_cache(maxsize=256)
def _if_evil(seats: int, suspects: tuple[int, ...], factor: float) -> Weights:
    """Weighs the teams that hold any of these seats."""
    rows = zip(*(evil_in(seats, seat) for seat in suspects), strict=True)
    return [factor if any(row) else 1.0 for row in rows]


def _stories(board: Board, claims: Mapping[int, Claim], claimed: Claimed) -> Iterator[Clue]:
    seats = board.seats
    for seat in board.everyone:
        if (claim := claims.get(seat)) is None:
            if board.round is PhaseStep.NOMINATE:
                yield Clue(_if_evil(seats, (seat,), _SILENCE), {seat: Reason(Why.SILENT)})
            continue
        if claim.changed:
            yield Clue(_if_evil(seats, (seat,), _CHANGED_STORY), {seat: Reason(Why.CHANGED)})
        if claim.role not in claimable(seats):
            yield Clue(_if_evil(seats, (seat,), _IMPOSSIBLE_ROLE), {seat: Reason(Why.IMPOSSIBLE)})
        if claim.findings and claim.role in INFORMED:
            yield _testimony(seats, board.deaths, seat, claim, _bearing_on(claim, claimed))


def _bearing_on(claim: Claim, claimed: Claimed) -> Claimed:
    """Without the claims that this one does not depend on, which would spoil the cache."""
    named = [seat for finding in claim.findings if finding.role for seat in finding.seats]
    return tuple(
        role if seat in named or role is Role.ORDERLY else None for seat, role in enumerate(claimed)
    )


@lru_cache(maxsize=64)
def _testimony(
    seats: int, deaths: tuple[Death, ...], by: int, claim: Claim, claimed: Claimed
) -> Clue:
    against: dict[int, Reason] = {}
    clears: dict[int, Reason] = {}
    for finding in claim.findings:
        holders = [seat for seat in finding.seats if finding.role and claimed[seat] is finding.role]
        refuted = finding.role and not holders and all(claimed[seat] for seat in finding.seats)
        if finding.number or finding.role in EVIL or refuted:
            against |= dict.fromkeys(finding.seats, Reason(Why.POINTED, by))
        else:
            cleared = holders if finding.role else finding.seats
            clears |= dict.fromkeys(cleared, Reason(Why.CLEARED, by))
    weights = testimony(seats, deaths, by, claim, claimed)
    return Clue(weights, against | {by: Reason(Why.MISFIT)}, clears | {by: Reason(Why.FITS)})


def _rivals(seats: int, claims: Mapping[int, Claim]) -> Iterator[Clue]:
    # Even the Sleepwalker is told a role that nobody holds, so one of two claimants is lying.
    for one, other in combinations(sorted(claims), 2):
        if claims[one].role is claims[other].role:
            reasons = {one: Reason(Why.RIVAL, other), other: Reason(Why.RIVAL, one)}
            yield Clue(_if_evil(seats, (one, other), _RIVALRY), reasons)


def _abilities(board: Board, claimed: Claimed) -> Iterator[Clue]:
    """What shots and deaths say of those who claim to be the Marshal or the Veteran."""
    seats = board.seats
    for index, death in enumerate(board.deaths):
        if death.cause is Cause.NIGHT and claimed[death.seat] is Role.VETERAN:
            yield Clue(_failed(seats, board.deaths[:index], death.seat, None))
    shots = [move for move in board.remarks if move.verb is MoveType.SHOOT]
    hits = {(death.phase, death.seat) for death in board.deaths if death.cause is Cause.SHOT}
    last = {(shot.phase, shot.seats[0]): shot for shot in shots}
    for shot in shots:
        target = shot.seats[0]
        if (shot.phase, target) in hits and last[shot.phase, target] is shot:
            yield Clue(_if_evil(seats, (shot.by,), _PROOF), clears={shot.by: Reason(Why.PROVEN)})
        elif claimed[shot.by] is Role.MARSHAL:
            before = tuple(death for death in board.deaths if death.phase < shot.phase)
            cleared = {target: Reason(Why.CLEARED, shot.by)}
            yield Clue(_failed(seats, before, shot.by, target), clears=cleared)


@lru_cache(maxsize=32)
def _failed(seats: int, deaths: tuple[Death, ...], seat: int, target: int | None) -> Weights:
    """The seat's ability did nothing, which needs explaining if its target was the demon."""
    drunk = 0.1 * COUNTS[seats][1]
    return [
        spoiled(seats, line) + drunk if not evil and target in (None, line.demon) else 1.0
        for evil, line in zip(evil_in(seats, seat), team_states(seats, deaths), strict=True)
    ]


def _opinions(board: Board) -> Iterator[Clue]:
    latest = {(move.by, move.seats[0]): move for move in board.remarks if move.verb in _OPINIONS}
    for (by, seat), move in latest.items():
        if by == seat:
            continue
        if move.verb is MoveType.TRUST:
            weights = _opinion(board.seats, by, seat, 1 / _GUT)
            yield Clue(weights, clears={seat: Reason(Why.VOUCHED, by)})
        else:
            yield Clue(_opinion(board.seats, by, seat, _GUT), {seat: Reason(Why.ACCUSED, by)})


@lru_cache(maxsize=128)
def _opinion(seats: int, by: int, seat: int, factor: float) -> Weights:
    # An evil speaker leans the other way about an ally.
    return [
        1.0 if seat not in team else 1 / factor if by in team else factor for team in teams(seats)
    ]


def _votes(board: Board) -> Iterator[Clue]:
    if board.seats >= EVIL_MEET_FROM:
        for ballot in board.ballots:
            yield _ballot(board.seats, ballot.nominee, ballot.hands)


@lru_cache(maxsize=32)
def _ballot(seats: int, nominee: int, hands: tuple[int, ...]) -> Clue:
    """The evil, who know each other, seldom vote for one of their own."""
    weights = []
    for team in teams(seats):
        betrayed = nominee in team and any(seat in hands for seat in team if seat != nominee)
        price = _BETRAYS_DEMON if nominee == team.mimic else _BETRAYS_MINION
        weights.append(price if betrayed else 1.0)
    shields = [seat for seat in range(1, seats + 1) if seat not in hands and seat != nominee]
    return Clue(weights, dict.fromkeys(shields, Reason(Why.VOTES, nominee)))
