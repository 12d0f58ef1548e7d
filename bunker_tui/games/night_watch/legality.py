"""Which moves are allowed. Checks see only the mover's view, so a refusal gives nothing away."""

from collections.abc import Iterator
from itertools import combinations

from bunker_tui.games.night_watch.actions import RefusedError
from bunker_tui.games.night_watch.board import Move, Step, Topic
from bunker_tui.games.night_watch.roles import (
    ASIDES,
    GOOD,
    NIGHT_VERBS,
    STATEMENTS,
    Verb,
    claimable,
    night_verb,
)
from bunker_tui.games.night_watch.tales import tales, untold
from bunker_tui.games.night_watch.view import SeatView

_OPEN_FLOOR = STATEMENTS | {Verb.PASS, Verb.LISTEN, Verb.SHOOT, Verb.NOMINATE}
_VERBS_IN = {
    Step.REGISTER: {Verb.REGISTER},
    Step.NIGHT: {Verb.SLEEP, *NIGHT_VERBS.values()},
    Step.TALK: _OPEN_FLOOR,
    Step.NOMINATE: _OPEN_FLOOR,
    Step.DEFENCE: (STATEMENTS - {Verb.ASK}) | {Verb.PASS},
    Step.VOTE: {Verb.VOTE, Verb.ABSTAIN},
}
_NOT_ONESELF = (Verb.PROTECT, Verb.SERVE, Verb.ACCUSE, Verb.TRUST, Verb.ASK)


def check_verb(view: SeatView, verb: Verb) -> None:
    """Raises RefusedError. What can never be done is said before what can't be done just now."""
    board, me = view.board, view.me
    if reason := "over" if board.winner else _never(view, verb):
        raise RefusedError(reason)
    if verb in ASIDES:
        return
    if me not in board.waiting:
        raise RefusedError("not_your_turn")
    if verb not in _VERBS_IN[board.step]:
        if board.trial or board.step in (Step.REGISTER, Step.NIGHT):
            raise RefusedError(f"during_{board.step}")
        raise RefusedError("no_nominee" if verb in _VERBS_IN[Step.VOTE] else "not_by_day")
    if board.step is Step.NIGHT and verb is not night_verb(view.secret.role, board.day):
        raise RefusedError("must_choose" if verb is Verb.SLEEP else "not_your_ability")
    if verb is Verb.LISTEN and not board.cue_for(me):
        raise RefusedError("nothing_to_answer")
    closing = board.trial and verb is Verb.DEFEND
    if verb in STATEMENTS and not closing and not board.may_speak(me):
        raise RefusedError("talked_out")


def _never(view: SeatView, verb: Verb) -> str | None:
    board, me = view.board, view.me
    if verb is Verb.VOTE and me in board.ghost_votes_spent:
        return "ghost_vote_spent"
    if verb is Verb.NOMINATE:
        if me not in board.living:
            return "dead_nominator"
        if board.has_nominated(me) or (board.trial and board.trial.by == me):
            return "second_nomination"
    if verb is Verb.SHOOT:
        if me not in board.living:
            return "dead_shooter"
        if board.has_shot(me):
            return "shot_spent"
    return None


def check_targets(view: SeatView, move: Move) -> None:
    board = view.board
    if move.verb in _NOT_ONESELF and move.by in move.addressed:
        raise RefusedError("not_yourself")
    if move.verb in STATEMENTS:
        return
    for seat in move.seats:
        name = view.names[seat - 1]
        if seat not in board.living:
            raise RefusedError("target_dead", target=name)
        if move.verb is Verb.NOMINATE and board.was_nominated(seat):
            raise RefusedError("already_nominated", target=name)
        if board.trial and seat != board.trial.nominee:
            raise RefusedError("wrong_nominee", target=view.names[board.trial.nominee - 1])


def legal_moves(view: SeatView) -> list[Move]:
    """With the move that spends nothing first. Of the many possible lies it offers a few."""
    return [move for verb in OFFERED for move in legal_moves_with(view, verb)]


def legal_moves_with(view: SeatView, verb: Verb) -> list[Move]:
    try:
        check_verb(view, verb)
    except RefusedError:
        return []
    return [move for move in _moves_with(view, verb) if _well_aimed(view, move)]


OFFERED = (
    *(Verb.REGISTER, Verb.SLEEP, *NIGHT_VERBS.values(), Verb.ABSTAIN, Verb.VOTE, Verb.PASS),
    *(Verb.CLAIM, Verb.DEFEND, Verb.WITHHOLD, Verb.ASK, Verb.ACCUSE, Verb.TRUST),
    *(Verb.NOMINATE, Verb.SHOOT),
)


def _well_aimed(view: SeatView, move: Move) -> bool:
    try:
        check_targets(view, move)
    except RefusedError:
        return False
    return True


def _moves_with(view: SeatView, verb: Verb) -> Iterator[Move]:
    board = view.board
    move = Move(view.me, verb, board.phase)
    # Oneself last, since it is rarely what is wanted.
    seats = sorted(board.everyone, key=lambda seat: seat == view.me)
    if verb is Verb.CLAIM:
        yield from _claims(view, move)
    elif verb is Verb.ASK:
        for topic in (Topic.ROLE, Topic.SUSPECT):
            yield from (move._replace(seats=(seat,), topic=topic) for seat in seats)
    elif verb is Verb.INSPECT:
        yield from (move._replace(seats=tuple(sorted(pair))) for pair in combinations(seats, 2))
    elif verb is Verb.VOTE and board.trial:
        yield move._replace(seats=(board.trial.nominee,))
    elif verb in (*NIGHT_VERBS.values(), Verb.ACCUSE, Verb.TRUST, Verb.NOMINATE, Verb.SHOOT):
        yield from (move._replace(seats=(seat,)) for seat in seats)
    else:
        yield move


def _claims(view: SeatView, move: Move) -> Iterator[Move]:
    role, claim = view.secret.role, view.board.claims.get(view.me)
    claimed = claim.role if claim else None
    if role in GOOD and (claimed is not role or untold(view)):
        yield move._replace(role=role, findings=untold(view))
    if claimed and claimed is not role:
        yield from (move._replace(role=claimed, findings=(t,)) for t in tales(view, claimed))
    bluffs = [other for other in claimable(view.board.seats) if other not in (role, claimed)]
    # Those that the demon knows to be safe first, and those that someone has claimed last.
    taken = [each.role for each in view.board.claims.values()]
    bluffs.sort(key=lambda other: (other in taken, other not in view.secret.bluffs))
    yield from (move._replace(role=other) for other in bluffs)
