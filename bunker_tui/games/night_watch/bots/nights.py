"""A bot's choice at night."""

from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.moves import Plan, SeatMove
from bunker_tui.games.night_watch.roles import MoveType, Role, night_verb

_DANGER = {
    Role.ANALYST: 0.5,
    Role.LISTENER: 0.45,
    Role.CORONER: 0.3,
    Role.WARDEN: 0.35,
    Role.MARSHAL: 0.3,
    None: 0.25,
}
"""What a claimed role could still do to the evil. None is a seat that has claimed nothing."""


_CORNERED = 0.25
"""How much more suspected than its minions the demon must be, to pass itself on."""


def night_move(bot: BotContext) -> SeatMove:
    verb = night_verb(bot.view.secret.role, bot.board.day)
    match verb:
        case MoveType.KILL:
            return bot.move(verb, _planned(bot, Plan.KILL) or _victim(bot))
        case MoveType.POISON:
            return bot.move(verb, _planned(bot, Plan.POISON) or poison_target(bot))
        case MoveType.PROTECT:
            scores = {s: _danger(bot, s) - bot.truth.evil[s] for s in bot.others}
        case MoveType.SERVE:
            scores = {seat: -bot.truth.evil[seat] for seat in bot.others}
        case MoveType.INSPECT:
            return bot.move(verb, *sorted(_to_inspect(bot)))
        case _:
            return bot.move(verb)
    return bot.move(verb, _roughly_best(bot, scores))


def _planned(bot: BotContext, plan: Plan) -> int | None:
    """Whom it last agreed on with its own side that day, if they are still alive."""
    agreed = bot.pledged(plan, bot.board.phase - 1)
    return next((seat for seat in reversed(agreed) if seat in bot.board.living), None)


def poison_target(bot: BotContext) -> int:
    """Someone who learns things, and is not about to be killed anyway."""
    doomed = bot.pledged(Plan.KILL) + bot.pledged(Plan.KILL, bot.board.phase - 1)
    if bot.view.secret.team and bot.board.day and not doomed:
        doomed = [likely_victim(bot)]
    scores = {s: _danger(bot, s) - 2 * bot.truth.evil[s] - (s in doomed) for s in bot.others}
    return _roughly_best(bot, scores)


def _danger(bot: BotContext, seat: int) -> float:
    claim = bot.evidence.claims.get(seat)
    if claim and claim.role is Role.MARSHAL and bot.board.has_shot(seat):
        return 0.0
    return _DANGER.get(claim.role if claim else None, 0.0)


def _roughly_best(bot: BotContext, scores: dict[int, float]) -> int:
    """With some chance mixed in, so that the other side can't simply predict it."""
    chance = bot.chance("night")
    blurred = {seat: score + 0.35 * chance.fraction() for seat, score in scores.items()}
    return bot.ranked(blurred, blurred.__getitem__)[0]


def _victim(bot: BotContext) -> int:
    table = as_onlooker(bot.board, bot.me, None)
    heirs = [seat for seat in bot.others if bot.truth.evil[seat] > 0.95]
    if heirs and table.demon[bot.me] > _CORNERED + max(table.demon[seat] for seat in heirs):
        return bot.me
    return likely_victim(bot)


def likely_victim(bot: BotContext) -> int:
    """The good player whom the evil would most gain by killing."""
    survived = [seat for victim in bot.view.secret.victims[-1:] for seat in victim.seats]
    veterans = [seat for seat, claim in bot.evidence.claims.items() if claim.role is Role.VETERAN]
    table = as_onlooker(bot.board, bot.me, None)
    # The trusted must go, and the suspected be left alive to take the blame.
    scores = {
        seat: _danger(bot, seat)
        - 2 * table.threat(seat)
        - 3 * bot.truth.evil[seat]
        - 2 * (seat in veterans)
        - (seat in survived and bot.view.secret.role is Role.MIMIC)
        for seat in bot.others
    }
    return _roughly_best(bot, scores)


def _to_inspect(bot: BotContext) -> tuple[int, int]:
    """The likeliest demon, with whoever brings the odds of a yes nearest to even."""
    odds = bot.truth.demon
    first, *rest = bot.ranked(bot.others, odds.__getitem__)
    return first, min(rest, key=lambda seat: round(abs(odds[first] + odds[seat] - 0.45), 9))
