"""What a bot says that it is: the truth if it is good, and otherwise the lie that serves best."""

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.lies import nights_owed, plausible_lies, untold
from bunker_tui.games.night_watch.moves import Finding, Plan, SeatMove
from bunker_tui.games.night_watch.pacts import promises
from bunker_tui.games.night_watch.roles import (
    INFORMED,
    TOWNSFOLK,
    MoveType,
    Role,
    claimable,
    in_order,
)

_SHY = (Role.WARDEN, Role.MARSHAL, Role.VETERAN, Role.CORONER, Role.ANALYST, Role.LISTENER)
"""The roles that gain by keeping the demon guessing for a day."""
_SHYNESS = 45
_COVERS_WEIGHED = 3
_LIES_WEIGHED = 4
_LIES_WEIGHED_ALONE = 2
"""In the small circles, where the evil are strangers and would otherwise win too often."""


def _covers(bot: BotContext) -> list[Role]:
    """The roles that an evil bot could take, without going back on its word or meeting a rival."""
    stories, roles = bot.known.stories, claimable(bot.board.seats)
    if own := stories.claims.get(bot.me):
        return [own.role]
    claims = stories.claims.values()
    taken = {claim.role for claim in claims} | {f.role for c in claims for f in c.findings}
    handed = [each.agreement for each in promises(bot.known) if each.agreement.plan is Plan.BLUFF]
    taken |= {move.roles[0] for move in handed if move.by != bot.me}
    hedged = {role for named in stories.hedges.values() for role in named}
    allowed = stories.hedges.get(bot.me, roles)
    allies = [seat for seat in bot.view.secret.team if seat != bot.me]
    # An ally may already have confided any of the roles that it has named.
    theirs = {role for seat in allies for role in stories.hedges.get(seat, ())}
    if {*allowed} - taken - theirs:
        taken |= theirs
    for choices in (
        [move.roles[0] for move in handed if move.by == bot.me],
        bot.view.secret.bluffs,
        [role for role in TOWNSFOLK if role not in hedged],
        TOWNSFOLK,
    ):
        if free := [role for role in choices if role in allowed and role not in taken]:
            break
    order = Chance(bot.seed, "cover", bot.me).shuffled(Role)
    return sorted(free or allowed, key=order.index)[:_COVERS_WEIGHED]


def professed_role(bot: BotContext) -> Role:
    """The role that it has claimed, or would."""
    role = bot.view.secret.role
    return role if role and not bot.evil else _covers(bot)[0]


def holds_back(bot: BotContext) -> bool:
    """Whether it keeps its role to itself for now. A liar does just as its cover would."""
    if bot.claim or bot.board.day > 1 or bot.me not in bot.board.living:
        return False
    openness = bot.resident.openness - _SHYNESS * (professed_role(bot) in _SHY)
    return not bot.chance("open").happens(openness)


def has_news(bot: BotContext) -> bool:
    if not bot.claim:
        return True
    return bool(nights_owed(bot.view, bot.claim.role) if bot.evil else untold(bot.view))


def hedge(bot: BotContext, count: int = 0) -> SeatMove:
    """Its role among one or two others that nobody claims. It keeps to those it has named."""
    if not (roles := bot.known.stories.hedges.get(bot.me)):
        own, chance = professed_role(bot), bot.chance("hedge")
        taken = [own, *(claim.role for claim in bot.known.claims.values())]
        others = sorted(chance.shuffled(TOWNSFOLK), key=taken.__contains__)
        roles = in_order([own, *others[: (count or 2 + chance.below(2)) - 1]])
    return bot.move(MoveType.HEDGE)._replace(roles=roles)


def story(bot: BotContext) -> SeatMove:
    """Its claim, with whatever it has not yet made public. A liar never changes its story."""
    move = bot.move(MoveType.CLAIM)
    if not bot.evil:
        return move._replace(role=bot.view.secret.role, findings=untold(bot.view))
    stories = [Claim(role, _invented(bot, role)) for role in _covers(bot)]
    best = min(stories, key=lambda claim: _exposure(bot, claim)) if stories[1:] else stories[0]
    return move._replace(role=best.role, findings=best.findings)


def _invented(bot: BotContext, role: Role) -> tuple[Finding, ...]:
    told = bot.claim.findings if bot.claim else ()
    confided = bot.known.claims.get(bot.me, Claim(role)).findings
    weighed = _LIES_WEIGHED if bot.view.secret.team else _LIES_WEIGHED_ALONE
    new: list[Finding] = []
    for night in nights_owed(bot.view, role):
        lies = bot.chance("tale", night).shuffled(plausible_lies(bot.view, role, night))
        options = [each for each in confided if each.night == night] or lies[:weighed]
        if role in INFORMED and len(options) > 1:
            options.sort(key=lambda lie: _exposure(bot, Claim(role, (*told, *new, lie))))
        new.append(options[0])
    return tuple(new)


def _exposure(bot: BotContext, claim: Claim) -> float:
    """How closely the table would suspect the real demon, and this liar, after hearing it."""
    table = as_onlooker(bot.board, bot.me, claim)
    exposure = 0.4 * table.evil[bot.me]
    for seat in bot.board.living:
        exposure += bot.truth.demon[seat] * table.threat(seat)
    return round(exposure, 9)
