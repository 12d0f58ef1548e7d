"""A seat's odds that each player is evil or the demon, and the clues that move them most."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from math import fsum, prod
from operator import mul, truediv
from typing import NamedTuple

from bunker_tui.games.night_watch.board import Board, Cause, PhaseStep
from bunker_tui.games.night_watch.bots.clues import Clue, clues, is_evidence
from bunker_tui.games.night_watch.bots.teams import (
    Team,
    Weights,
    evil_in,
    good_in,
    team_states,
    teams,
)
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.moves import Reason, Why
from bunker_tui.games.night_watch.roles import COUNTS, EVIL
from bunker_tui.games.night_watch.view import Secret

_WORTH_CITING = 0.03
"""How far a clue must move the odds to be given as a reason."""
_FLOOR = 1e-30
"""No team is quite ruled out, since an evil seat's pretence could leave none standing."""
_NEGLIGIBLE = 1e-12


class Evidence(NamedTuple):
    board: Board
    clues: list[Clue]
    weights: Weights


class Belief:
    """The odds, for someone who knows that only the `possible` teams can be."""

    def __init__(self, evidence: Evidence, possible: Sequence[bool] | None = None) -> None:
        self._board, self._clues, weights = evidence
        board = self._board
        if possible:
            weights = list(map(mul, weights, possible))
        self._weights, total = weights, fsum(weights)
        demon, evil = [0.0] * (board.seats + 1), [0.0] * (board.seats + 1)
        rows = zip(teams(board.seats), team_states(board.seats, board.deaths), weights, strict=True)
        for (mimic, chemist, understudy), line, weight in rows:
            if weight > total * _NEGLIGIBLE:
                demon[line.demon] += weight
                evil[mimic] += weight
                evil[chemist] += weight
                evil[understudy] += weight
        self.demon = [weight / total for weight in demon]
        self.evil = [weight / total for weight in evil]
        """The odds on each seat, by its number."""
        self._minion_worth = 0.3 if len(board.living) > 4 else 0.0

    def threat(self, seat: int) -> float:
        """What good would gain by the seat's death. A minion counts while many are alive."""
        share = self._minion_worth
        return (1 - share) * self.demon[seat] + share * self.evil[seat]

    def stands_out(self, seat: int) -> bool:
        """Whether the seat is clearly likelier to be evil than it was before anything was known."""
        return self.evil[seat] > sum(COUNTS[self._board.seats][2:]) / (self._board.seats - 1) + 0.11

    def case_against(self, seat: int) -> Reason:
        otherwise = Why.ELIMINATION if self.stands_out(seat) else Why.HUNCH
        return self._weightiest(seat, 1) or Reason(otherwise)

    def case_for(self, seat: int) -> Reason:
        if any(death.seat == seat and death.cause is Cause.NIGHT for death in self._board.deaths):
            return Reason(Why.VICTIM)
        return self._weightiest(seat, -1) or Reason(Why.THIN)

    def _weightiest(self, seat: int, sign: int) -> Reason | None:
        """The clue without which the odds on the seat would differ most."""
        best, most, holds = None, _WORTH_CITING, evil_in(self._board.seats, seat)
        for clue in self._clues:
            if reason := (clue.against if sign > 0 else clue.clears).get(seat):
                without = list(map(truediv, self._weights, clue.weights))
                moved = sign * (self.evil[seat] - fsum(compress(without, holds)) / fsum(without))
                # That a story fits, or doesn't, says less than whose word it is set against.
                moved *= 0.5 if reason.why in (Why.MISFIT, Why.FITS) else 1
                if moved > most:
                    best, most = reason, moved
        return best


def as_good(board: Board, me: int, own: Claim | None) -> Belief:
    """The belief of a good seat with this story. An evil seat argues from it too."""
    return _as_good(_settled(board, me), me, None if own == board.claims.get(me) else own)


def as_onlooker(board: Board, me: int, own: Claim | None) -> Belief:
    """How things would look to the table if the seat told this story."""
    return Belief(_evidence(_settled(board, 0), (me, own) if own else None))


def in_truth(board: Board, me: int, secret: Secret) -> Belief:
    """What the seat really believes. In a small game the evil must work out their own side."""
    if secret.role not in EVIL:
        return as_good(board, me, Claim(secret.role, secret.findings) if secret.role else None)
    known = Board(board.seats, deaths=board.deaths) if secret.team else _settled(board, me)
    return _as_evil(known, me, secret._replace(victims=()))


def _settled(board: Board, me: int) -> Board:
    """Only what is evidence to the seat, so that seats share the work for as long as it stands."""
    remarks = tuple([move for move in board.remarks if is_evidence(move, me)])
    # All that matters of the time is whether it is too late to be keeping a role back.
    early = board.day < 2 or (board.day == 2 and board.round is PhaseStep.TALK)
    step = PhaseStep.TALK if early else PhaseStep.NOMINATE
    return Board(board.seats, 0, step, (), (), None, remarks, board.ballots, board.deaths)


@lru_cache(maxsize=32)
def _evidence(board: Board, own: tuple[int, Claim] | None) -> Evidence:
    found = clues(board, {**board.claims, own[0]: own[1]} if own else board.claims)
    prior = [line.weight + _FLOOR for line in team_states(board.seats, board.deaths)]
    by_team = zip(prior, *(clue.weights for clue in found), strict=True)
    return Evidence(board, found, list(map(prod, by_team)))


@lru_cache(maxsize=32)
def _as_good(board: Board, me: int, untold: Claim | None) -> Belief:
    return Belief(_evidence(board, (me, untold) if untold else None), good_in(board.seats, me))


@lru_cache(maxsize=8)
def _as_evil(board: Board, me: int, secret: Secret) -> Belief:
    def fits(team: Team) -> bool:
        if me not in team or team.role(me) is not (secret.was or secret.role):
            return False
        known = secret.team
        return not known or (team.mimic == known[0] and all(seat in team for seat in known))

    return Belief(_evidence(board, None), list(map(fits, teams(board.seats))))
