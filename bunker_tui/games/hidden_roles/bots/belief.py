"""What a seat makes of the clues: the odds on each player, and the grounds for them."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import compress
from math import fsum
from operator import mul, truediv

from bunker_tui.games.hidden_roles.board import Board, Cause, Claim, Reason, Why
from bunker_tui.games.hidden_roles.bots.clues import clues
from bunker_tui.games.hidden_roles.bots.suspects import Team, Weights, evil_in, lines, teams
from bunker_tui.games.hidden_roles.roles import EVIL
from bunker_tui.games.hidden_roles.view import Secret

_WORTH_CITING = 0.03
"""How far a clue must move the odds to be given as a reason."""


class Belief:
    """The weight of every team, as judged by `me`, who knows that only `possible` ones can be."""

    def __init__(
        self, board: Board, claims: Mapping[int, Claim], me: int, possible: list[bool]
    ) -> None:
        self.board, self.claims, self.me = board, claims, me
        self._lines = lines(board.seats, board.deaths)
        self._clues = clues(board, claims, me)
        # Never quite zero: an evil seat's pretence can leave no team standing.
        weights = [
            (line.weight if fits else 0.0) + 1e-30
            for line, fits in zip(self._lines, possible, strict=True)
        ]
        for clue in self._clues:
            weights = list(map(mul, weights, clue.weights))
        self._weights = weights

    @cached_property
    def evil(self) -> dict[int, float]:
        total = fsum(self._weights)
        return {seat: self._mass(self._weights, seat) / total for seat in self.board.everyone}

    @cached_property
    def demon(self) -> dict[int, float]:
        odds = dict.fromkeys(range(self.board.seats + 1), 0.0)
        for line, weight in zip(self._lines, self._weights, strict=True):
            odds[line.demon] += weight
        total = fsum(self._weights)
        return {seat: odds[seat] / total for seat in self.board.everyone}

    def threat(self, seat: int) -> float:
        """What good would gain by the seat's death. A minion counts while many are alive."""
        share = 0.3 if len(self.board.living) > 4 else 0.0
        return round((1 - share) * self.demon[seat] + share * self.evil[seat], 9)

    def case_against(self, seat: int) -> Reason:
        usual = sum(map(bool, teams(self.board.seats)[0])) / (self.board.seats - 1)
        otherwise = Why.ELIMINATION if self.evil[seat] > usual * 1.2 else Why.HUNCH
        return self._weightiest(seat, 1) or Reason(otherwise)

    def case_for(self, seat: int) -> Reason:
        if any(death.seat == seat and death.cause is Cause.NIGHT for death in self.board.deaths):
            return Reason(Why.VICTIM)
        return self._weightiest(seat, -1) or Reason(Why.THIN)

    def _weightiest(self, seat: int, sign: int) -> Reason | None:
        """The clue without which the odds on the seat would differ most."""
        best, most = None, _WORTH_CITING
        for clue in self._clues:
            if reason := (clue.against if sign > 0 else clue.clears).get(seat):
                without = list(map(truediv, self._weights, clue.weights))
                moved = sign * (self.evil[seat] - self._mass(without, seat) / fsum(without))
                # That a story fits, or doesn't, says less than whose word it is set against.
                moved *= 0.5 if reason.why in (Why.MISFIT, Why.FITS) else 1
                if moved > most:
                    best, most = reason, moved
        return best

    def _mass(self, weights: Weights, seat: int) -> float:
        return fsum(compress(weights, evil_in(self.board.seats, seat)))


def _settled(board: Board) -> Board:
    """Without whose turn it is, which tells nothing, so that a belief is worked out once."""
    return board._replace(queue=(), cues=(), trial=None)


def as_good(board: Board, me: int, own: Claim | None) -> Belief:
    """The belief of a good seat with this story. An evil seat argues from it too."""
    return _as_good(_settled(board), me, own)


@lru_cache(maxsize=32)
def _as_good(board: Board, me: int, own: Claim | None) -> Belief:
    claims = {**board.claims, me: own} if own else board.claims
    return Belief(board, claims, me, [not evil for evil in evil_in(board.seats, me)])


def as_onlooker(board: Board, me: int, own: Claim | None) -> Belief:
    """How things would look to the table if the seat told this story."""
    claims = {**board.claims, me: own} if own else board.claims
    return Belief(board, claims, 0, [True] * len(teams(board.seats)))


@lru_cache(maxsize=8)
def _as_evil(board: Board, me: int, secret: Secret) -> Belief:
    def fits(team: Team) -> bool:
        if me not in team or team.role(me) is not (secret.was or secret.role):
            return False
        known = secret.team
        return not known or (team.mimic == known[0] and all(seat in team for seat in known))

    return Belief(board, board.claims, me, list(map(fits, teams(board.seats))))


def in_truth(board: Board, me: int, secret: Secret) -> Belief:
    """What the seat really believes. In a small game the evil must work out their own side."""
    if secret.role in EVIL:
        if secret.team:
            board = Board(board.seats, deaths=board.deaths)
        return _as_evil(_settled(board), me, secret)
    return as_good(board, me, Claim(secret.role, secret.findings) if secret.role else None)
