"""Which moves are allowed. Checks see only the mover's view, so a refusal gives nothing away."""

from collections.abc import Iterator
from itertools import combinations

from bunker_tui.games.night_watch.actions import RefusedError
from bunker_tui.games.night_watch.board import PhaseStep, SeatMove, Topic
from bunker_tui.games.night_watch.lies import plausible_lies, untold
from bunker_tui.games.night_watch.roles import (
    ASIDES,
    GOOD,
    NIGHT_VERBS,
    STATEMENTS,
    MoveType,
    claimable,
    night_verb,
)
from bunker_tui.games.night_watch.view import SeatView

_OPEN_FLOOR = STATEMENTS | {MoveType.PASS, MoveType.LISTEN, MoveType.SHOOT, MoveType.NOMINATE}
_VERBS_IN = {
    PhaseStep.REGISTER: {MoveType.REGISTER},
    PhaseStep.NIGHT: {MoveType.SLEEP, *NIGHT_VERBS.values()},
    PhaseStep.TALK: _OPEN_FLOOR,
    PhaseStep.NOMINATE: _OPEN_FLOOR,
    PhaseStep.DEFENCE: (STATEMENTS - {MoveType.ASK}) | {MoveType.PASS},
    PhaseStep.VOTE: {MoveType.VOTE, MoveType.ABSTAIN},
}
_NOT_ONESELF = (MoveType.PROTECT, MoveType.SERVE, MoveType.ACCUSE, MoveType.TRUST, MoveType.ASK)


def check_verb(view: SeatView, verb: MoveType) -> None:
    """Raises RefusedError. What can never be done is said before what can't be done just now."""
    board, me = view.board, view.me
    if reason := "over" if board.winner else _never(view, verb):
        raise RefusedError(reason)
    if verb in ASIDES:
        return
    if me not in board.waiting:
        raise RefusedError("not_your_turn")
    if verb not in _VERBS_IN[board.step]:
        if board.trial or board.step in (PhaseStep.REGISTER, PhaseStep.NIGHT):
            raise RefusedError(f"during_{board.step}")
        raise RefusedError("no_nominee" if verb in _VERBS_IN[PhaseStep.VOTE] else "not_by_day")
    if board.step is PhaseStep.NIGHT and verb is not night_verb(view.secret.role, board.day):
        raise RefusedError("must_choose" if verb is MoveType.SLEEP else "not_your_ability")
    if verb is MoveType.LISTEN and not board.cue_for(me):
        raise RefusedError("nothing_to_answer")
    closing = board.trial and verb is MoveType.DEFEND
    if verb in STATEMENTS and not closing and not board.may_speak(me):
        raise RefusedError("talked_out")


def _never(view: SeatView, verb: MoveType) -> str | None:
    board, me = view.board, view.me
    if verb is MoveType.VOTE and me in board.ghost_votes_spent:
        return "ghost_vote_spent"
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
    board = view.board
    if move.verb in _NOT_ONESELF and move.by in move.addressed:
        raise RefusedError("not_yourself")
    if move.verb in STATEMENTS:
        return
    for seat in move.seats:
        name = view.names[seat - 1]
        if seat not in board.living:
            raise RefusedError("target_dead", target=name)
        if move.verb is MoveType.NOMINATE and board.was_nominated(seat):
            raise RefusedError("already_nominated", target=name)
        if board.trial and seat != board.trial.nominee:
            raise RefusedError("wrong_nominee", target=view.names[board.trial.nominee - 1])


def legal_moves(view: SeatView) -> list[SeatMove]:
    """With the move that spends nothing first. Of the many possible lies it offers a few."""
    return [move for verb in OFFERED for move in legal_moves_with(view, verb)]


def legal_moves_with(view: SeatView, verb: MoveType) -> list[SeatMove]:
    try:
        check_verb(view, verb)
    except RefusedError:
        return []
    return [move for move in _moves_with(view, verb) if _well_aimed(view, move)]


OFFERED = (
    *(
        MoveType.REGISTER,
        MoveType.SLEEP,
        *NIGHT_VERBS.values(),
        MoveType.ABSTAIN,
        MoveType.VOTE,
        MoveType.PASS,
    ),
    *(
        MoveType.CLAIM,
        MoveType.DEFEND,
        MoveType.WITHHOLD,
        MoveType.ASK,
        MoveType.ACCUSE,
        MoveType.TRUST,
    ),
    *(MoveType.NOMINATE, MoveType.SHOOT),
)


def _well_aimed(view: SeatView, move: SeatMove) -> bool:
    try:
        check_targets(view, move)
    except RefusedError:
        return False
    return True


def _moves_with(view: SeatView, verb: MoveType) -> Iterator[SeatMove]:
    board = view.board
    move = SeatMove(view.me, verb, board.phase)
    # Oneself last, since it is rarely what is wanted.
    seats = sorted(board.everyone, key=lambda seat: seat == view.me)
    if verb is MoveType.CLAIM:
        yield from _claims(view, move)
    elif verb is MoveType.ASK:
        for topic in (Topic.ROLE, Topic.SUSPECT):
            yield from (move._replace(seats=(seat,), topic=topic) for seat in seats)
    elif verb is MoveType.INSPECT:
        yield from (move._replace(seats=tuple(sorted(pair))) for pair in combinations(seats, 2))
    elif verb is MoveType.VOTE and board.trial:
        yield move._replace(seats=(board.trial.nominee,))
    elif verb in (
        *NIGHT_VERBS.values(),
        MoveType.ACCUSE,
        MoveType.TRUST,
        MoveType.NOMINATE,
        MoveType.SHOOT,
    ):
        yield from (move._replace(seats=(seat,)) for seat in seats)
    else:
        yield move


def _claims(view: SeatView, move: SeatMove) -> Iterator[SeatMove]:
    role, claim = view.secret.role, view.board.claims.get(view.me)
    claimed = claim.role if claim else None
    if role in GOOD and (claimed is not role or untold(view)):
        yield move._replace(role=role, findings=untold(view))
    if claimed and claimed is not role:
        yield from (
            move._replace(role=claimed, findings=(t,)) for t in plausible_lies(view, claimed)
        )
    bluffs = [other for other in claimable(view.board.seats) if other not in (role, claimed)]
    # Those that the demon knows to be safe first, and those that someone has claimed last.
    taken = [each.role for each in view.board.claims.values()]
    bluffs.sort(key=lambda other: (other in taken, other not in view.secret.bluffs))
    yield from (move._replace(role=other) for other in bluffs)
