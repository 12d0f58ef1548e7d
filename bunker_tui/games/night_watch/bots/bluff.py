"""What a bot says that it is: the truth if it is good, and otherwise the lie that serves best."""

from bunker_tui.games.night_watch.board import Claim, Finding, Move
from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.mind import Mind
from bunker_tui.games.night_watch.bots.testimony import INFORMED
from bunker_tui.games.night_watch.roles import TOWNSFOLK, Role, Verb, claimable
from bunker_tui.games.night_watch.tales import nights_owed, tales, untold

_COVERS_WEIGHED = 3
_TALES_WEIGHED = 4


def _covers(mind: Mind) -> list[Role]:
    """A few roles that an evil bot could take without meeting a rival, as far as it knows."""
    secret = mind.view.secret
    claims = mind.board.claims.values()
    taken = {claim.role for claim in claims} | {f.role for c in claims for f in c.findings}
    free = [
        role for role in secret.bluffs if role not in taken and role in claimable(mind.board.seats)
    ]
    free = free or [role for role in TOWNSFOLK if role not in taken] or list(TOWNSFOLK)
    return mind.chance("cover").shuffled(free)[:_COVERS_WEIGHED]


def has_news(mind: Mind) -> bool:
    if not mind.claim:
        return True
    return bool(nights_owed(mind.view, mind.claim.role) if mind.evil else untold(mind.view))


def story(mind: Mind) -> Move:
    """Its claim, with whatever it has not yet told. A liar never changes its story."""
    move = mind.move(Verb.CLAIM)
    if not mind.evil:
        return move._replace(role=mind.view.secret.role, findings=untold(mind.view))
    if mind.claim:
        return move._replace(role=mind.claim.role, findings=_invented(mind, mind.claim.role))
    stories = [Claim(role, _invented(mind, role)) for role in _covers(mind)]
    best = min(stories, key=lambda claim: _exposure(mind, claim))
    return move._replace(role=best.role, findings=best.findings)


def _invented(mind: Mind, role: Role) -> tuple[Finding, ...]:
    told = mind.claim.findings if mind.claim else ()
    new: list[Finding] = []
    for night in nights_owed(mind.view, role):
        options = mind.chance("tale", night).shuffled(tales(mind.view, role, night))[
            :_TALES_WEIGHED
        ]
        if role in INFORMED and len(options) > 1:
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
