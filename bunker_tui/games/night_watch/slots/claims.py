"""The claim that a statement makes: its role or roles, and the findings that it reports."""

from bunker_tui.engine.vocabulary import Statement
from bunker_tui.games.night_watch.findings import nights_to_tell, possible_findings
from bunker_tui.games.night_watch.legal_moves import legal_moves_with
from bunker_tui.games.night_watch.lies import MOST_LIES, nights_owed, plausible_lies, untold
from bunker_tui.games.night_watch.moves import Finding, SeatMove
from bunker_tui.games.night_watch.roles import EVIL, MoveType, Role, claimable, in_order
from bunker_tui.games.night_watch.view import SeatView

_NUMBERS = {"report_none": 0, "report_one": 1, "report_both": 2}
_BY_SEATING = (Role.LISTENER, Role.QUARTERMASTER)
"""The roles whose findings are about whoever sits in a place, and not whoever is named."""


def claim_moves(view: SeatView, said: Statement) -> list[SeatMove]:
    """For an intent of the `claim` group."""
    move = SeatMove(view.me, MoveType.CLAIM, view.board.phase)
    named = in_order([*map(Role, (*said.slots.get("role", ()), *said.slots.get("roles", ())))])
    if named[1:]:
        return [move._replace(verb=MoveType.HEDGE, roles=named)]
    if said.intent == "claim_one_of":
        hedges = legal_moves_with(view, MoveType.HEDGE)
        return [each for each in hedges if {*named} <= {*each.roles}]
    role = next(iter(named), None) or _implied_role(view, said)
    if said.intent.startswith("report") and _has_details(said):
        return _reports(view, said, move._replace(role=role))
    if not role:
        return legal_moves_with(view, MoveType.CLAIM)
    move = move._replace(role=role)
    if role is view.secret.role:
        return [move._replace(findings=() if said.intent == "claim_only" else untold(view))]
    lies = [] if said.intent.startswith("claim") else plausible_lies(view, role)
    return [move._replace(findings=(lie,)) for lie in lies] or [move]


def _has_details(said: Statement) -> bool:
    return said.intent in _NUMBERS or any(map(said.one, ("people", "shown", "villain", "count")))


def _reports(view: SeatView, said: Statement, move: SeatMove) -> list[SeatMove]:
    """With no role to go by, as each role that could have found such a thing."""
    roles = [move.role] if move.role else claimable(view.board.seats)
    found = [(role, finding) for role in roles for finding in _findings(view, role, said)]
    if said.one("shown"):  # Only some roles are ever shown a good role.
        found = [(role, finding) for role, finding in found if finding.role] or found
    if any(role is view.secret.role and finding in view.secret.findings for role, finding in found):
        return [move._replace(role=view.secret.role, findings=untold(view))]
    if not found and move.role:  # For the rules to refuse, with their reason.
        return [move._replace(findings=(Finding(view.board.day),))]
    return [move._replace(role=role, findings=(each,)) for role, each in found[: 2 * MOST_LIES]]


def _implied_role(view: SeatView, said: Statement) -> Role | None:
    """The role that a statement speaks for when it names none."""
    claims, true = view.known.claims, view.secret.role
    if said.intent.startswith("claim"):
        contested = claims.get(int(said.one("who") or 0))
        return contested.role if contested else None
    if said.intent == "share" and true not in EVIL:
        return true
    return claims[view.me].role if view.me in claims else None


def _findings(view: SeatView, role: Role, said: Statement) -> list[Finding]:
    """What the statement could be reporting for the role. Empty if nothing fits."""
    nights = nights_to_tell(view.board, view.me, role)
    seats = set() if role in _BY_SEATING else {*map(int, said.slots.get("people", ()))}
    if len(seats) > 2 or role is not Role.ANALYST:
        seats.discard(view.me)
    shown = said.one("shown") or said.one("villain")
    count = said.one("count")
    number = int(count) if count else _NUMBERS.get(said.intent)
    if role not in (*_BY_SEATING, Role.ANALYST):
        number = None
    elif shown and number is None:
        number = 1
    if not nights or not (seats or shown or number is not None):
        return []
    night = (nights_owed(view, role) or nights)[-1]
    return [
        finding
        for finding in possible_findings(view.board, view.me, role, night)
        if seats <= {*finding.seats}
        and (not finding.role or shown in (None, finding.role))
        and number in (None, finding.number)
    ]
