"""What each seat has said that it is, and whether its story has held."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from bunker_tui.games.night_watch.moves import PACTS, Finding, SeatMove
from bunker_tui.games.night_watch.roles import CLAIMS, EVIL, INFORMED, MoveType, Role

MOST_HEDGED = 3


class Claim(NamedTuple):
    role: Role
    findings: tuple[Finding, ...] = ()


class Stories(NamedTuple):
    """Tables are keyed by seat."""

    claims: Mapping[int, Claim]
    hedges: Mapping[int, tuple[Role, ...]]
    """The roles named by each seat that has not yet settled on one."""
    changed: frozenset[int]
    confessed: frozenset[int]

    def rivals(self, seat: int) -> list[int]:
        """The others who claim the same role as the seat."""
        own = self.claims.get(seat)
        same = [other for other, claim in self.claims.items() if own and claim.role is own.role]
        return [other for other in same if other != seat]

    def silent(self, seat: int) -> bool:
        return seat not in self.claims and seat not in self.hedges


def tells_a_story(move: SeatMove) -> bool:
    return move.verb in _STORY_VERBS or _plots(move)


def is_confession(move: SeatMove) -> bool:
    return move.verb is MoveType.CONFESS or move.role in EVIL or _plots(move)


def _plots(move: SeatMove) -> bool:
    return move.plan is not None and move.plan not in PACTS and move.verb is MoveType.PROPOSE


_STORY_VERBS = frozenset({*CLAIMS, MoveType.SHOOT})


def stories_in(remarks: Iterable[SeatMove]) -> Stories:
    return _stories(tuple([move for move in remarks if move.verb in _STORY_VERBS or move.plan]))


@lru_cache(maxsize=32)
def _stories(remarks: tuple[SeatMove, ...]) -> Stories:
    claims: dict[int, Claim] = {}
    hedges: dict[int, tuple[Role, ...]] = {}
    changed: set[int] = set()
    for move in remarks:
        seat, old = move.by, claims.get(move.by)
        before = (old.role,) if old else hedges.get(seat, ())
        if role := move.claimed_role:
            kept = old.findings if old and old.role is role else ()
            # A later word on a night replaces an earlier one.
            nights = {finding.night: finding for finding in (*kept, *move.findings)}
            claims[seat] = Claim(role, tuple(nights[night] for night in sorted(nights)))
            hedges.pop(seat, None)
            if (before and role not in before) or not {*kept} <= {*nights.values()}:
                changed.add(seat)
        elif move.verb is MoveType.HEDGE:
            common = tuple(role for role in move.roles if role in before)
            if before and not common:
                changed.add(seat)
                claims.pop(seat, None)
            if seat not in claims:
                hedges[seat] = common if common[1:] else move.roles
    confessed = frozenset(move.by for move in remarks if is_confession(move))
    return Stories(claims, hedges, frozenset(changed), confessed)


def implicated(claim: Claim, claims: Mapping[int, Claim]) -> tuple[set[int], set[int]]:
    """The seats that a claim's findings point at, and those that they clear."""
    pointed: set[int] = set()
    cleared: set[int] = set()
    for finding in claim.findings if claim.role in INFORMED else ():
        claimed = {seat: claims[seat].role for seat in finding.seats if seat in claims}
        holders = [seat for seat, role in claimed.items() if role is finding.role]
        refuted = finding.role and not holders and len(claimed) == len(finding.seats)
        if finding.number or finding.role in EVIL or refuted:
            pointed.update(finding.seats)
        else:
            cleared.update(holders if finding.role else finding.seats)
    # A count of two leaves no doubt about either seat, whatever another night said.
    both_evil = [finding.seats for finding in claim.findings if finding.number == 2]
    return pointed, cleared.difference(*both_evil)
