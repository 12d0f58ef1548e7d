"""What each role learns at night, and the findings that it could claim."""

from collections.abc import Container, Mapping
from itertools import combinations

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.board import Board, Cause, survivors
from bunker_tui.games.night_watch.moves import Finding
from bunker_tui.games.night_watch.roles import (
    COUNTS,
    EVIL,
    MINIONS,
    TOWNSFOLK,
    Role,
    wakes,
)

SHOWN = {Role.ARCHIVIST: TOWNSFOLK, Role.AUDITOR: MINIONS}
"""The roles that are shown a pair of players, and what one of the pair may hold."""


def _alive_after(board: Board, phase: int) -> tuple[int, ...]:
    return survivors(board.seats, tuple(death for death in board.deaths if death.phase <= phase))


def neighbours(board: Board, seat: int, night: int) -> tuple[int, ...]:
    """The nearest on each side who lived through that night."""
    others = [each for each in _alive_after(board, 2 * night + 1) if each != seat]
    others.sort(key=lambda other: (other - seat) % board.seats)
    return tuple(sorted({*others[:1], *others[-1:]}))


def executed_before(board: Board, night: int) -> tuple[int, ...]:
    return tuple(
        death.seat
        for death in board.deaths
        if death.phase == 2 * night and death.cause is Cause.EXECUTION
    )


def evil_pairs(seats: int, evil: Container[int]) -> int:
    return sum(seat in evil and seat % seats + 1 in evil for seat in range(1, seats + 1))


def learned(
    board: Board, seat: int, role: Role, roles: Mapping[int, Role], chance: Chance
) -> Finding | None:
    """What a role that makes no choice learns tonight, if the others hold `roles`."""
    night = board.day
    evil = [each for each, held in roles.items() if held in EVIL]
    if role in SHOWN:
        others = [each for each in roles if each != seat]
        holder = chance.pick([each for each in others if roles[each] in SHOWN[role]])
        other = chance.pick([each for each in others if each != holder])
        return Finding(night, tuple(sorted((holder, other))), roles[holder])
    if role is Role.QUARTERMASTER:
        return Finding(night, number=evil_pairs(board.seats, evil))
    if role is Role.LISTENER:
        beside = neighbours(board, seat, night)
        return Finding(night, beside, number=sum(each in evil for each in beside))
    if role is Role.CORONER and (body := executed_before(board, night)):
        return Finding(night, body, roles[body[0]])
    return None


def nights_to_tell(board: Board, seat: int, role: Role) -> list[int]:
    """The past nights on which the seat would have found something, had it held the role."""
    if role in EVIL:
        return []
    return [
        night
        for night in range(board.day)
        if wakes(role, night)
        # The Warden acts before the demon, and the rest after it.
        and seat in _alive_after(board, 2 * night + (role is not Role.WARDEN))
        and (role is not Role.CORONER or executed_before(board, night))
    ]


def possible_findings(board: Board, seat: int, role: Role, night: int) -> list[Finding]:
    """All that the role could have found that night, going by what is public."""
    awake = _alive_after(board, 2 * night)
    others = [each for each in awake if each != seat]
    match role:
        case Role.ARCHIVIST | Role.AUDITOR:
            pairs = combinations(others, 2)
            return [Finding(night, pair, shown) for pair in pairs for shown in SHOWN[role]]
        case Role.QUARTERMASTER:
            return [Finding(night, number=pairs) for pairs in range(COUNTS[board.seats][2] + 1)]
        case Role.LISTENER:
            beside = neighbours(board, seat, night)
            return [Finding(night, beside, number=count) for count in range(3)]
        case Role.ANALYST:
            pairs = combinations(awake, 2)
            return [Finding(night, pair, number=yes) for pair in pairs for yes in (0, 1)]
        case Role.CORONER:
            return [Finding(night, executed_before(board, night), shown) for shown in Role]
        case Role.WARDEN | Role.ORDERLY:
            return [Finding(night, (other,)) for other in others]
    return []
