"""Proposals that wait for an answer, and the promises that come of them."""

from typing import NamedTuple

from bunker_tui.games.night_watch.board import Ballot, Board
from bunker_tui.games.night_watch.moves import PACTS, Plan, SeatMove
from bunker_tui.games.night_watch.roles import OPINIONS, REPLIES, MoveType


class Promise(NamedTuple):
    """One side of an agreed proposal."""

    by: int
    to: int
    agreement: SeatMove


def open_proposal(board: Board, seat: int, by: int | None = None) -> SeatMove | None:
    """The latest proposal that the seat may still answer today, from anyone or from one seat."""
    answered = set()
    for move in reversed(board.today):
        if move.by == seat and move.verb in REPLIES and move.plan:
            answered.add((move.to, move.plan, move.seats))
        elif move.verb is MoveType.PROPOSE and move.by != seat and by in (None, move.by):
            meant = seat in move.to if move.to else seat not in move.seats
            if (
                meant
                and ((move.by,), move.plan, move.seats) not in answered
                and stands(board, move)
            ):
                return move
    return None


def stands(board: Board, proposal: SeatMove) -> bool:
    """Whether there is still time to do what is proposed."""
    if proposal.plan not in PACTS:
        return True
    return proposal.seats[0] in board.living and not board.was_nominated(proposal.seats[0])


def last_opinion(board: Board, seat: int, by: int | None = None) -> SeatMove | None:
    """The latest opinion that the seat has heard today, from anyone or from one seat."""
    heard = (m for m in reversed(board.today) if m.verb in OPINIONS and m.by != seat)
    return next((move for move in heard if by in (None, move.by)), None)


def promises(board: Board) -> list[Promise]:
    return [
        promise
        for move in board.remarks
        if move.verb is MoveType.AGREE and move.plan
        for promise in (Promise(move.by, move.to[0], move), Promise(move.to[0], move.by, move))
    ]


def broken_in(board: Board, ballot: Ballot) -> list[Promise]:
    """The promises that a show of hands went against."""
    voted = {vote.by: vote.verb is MoveType.VOTE for vote in ballot.votes}
    return [
        promise
        for promise in promises(board)
        if (pact := promise.agreement).plan in PACTS
        and (pact.phase, pact.seats) == (ballot.phase, (ballot.nominee,))
        and voted.get(promise.by) is (pact.plan is Plan.SPARE)
    ]


def let_down_by(board: Board, vote: SeatMove) -> list[int]:
    """The seats to which this vote would break a promise, if it were cast now."""
    if not (trial := board.trial) or vote.verb not in (MoveType.VOTE, MoveType.ABSTAIN):
        return []
    ballot = Ballot(board.phase, trial.by, trial.nominee, (vote,))
    return sorted({promise.to for promise in broken_in(board, ballot)})


def broken_promises(board: Board) -> dict[int, int]:
    """Each seat that has broken a pact, with the seat that it was made with."""
    if not promises(board):
        return {}
    return {each.by: each.to for ballot in board.ballots for each in broken_in(board, ballot)}
