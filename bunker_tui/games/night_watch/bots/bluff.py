"""What a bot says that it is: the truth if it is good, and otherwise the lie that serves best."""

from bunker_tui.games.night_watch.board import Claim, Finding, SeatMove
from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.testimony import INFORMED
from bunker_tui.games.night_watch.lies import nights_owed, plausible_lies, untold
from bunker_tui.games.night_watch.roles import TOWNSFOLK, MoveType, Role, claimable

_COVERS_WEIGHED = 3
_TALES_WEIGHED = 4


def _covers(bot: BotContext) -> list[Role]:
    """A few roles that an evil bot could take without meeting a rival, as far as it knows."""
    secret = bot.view.secret
    claims = bot.board.claims.values()
    taken = {claim.role for claim in claims} | {f.role for c in claims for f in c.findings}
    free = [
        role for role in secret.bluffs if role not in taken and role in claimable(bot.board.seats)
    ]
    free = free or [role for role in TOWNSFOLK if role not in taken] or list(TOWNSFOLK)
    return bot.chance("cover").shuffled(free)[:_COVERS_WEIGHED]


def has_news(bot: BotContext) -> bool:
    if not bot.claim:
        return True
    return bool(nights_owed(bot.view, bot.claim.role) if bot.evil else untold(bot.view))


def story(bot: BotContext) -> SeatMove:
    """Its claim, with whatever it has not yet told. A liar never changes its story."""
    move = bot.move(MoveType.CLAIM)
    if not bot.evil:
        return move._replace(role=bot.view.secret.role, findings=untold(bot.view))
    if bot.claim:
        return move._replace(role=bot.claim.role, findings=_invented(bot, bot.claim.role))
    stories = [Claim(role, _invented(bot, role)) for role in _covers(bot)]
    best = min(stories, key=lambda claim: _exposure(bot, claim))
    return move._replace(role=best.role, findings=best.findings)


def _invented(bot: BotContext, role: Role) -> tuple[Finding, ...]:
    told = bot.claim.findings if bot.claim else ()
    new: list[Finding] = []
    for night in nights_owed(bot.view, role):
        options = bot.chance("tale", night).shuffled(plausible_lies(bot.view, role, night))[
            :_TALES_WEIGHED
        ]
        if role in INFORMED and len(options) > 1:
            options.sort(key=lambda tale: _exposure(bot, Claim(role, (*told, *new, tale))))
        new.append(options[0])
    return tuple(new)


def _exposure(bot: BotContext, claim: Claim) -> float:
    """How closely the table would suspect the real demon, and this liar, after hearing it."""
    table = as_onlooker(bot.board, bot.me, claim)
    exposure = 0.4 * table.evil[bot.me]
    for seat in bot.board.living:
        exposure += bot.truth.demon[seat] * table.threat(seat)
    return round(exposure, 9)
