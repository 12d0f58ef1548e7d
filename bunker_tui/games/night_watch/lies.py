"""What a seat has yet to tell: the truth, or a few lies that would hold together."""

from collections.abc import Mapping

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.board import Board
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.findings import nights_to_tell, possible_findings
from bunker_tui.games.night_watch.moves import Finding
from bunker_tui.games.night_watch.roles import EVIL, Role
from bunker_tui.games.night_watch.view import SeatView

MOST_LIES = 6


def _told(board: Board, seat: int, role: Role | None) -> tuple[Finding, ...]:
    claim = board.claims.get(seat)
    return claim.findings if claim and claim.role is role else ()


def untold(view: SeatView) -> tuple[Finding, ...]:
    """The true findings that the seat has not made public."""
    told = _told(view.board, view.me, view.secret.role)
    return tuple(finding for finding in view.secret.findings if finding not in told)


def nights_owed(view: SeatView, role: Role) -> list[int]:
    """The nights that a seat which claims this role has yet to account for."""
    told = [finding.night for finding in _told(view.board, view.me, role)]
    return [night for night in nights_to_tell(view.board, view.me, role) if night not in told]


def plausible_lies(view: SeatView, role: Role, night: int | None = None) -> list[Finding]:
    """Things to say of a night, by default the first one owed, that spare the seat's allies."""
    if night is None:
        if not (owed := nights_owed(view, role)):
            return []
        night = owed[0]
    possible = possible_findings(view.board, view.me, role, night)
    if len(possible) <= MOST_LIES:
        return possible
    claims = view.board.claims
    likely = [each for each in possible if _plausible(view, claims, role, each)] or possible
    chosen = Chance(0, view.me, night).shuffled(likely)[:MOST_LIES]
    return [each for each in likely if each in chosen]


def _plausible(view: SeatView, claims: Mapping[int, Claim], role: Role, tale: Finding) -> bool:
    claimed = [claims[seat].role for seat in tale.seats if seat in claims]
    if role is Role.ARCHIVIST:
        return tale.role in claimed and tale.role is not role
    if role is Role.CORONER:
        return tale.role in (*claimed, Role.CHEMIST, Role.UNDERSTUDY) or (
            not claimed and tale.role not in EVIL and tale.role is not role
        )
    if role is Role.ANALYST and view.me in tale.seats:
        return False
    damning = role is Role.AUDITOR or tale.number > 0
    return not damning or all(seat not in view.secret.team for seat in tale.seats)
