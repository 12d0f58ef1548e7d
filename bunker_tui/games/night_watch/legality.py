"""Which moves are allowed. Checks see only the mover's view, so a refusal gives nothing away."""

from collections.abc import Container

from bunker_tui.games.night_watch.actions import RefusedError
from bunker_tui.games.night_watch.board import Board, PhaseStep
from bunker_tui.games.night_watch.moves import PACTS, SeatMove
from bunker_tui.games.night_watch.roles import (
    ASIDES,
    NIGHT_VERBS,
    REPLIES,
    STATEMENTS,
    MoveType,
    night_verb,
)
from bunker_tui.games.night_watch.view import SeatView

_OPEN_FLOOR = STATEMENTS | {MoveType.PASS, MoveType.LISTEN, MoveType.SHOOT, MoveType.NOMINATE}
_IN_TRIAL = STATEMENTS - {MoveType.PROPOSE, *REPLIES}
_VOTES = {MoveType.VOTE, MoveType.ABSTAIN}
_VERBS_IN = {
    PhaseStep.REGISTER: {MoveType.REGISTER},
    PhaseStep.NIGHT: {MoveType.SLEEP, *NIGHT_VERBS.values()},
    PhaseStep.TALK: _OPEN_FLOOR,
    PhaseStep.NOMINATE: _OPEN_FLOOR,
    PhaseStep.DEFENCE: (_IN_TRIAL - {MoveType.ASK}) | {MoveType.PASS},
    PhaseStep.VOTE: _VOTES,
}
_NOT_ONESELF = (MoveType.PROTECT, MoveType.SERVE, MoveType.ACCUSE, MoveType.TRUST)


def _verbs_now(board: Board) -> Container[MoveType]:
    if board.trial and board.trial.askers:
        return _IN_TRIAL | _VOTES | {MoveType.LISTEN}
    return _VERBS_IN[board.step]


def check_verb(view: SeatView, verb: MoveType) -> None:
    """Raises RefusedError. What can never be done is said before what can't be done just now."""
    board, me = view.board, view.me
    if reason := "over" if board.winner else _never(view, verb):
        raise RefusedError(reason)
    if verb in ASIDES:
        return
    if me not in board.waiting:
        raise RefusedError("not_your_turn")
    if verb not in _verbs_now(board):
        if board.trial or board.step in (PhaseStep.REGISTER, PhaseStep.NIGHT):
            raise RefusedError(f"during_{board.step}")
        raise RefusedError("no_nominee" if verb in _VOTES else "not_by_day")
    if board.step is PhaseStep.NIGHT and verb is not night_verb(view.secret.role, board.day):
        raise RefusedError("must_choose" if verb is MoveType.SLEEP else "not_your_ability")
    if verb is MoveType.LISTEN and not board.trial and not board.cue_for(me):
        raise RefusedError("nothing_to_answer")
    closing = board.step is PhaseStep.DEFENCE and verb is MoveType.DEFEND
    if verb in STATEMENTS and not closing and not board.may_speak(me):
        raise RefusedError("talked_out")


def _never(view: SeatView, verb: MoveType) -> str | None:
    board, me = view.board, view.me
    if verb is MoveType.VOTE and me in board.ghost_votes_spent:
        return "ghost_vote_spent"
    if verb in _VOTES and board.trial and board.cues and me not in board.trial.voters:
        return "already_voted"
    if verb is MoveType.NOMINATE:
        if me not in board.living:
            return "dead_nominator"
        if board.has_nominated(me) or (board.trial and board.trial.by == me):
            return "second_nomination"
    if verb is MoveType.SHOOT:
        if me not in board.living:
            return "dead_shooter"
        if board.has_shot(me):
            return "shot_spent"
    return None


def check_targets(view: SeatView, move: SeatMove) -> None:
    """Raises RefusedError."""
    board = view.board
    if move.by in move.addressed or (move.verb in _NOT_ONESELF and move.by in move.seats):
        raise RefusedError("not_yourself")
    if move.private or move.plan:
        _check_privacy(board, move)
    if board.trial and move.topic and move.addressed != (board.trial.nominee,):
        raise RefusedError("ask_nominee", target=view.names[board.trial.nominee - 1])
    if move.verb in STATEMENTS and move.verb is not MoveType.PROPOSE:
        return
    for seat in move.seats:
        name = view.names[seat - 1]
        if seat not in board.living:
            raise RefusedError("target_dead", target=name)
        if (move.verb is MoveType.NOMINATE or move.plan in PACTS) and board.was_nominated(seat):
            raise RefusedError("already_nominated", target=name)
        if board.trial and seat != board.trial.nominee:
            raise RefusedError("wrong_nominee", target=view.names[board.trial.nominee - 1])


def _check_privacy(board: Board, move: SeatMove) -> None:
    if not move.private:
        if move.plan not in PACTS:
            raise RefusedError("whisper_only")
    elif board.trial:
        raise RefusedError("no_whispers")
    elif move.verb not in STATEMENTS or move.addressed != move.to:
        raise RefusedError("not_in_a_whisper")
