"""What a bot says that it is: the truth if it is good, and otherwise the lie that serves best."""

from bunker_tui.games.hidden_roles.board import Claim, Finding, Move
from bunker_tui.games.hidden_roles.bots.belief import as_onlooker
from bunker_tui.games.hidden_roles.bots.mind import Mind
from bunker_tui.games.hidden_roles.bots.testimony import INFORMED
from bunker_tui.games.hidden_roles.roles import TOWNSFOLK, Role, Verb
from bunker_tui.games.hidden_roles.tales import nights_owed, tales, untold


def cover(mind: Mind) -> Role:
    """The role that it has claimed, or would claim. It never changes its story."""
    secret = mind.view.secret
    if mind.claim:
        return mind.claim.role
    if secret.role and not mind.evil:
        return secret.role
    claims = mind.board.claims.values()
    taken = {claim.role for claim in claims} | {f.role for c in claims for f in c.findings}
    free = [role for role in secret.bluffs if role not in taken and _dealt_here(mind, role)]
    free = free or [role for role in TOWNSFOLK if role not in taken] or list(TOWNSFOLK)
    return mind.chance("cover").pick(free)


def _dealt_here(mind: Mind, role: Role) -> bool:
    return role in TOWNSFOLK or mind.board.seats in (6, 8, 9)


def has_news(mind: Mind) -> bool:
    if not mind.claim:
        return True
    return bool(nights_owed(mind.view, mind.claim.role) if mind.evil else untold(mind.view))


def story(mind: Mind) -> Move:
    """Its claim, with whatever it has not yet told."""
    role = cover(mind)
    findings = _invented(mind, role) if mind.evil else untold(mind.view)
    return mind.move(Verb.CLAIM)._replace(role=role, findings=findings)


def _invented(mind: Mind, role: Role) -> tuple[Finding, ...]:
    told = mind.claim.findings if mind.claim else ()
    new: list[Finding] = []
    for night in nights_owed(mind.view, role):
        options = mind.chance("tale", night).shuffled(tales(mind.view, role, night))
        if role in INFORMED:
            options.sort(key=lambda tale: _exposure(mind, Claim(role, (*told, *new, tale))))
        new.append(options[0])
    return tuple(new)


def _exposure(mind: Mind, claim: Claim) -> float:
    """How closely the table would suspect the real demon, and this liar, after hearing it."""
    table = as_onlooker(mind.board, mind.me, claim)
    exposure = 0.4 * table.evil[mind.me]
    for seat in mind.board.living:
        exposure += mind.truth.demon[seat] * table.threat(seat)
    return round(exposure, 9)
