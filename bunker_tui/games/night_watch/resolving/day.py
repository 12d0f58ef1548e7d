"""The day: a round of talk, a round of nominations, and the count at dusk."""

from collections import Counter

from bunker_tui.games.night_watch.board import Ballot, Board, Cause, Cue, PhaseStep, SeatMove, Trial
from bunker_tui.games.night_watch.resolving.deaths import judged, killed, next_phase
from bunker_tui.games.night_watch.roles import MoveType, Role
from bunker_tui.games.night_watch.state import EXECUTE, AppliedAction, Result, State


def played(state: State, move: SeatMove) -> State:
    """The state after a legal move by day."""
    board = state.board
    if board.trial and board.trial.voters:
        return _moved_on(_voted(state, board.trial, move))
    cues = tuple(cue for cue in board.cues if cue.seat != move.by)
    if move.verb not in (MoveType.PASS, MoveType.LISTEN):
        state = state.with_board(remarks=(*board.remarks, move))
    if board.trial:
        if move.verb in (MoveType.PASS, MoveType.DEFEND):
            voters = tuple(seat for seat in board.everyone if seat not in board.ghost_votes_spent)
            return state.with_board(trial=board.trial._replace(voters=voters))
        return state
    if move.verb is MoveType.NOMINATE:
        state = state.with_deeds(AppliedAction(move.verb, Result.NOMINATED, move.seats, move.by))
        return state.with_board(cues=(), trial=Trial(move.by, move.seats[0]))
    queue = tuple(seat for seat in board.queue if move.verb is not MoveType.PASS or seat != move.by)
    answers = [Cue(seat, move) for seat in _addressed(board, move)]
    kept = [cue for cue in cues if all(cue.seat != answer.seat for answer in answers)]
    state = state.with_board(queue=queue, cues=(*answers, *kept))
    return _moved_on(_shot(state, move) if move.verb is MoveType.SHOOT else state)


def _addressed(board: Board, move: SeatMove) -> list[int]:
    """Who may answer at once. An answer past the allowance gets none, so that talk must end."""
    if board.statements_left(move.by) <= 0:
        return []
    if move.verb in (MoveType.ASK, MoveType.ACCUSE, MoveType.TRUST):
        return list(move.addressed)
    if move.verb is not MoveType.CLAIM:
        return []
    rivals = [seat for seat, claim in board.claims.items() if claim.role is move.role]
    named = [seat for finding in move.findings[-1:] for seat in finding.seats]
    return [seat for seat in board.living if seat != move.by and seat in (*rivals, *named)]


def _shot(state: State, move: SeatMove) -> State:
    target = move.seats[0]
    if not (state.able(move.by, Role.MARSHAL) and state.role(target) is Role.MIMIC):
        return state.with_deeds(AppliedAction(move.verb, Result.MISSED, move.seats, move.by))
    state = state.with_deeds(AppliedAction(move.verb, Result.KILLED, move.seats, move.by))
    return judged(killed(state, target, Cause.SHOT))


def _voted(state: State, trial: Trial, move: SeatMove) -> State:
    votes = tuple(sorted((*state.sealed, move), key=lambda vote: vote.by))
    if voters := tuple(seat for seat in trial.voters if seat != move.by):
        return state._replace(sealed=votes).with_board(trial=trial._replace(voters=voters))
    board = state.board
    ballot = Ballot(board.phase, trial.by, trial.nominee, votes, len(board.remarks))
    counted = [
        AppliedAction(MoveType.VOTE, Result.COUNTED, (trial.nominee,), seat)
        for seat in ballot.hands
        if not state.able(seat, Role.ORDERLY) or state.master_of(seat) in ballot.hands
    ]
    ghosts = [seat for seat in ballot.hands if seat not in board.living]
    state = state._replace(sealed=()).with_deeds(*counted)
    return state.with_board(
        trial=None,
        ballots=(*board.ballots, ballot),
        ghost_votes_spent=(*board.ghost_votes_spent, *ghosts),
    )


def _moved_on(state: State) -> State:
    board = state.board
    if board.winner or board.trial:
        return state
    if board.round is PhaseStep.TALK:
        if board.waiting:
            return state
        order = sorted(board.everyone, key=lambda seat: (seat - board.phase) % board.seats)
        board = board._replace(round=PhaseStep.NOMINATE, queue=tuple(order))
    queue = tuple(s for s in board.queue if s in board.living and not board.has_nominated(s))
    state = state._replace(board=board._replace(queue=queue))
    return state if state.board.waiting else _dusk(state)


def _dusk(state: State) -> State:
    counts = Counter(deed.seats[0] for deed in state.now.deeds if deed.result is Result.COUNTED)
    if seat := state.board.condemned(counts):
        state = state.with_deeds(AppliedAction(EXECUTE, Result.EXECUTED, (seat,)))
        state = killed(state, seat, Cause.EXECUTION)
    return next_phase(state)
