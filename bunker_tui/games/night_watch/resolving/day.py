"""The day: a round of talk, a round of nominations, and the count at dusk."""

from collections import Counter

from bunker_tui.games.night_watch.board import Ballot, Cause, PhaseStep, Trial
from bunker_tui.games.night_watch.moves import SeatMove
from bunker_tui.games.night_watch.resolving.cues import cues_after
from bunker_tui.games.night_watch.resolving.deaths import judged, killed, next_phase
from bunker_tui.games.night_watch.roles import REMARKS, MoveType, Role
from bunker_tui.games.night_watch.state import EXECUTE, AppliedAction, Result, State


def played(state: State, move: SeatMove) -> State:
    """The state after a legal move by day."""
    before = state.board
    if move.verb in REMARKS:
        state = _remarked(state, move)
    state = state.with_board(cues=cues_after(before, state.board, move))
    if before.trial:
        return _moved_on(_in_trial(state, before.trial, move, answers=bool(before.cues)))
    if move.verb is MoveType.NOMINATE:
        state = state.with_deeds(AppliedAction(move.verb, Result.NOMINATED, move.seats, move.by))
        return state.with_board(cues=(), trial=Trial(move.by, move.seats[0]))
    if move.verb is MoveType.PASS:
        state = state.with_board(queue=_without(before.queue, move.by))
    return _moved_on(_shot(state, move) if move.verb is MoveType.SHOOT else state)


def _remarked(state: State, move: SeatMove) -> State:
    remarks = state.board.remarks
    if move.private:
        state = state._replace(whispers={**state.whispers, str(len(remarks)): move})
        move = SeatMove(move.by, MoveType.WHISPER, move.phase, to=move.to)
    return state.with_board(remarks=(*remarks, move))


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(each for each in seats if each != seat)


def _in_trial(state: State, trial: Trial, move: SeatMove, answers: bool) -> State:
    """The nominee speaks, then the voters may, and then those who have not yet voted do."""
    board = state.board
    if not trial.voters and move.verb in (MoveType.PASS, MoveType.DEFEND):
        voters = tuple(seat for seat in board.everyone if seat not in board.ghost_votes_spent)
        return state.with_board(trial=trial._replace(voters=voters, askers=voters))
    finished = trial._replace(askers=_without(trial.askers, move.by))
    if move.verb in (MoveType.VOTE, MoveType.ABSTAIN):
        return _voted(state, finished, move)
    return (
        state.with_board(trial=finished) if move.verb is MoveType.LISTEN and not answers else state
    )


def _shot(state: State, move: SeatMove) -> State:
    target = move.seats[0]
    if not (state.able(move.by, Role.MARSHAL) and state.role(target) is Role.MIMIC):
        return state.with_deeds(AppliedAction(move.verb, Result.MISSED, move.seats, move.by))
    state = state.with_deeds(AppliedAction(move.verb, Result.KILLED, move.seats, move.by))
    return judged(killed(state, target, Cause.SHOT))


def _voted(state: State, trial: Trial, move: SeatMove) -> State:
    votes = tuple(sorted((*state.sealed, move), key=lambda vote: vote.by))
    if voters := _without(trial.voters, move.by):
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
