"""A finite list of the moves that a seat may make. Of the many possible lies it offers a few."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from bunker_tui.games.night_watch.actions import AIMED, RefusedError, reply_to
from bunker_tui.games.night_watch.board import Board
from bunker_tui.games.night_watch.grounds import CHECKABLE, WEAK, pair_reason, sound_reasons
from bunker_tui.games.night_watch.legality import check_targets, check_verb
from bunker_tui.games.night_watch.lies import plausible_lies, untold
from bunker_tui.games.night_watch.moves import PACTS, Plan, SeatMove, Topic
from bunker_tui.games.night_watch.pacts import open_proposal
from bunker_tui.games.night_watch.roles import (
    GOOD,
    NIGHT_VERBS,
    OPINIONS,
    REPLIES,
    MoveType,
    Role,
    claimable,
    in_order,
)
from bunker_tui.games.night_watch.view import SeatView

OFFERED = (
    *(MoveType.REGISTER, MoveType.SLEEP, *NIGHT_VERBS.values(), MoveType.ABSTAIN, MoveType.VOTE),
    *(MoveType.PASS, MoveType.LISTEN, *REPLIES, MoveType.CLAIM, MoveType.HEDGE, MoveType.DEFEND),
    *(MoveType.WITHHOLD, MoveType.ASK, *OPINIONS, MoveType.PROPOSE, MoveType.WHISPER),
    *(MoveType.CONFESS, MoveType.NOMINATE, MoveType.SHOOT),
)


def legal_moves(view: SeatView) -> list[SeatMove]:
    """With the move that spends nothing first."""
    moves = [move for verb in OFFERED for move in legal_moves_with(view, verb)]
    if view.board.trial and view.board.cues:  # A nominee's answer comes before its vote.
        moves.sort(key=lambda move: move.verb in (MoveType.ABSTAIN, MoveType.VOTE))
    return moves


def legal_moves_with(view: SeatView, verb: MoveType) -> list[SeatMove]:
    try:
        check_verb(view, verb)
    except RefusedError:
        return []
    return [move for move in _moves_with(view, verb) if _well_aimed(view, move)]


def _well_aimed(view: SeatView, move: SeatMove) -> bool:
    try:
        check_targets(view, move)
    except RefusedError:
        return False
    return True


def _moves_with(view: SeatView, verb: MoveType) -> Iterable[SeatMove]:
    board = view.board
    move = SeatMove(view.me, verb, board.phase)
    # Oneself last, since it is rarely what is wanted.
    seats = sorted(board.everyone, key=lambda seat: seat == view.me)
    aimed = [move._replace(seats=(seat,)) for seat in seats]
    match verb:
        case MoveType.CLAIM:
            return _claims(view, move)
        case MoveType.HEDGE:
            return _hedges(view, move)
        case MoveType.ASK:
            topics = [Topic.ROLE, Topic.SUSPECT, *([Topic.DEFENCE] if board.trial else [])]
            return [each._replace(topic=topic) for topic in topics for each in aimed]
        case MoveType.ACCUSE | MoveType.TRUST:
            return [argued for each in aimed for argued in with_grounds(board, each)]
        case MoveType.INSPECT:
            return [move._replace(seats=tuple(sorted(pair))) for pair in combinations(seats, 2)]
        case MoveType.ONE_OF:
            pairs = combinations([seat for seat in board.living if seat != view.me], 2)
            return [move._replace(seats=two, reason=pair_reason(board, two)) for two in pairs]
        case MoveType.PROPOSE:
            return [each._replace(plan=plan) for plan in PACTS for each in aimed]
        case MoveType.AGREE | MoveType.DISAGREE:
            proposal = open_proposal(view.known, view.me)
            return [reply_to(proposal, move)] if proposal else []
        case MoveType.WHISPER:
            return [m._replace(to=(s,), private=True) for s in seats for m in _whispers(view, s)]
        case MoveType.VOTE if board.trial:
            return [move._replace(seats=(board.trial.nominee,))]
    return aimed if verb in AIMED else [move]


def with_grounds(board: Board, move: SeatMove) -> list[SeatMove]:
    """The bare opinion, and the same with the best reason that the board bears out."""
    whys = [why for why in CHECKABLE[move.verb] if why not in WEAK]
    reasons = sound_reasons(board, move.seats[0], whys)[:1]
    return [move, *(move._replace(reason=reason) for reason in reasons)]


def _own_story(view: SeatView) -> Role | None:
    """The role that the seat goes by: the one that it claims, or else its own if that is good."""
    claim, role = view.known.claims.get(view.me), view.secret.role
    return claim.role if claim and claim.role in GOOD else role if role in GOOD else None


def _hedges(view: SeatView, move: SeatMove) -> list[SeatMove]:
    roles = claimable(view.board.seats)
    safe = (role for role in (*view.secret.bluffs, *roles) if role in roles)
    own = _own_story(view) or next(safe)
    return [move._replace(roles=pair) for pair in combinations(in_order(roles), 2) if own in pair]


def _whispers(view: SeatView, ear: int) -> Iterator[SeatMove]:
    move, secret = SeatMove(view.me, MoveType.CLAIM, view.board.phase), view.secret
    yield move._replace(verb=MoveType.ASK, seats=(ear,), topic=Topic.ROLE)
    if ear in secret.team:
        move = move._replace(verb=MoveType.PROPOSE)
        good = [(seat,) for seat in view.board.living if seat not in secret.team]
        for plan in (Plan.KILL, Plan.POISON, Plan.EXECUTE):
            yield from (move._replace(plan=plan, seats=seats) for seats in good)
        yield from (move._replace(plan=Plan.BLUFF, roles=(role,)) for role in secret.bluffs)
    elif secret.role in GOOD:
        yield move._replace(role=secret.role, findings=secret.findings)
    elif role := _own_story(view):
        yield move._replace(role=role)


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
