"""Which reasons for and against a seat can be checked on the board, and whether they hold."""

from collections.abc import Iterable, Sequence

from bunker_tui.games.night_watch.board import Board, Cause
from bunker_tui.games.night_watch.claims import implicated
from bunker_tui.games.night_watch.moves import Reason, SeatMove, Why
from bunker_tui.games.night_watch.pacts import broken_promises
from bunker_tui.games.night_watch.roles import MoveType, claimable

AGAINST = (
    *(Why.CONFESSED, Why.RIVAL, Why.CHANGED, Why.IMPOSSIBLE),
    *(Why.BROKE, Why.POINTED, Why.SILENT, Why.VOTES),
)
IN_FAVOUR = (Why.PROVEN, Why.VICTIM, Why.CLEARED)
WEAK = (Why.SILENT, Why.VOTES)
"""True of many good players too."""
CHECKABLE = {
    MoveType.ACCUSE: AGAINST,
    MoveType.NOMINATE: AGAINST,
    MoveType.TRUST: IN_FAVOUR,
}
"""For each kind of move, the reasons that anyone can check, the strongest first."""


def is_argument(move: SeatMove) -> bool:
    """Whether the move gives a reason that can be checked."""
    return move.why in CHECKABLE.get(move.verb, ())


def checked(board: Board, seat: int, reason: Reason) -> Reason:
    """The reason with a witness that bears it out, or else marked as false."""
    found = _witnesses(board, seat, reason.why)
    if not found:
        return Reason(reason.why, false=True)
    return Reason(reason.why, reason.witness if reason.witness in found else found[0])


def sound_reasons(board: Board, seat: int, whys: Iterable[Why]) -> list[Reason]:
    reasons = (checked(board, seat, Reason(why)) for why in whys)
    return [reason for reason in reasons if not reason.false]


def pair_reason(board: Board, seats: Sequence[int]) -> Reason | None:
    """What on the board shows that one of these seats is evil."""
    stories = board.stories
    if rivals := [seat for seat in stories.rivals(seats[0]) if seat in seats]:
        return Reason(Why.RIVAL, rivals[0])
    for by, claim in stories.claims.items():
        for finding in claim.findings:
            pointed, _ = implicated(claim._replace(findings=(finding,)), stories.claims)
            if pointed and pointed <= {*seats}:
                return Reason(Why.POINTED, by)
    return None


def _witnesses(board: Board, seat: int, why: Why) -> Sequence[int | None]:
    """The other parties to a reason that holds. None stands in where it needs none."""
    stories = board.stories
    claims = stories.claims
    match why:
        case Why.RIVAL:
            return stories.rivals(seat)
        case Why.POINTED:
            return [by for by in claims if by != seat and seat in implicated(claims[by], claims)[0]]
        case Why.CLEARED:
            shots = [m.by for m in board.remarks if m.verb is MoveType.SHOOT and seat in m.seats]
            found = [by for by in claims if seat in implicated(claims[by], claims)[1]]
            return [by for by in (*found, *shots) if by != seat]
        case Why.BROKE:
            return [to for by, to in broken_promises(board).items() if by == seat]
        case Why.VOTES:
            return [b.nominee for b in board.ballots if seat not in (*b.hands, b.nominee)]
        case Why.PROVEN:
            return [None] if any(shot.by == seat for shot in board.hits) else []
    holds = {
        Why.CONFESSED: seat in stories.confessed,
        Why.CHANGED: seat in stories.changed,
        Why.IMPOSSIBLE: seat in claims and claims[seat].role not in claimable(board.seats),
        Why.SILENT: stories.silent(seat),
        Why.VICTIM: any(d.seat == seat and d.cause is Cause.NIGHT for d in board.deaths),
    }
    return [None] if holds[why] else []
