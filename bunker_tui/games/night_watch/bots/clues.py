"""Everything on the board that bears on who is evil, each with the reason that it would give."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bunker_tui.games.night_watch.board import Board, Cause, Death, PhaseStep
from bunker_tui.games.night_watch.bots.teams import Weights, evil_in, team_states, teams
from bunker_tui.games.night_watch.bots.testimony import Claimed, spoiled, testimony
from bunker_tui.games.night_watch.claims import Claim, implicated, tells_a_story
from bunker_tui.games.night_watch.grounds import WEAK, is_argument
from bunker_tui.games.night_watch.moves import PACTS, Reason, SeatMove, Why
from bunker_tui.games.night_watch.pacts import broken_promises
from bunker_tui.games.night_watch.roles import (
    COUNTS,
    EVIL,
    EVIL_MEET_FROM,
    INFORMED,
    OPINIONS,
    MoveType,
    Role,
    claimable,
)

_JUDGEMENTS = (*OPINIONS, MoveType.NOMINATE)

# How much likelier each of these is from an evil seat than from a good one.
_RIVALRY = 40.0
_MARKS = {Why.CONFESSED: 40.0, Why.IMPOSSIBLE: 12.0, Why.CHANGED: 3.0, Why.BROKE: 2.5}
_SILENCE = 1.6
_FALSE_ARGUMENT = 1.5
_PROOF = 0.001
_BETRAYS_DEMON = 0.55
_BETRAYS_MINION = 0.8

# How much likelier a good seat is to be right than wrong, by what it gives as its grounds.
_GUT = 1.7
_HEARSAY = {Why.PRIVATE: _GUT, Why.TOLD: 2.5, Why.PLOTTED: 5.0}
_ARGUMENT = 2.2
"""For a sound argument that is new. A clue counts for more once someone has spelt it out."""
_WEAK_ARGUMENT = 1.15


class Clue(NamedTuple):
    """How well each team fits one fact, and how it would be cited against or for each seat."""

    weights: Weights
    against: Mapping[int, Reason] = {}
    clears: Mapping[int, Reason] = {}


def is_evidence(move: SeatMove, me: int) -> bool:
    """Whether the move could change what the seat believes."""
    if move.verb in _JUDGEMENTS:
        argues = move.verb is MoveType.ONE_OF or (move.verb in OPINIONS and is_argument(move))
        return move.by != me and (argues or not move.reason or move.why in _HEARSAY)
    return tells_a_story(move) or (move.verb is MoveType.AGREE and move.plan in PACTS)


def clues(board: Board, claims: Mapping[int, Claim]) -> list[Clue]:
    """For a board whose remarks are all evidence."""
    claimed = (None, *(claims[seat].role if seat in claims else None for seat in board.everyone))
    return [
        *_marks(board, claims),
        *(
            _testimony(board, seat, claims, claimed)
            for seat, claim in sorted(claims.items())
            if claim.findings and claim.role in INFORMED
        ),
        *_rivals(board, claims),
        *_abilities(board, claimed),
        *_opinions(board),
        *_votes(board),
    ]


@lru_cache(maxsize=256)
def _if_evil(seats: int, suspects: tuple[int, ...], factor: float) -> Weights:
    """Weighs the teams that hold any of these seats."""
    rows = zip(*(evil_in(seats, seat) for seat in suspects), strict=True)
    return [factor if any(row) else 1.0 for row in rows]


def _marks(board: Board, claims: Mapping[int, Claim]) -> Iterator[Clue]:
    """What each seat has done to make itself look bad."""
    seats, stories = board.seats, board.stories
    for seat in board.everyone:
        if board.round is PhaseStep.NOMINATE and seat not in claims and stories.silent(seat):
            yield Clue(_if_evil(seats, (seat,), _SILENCE), {seat: Reason(Why.SILENT)})
    impossible = [s for s, claim in claims.items() if claim.role not in (*claimable(seats), *EVIL)]
    marks = [
        *((seat, Reason(Why.CONFESSED)) for seat in sorted(stories.confessed)),
        *((seat, Reason(Why.IMPOSSIBLE)) for seat in impossible),
        *((seat, Reason(Why.CHANGED)) for seat in sorted(stories.changed)),
        *((seat, Reason(Why.BROKE, to)) for seat, to in broken_promises(board).items()),
    ]
    for seat, reason in marks:
        yield Clue(_if_evil(seats, (seat,), _MARKS[reason.why]), {seat: reason})


def _testimony(board: Board, by: int, claims: Mapping[int, Claim], claimed: Claimed) -> Clue:
    claim = claims[by]
    pointed, cleared = implicated(claim, claims)
    # Without the claims that this one does not depend on, which would spoil the cache.
    named = [seat for finding in claim.findings if finding.role for seat in finding.seats]
    bearing = tuple(r if s in named or r is Role.ORDERLY else None for s, r in enumerate(claimed))
    return Clue(
        testimony(board.seats, board.deaths, by, claim, bearing),
        dict.fromkeys(pointed, Reason(Why.POINTED, by)) | {by: Reason(Why.MISFIT)},
        dict.fromkeys(cleared, Reason(Why.CLEARED, by)) | {by: Reason(Why.FITS)},
    )


def _rivals(board: Board, claims: Mapping[int, Claim]) -> Iterator[Clue]:
    # Even the Sleepwalker is told a role that nobody holds, so one of two claimants is lying.
    for one, other in combinations(sorted(claims), 2):
        if claims[one].role is claims[other].role:
            reasons = {one: Reason(Why.RIVAL, other), other: Reason(Why.RIVAL, one)}
            yield Clue(_if_evil(board.seats, (one, other), _RIVALRY), reasons)
    for seat, roles in board.stories.hedges.items():
        holders = {claim.role: by for by, claim in claims.items() if claim.role in roles}
        if seat not in claims and len(holders) == len(roles):
            weights = _if_evil(board.seats, (seat, *holders.values()), _RIVALRY)
            yield Clue(weights, {seat: Reason(Why.MISFIT)})


def _abilities(board: Board, claimed: Claimed) -> Iterator[Clue]:
    """What shots and deaths say of those who claim to be the Marshal or the Veteran."""
    seats = board.seats
    for index, death in enumerate(board.deaths):
        if death.cause is Cause.NIGHT and claimed[death.seat] is Role.VETERAN:
            yield Clue(_failed(seats, board.deaths[:index], death.seat, None))
    for shot in (move for move in board.remarks if move.verb is MoveType.SHOOT):
        target = shot.seats[0]
        if shot in board.hits:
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
    """Each speaker's last word on each seat. Saying it again adds nothing."""
    latest: dict[tuple[int, tuple[int, ...]], tuple[SeatMove, float]] = {}
    argued: dict[tuple[tuple[int, ...], Why], int] = {}
    for move in board.remarks:
        if move.verb not in _JUDGEMENTS or move.by in move.seats:
            continue
        factor = _GUT
        if move.reason and move.reason.false:
            factor = 0
        elif move.why in _HEARSAY:
            factor = _HEARSAY[move.why]
        elif move.why:
            first = argued.setdefault((move.seats, move.why), move.by) == move.by
            factor = _ARGUMENT if first and move.why not in WEAK else _WEAK_ARGUMENT
        old, held = latest.get((move.by, move.seats), (move, 0))
        if factor >= held or (old.verb is MoveType.TRUST) != (move.verb is MoveType.TRUST):
            latest[move.by, move.seats] = move, factor
    for (by, seats), (move, factor) in latest.items():
        if not factor:
            yield Clue(_if_evil(board.seats, (by,), _FALSE_ARGUMENT), {by: Reason(Why.UNFOUNDED)})
            continue
        trusts, own = move.verb is MoveType.TRUST, move.reason if is_argument(move) else None
        cited = dict.fromkeys(seats, own or Reason(Why.VOUCHED if trusts else Why.ACCUSED, by))
        weights = _opinion(board.seats, by, seats, 1 / factor if trusts else factor)
        yield Clue(weights, clears=cited) if trusts else Clue(weights, cited)


@lru_cache(maxsize=256)
def _opinion(seats: int, by: int, about: tuple[int, ...], factor: float) -> Weights:
    # An evil speaker leans the other way about an ally.
    hit = _if_evil(seats, about, 0.0)
    return [
        1.0 if missed else 1 / factor if evil else factor
        for missed, evil in zip(hit, evil_in(seats, by), strict=True)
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
