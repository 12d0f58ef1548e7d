"""What a bot whispers, and how it answers a whisper."""

from bunker_tui.games.night_watch.actions import reply_to
from bunker_tui.games.night_watch.bots.answers import defence, reply
from bunker_tui.games.night_watch.bots.bluff import hedge, holds_back, story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.deals import (
    confidant,
    pact_answer,
    pact_offer,
    plan_answer,
    plan_offer,
    proposal,
)
from bunker_tui.games.night_watch.bots.reactions import verdict
from bunker_tui.games.night_watch.claims import is_confession
from bunker_tui.games.night_watch.moves import PACTS, Plan, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.pacts import open_proposal
from bunker_tui.games.night_watch.roles import CLAIMS, OPINIONS, REPLIES, MoveType, in_order

_PLOTS = 25
_CONFIDES = 50
_DEALS_QUIETLY = 20


def whispered(move: SeatMove, to: int) -> SeatMove:
    return move._replace(to=(to,), private=True)


def whisper(bot: BotContext) -> SeatMove | None:
    """A plan, a confidence or a pact. The good whisper too, so it is no sign of being evil."""
    plan = plan_offer(bot) if bot.evil else None
    if plan and plan.plan is Plan.BLUFF:
        return plan._replace(private=True)
    if any(move.private for move in bot.said):
        return None
    if plan and bot.chance("plot").happens(_PLOTS):
        return plan._replace(private=True) if bot.is_new(plan._replace(private=True)) else None
    if holds_back(bot) and bot.chance("confide").happens(_CONFIDES):
        return whispered(story(bot), confidant(bot))
    if bot.chance("quietly").happens(_DEALS_QUIETLY) and (pact := pact_offer(bot)):
        quiet_pact = whispered(pact, confidant(bot))
        return quiet_pact if bot.is_new(quiet_pact) else None
    return None


def whisper_answer(bot: BotContext, by: int) -> SeatMove | None:
    """For a proposal that the seat has whispered, or else for its latest whisper."""
    exchange = [move for move in bot.known.today if move.private and by in (move.by, *move.to)]
    offer = open_proposal(bot.known, bot.me, by)
    said = offer if offer and offer.private else exchange[-1]
    if said.by != by or said.verb in (*REPLIES, MoveType.WITHHOLD):
        return None
    if said.verb is MoveType.SAY and any(move.by == bot.me for move in exchange[-2:]):
        return None  # It only acknowledges.
    mine = [move for move in exchange if move.by == bot.me]
    if by in bot.view.secret.team:
        answer = _to_ally(bot, said)
    elif any(is_confession(move) for move in exchange if move.by == by):
        # The evil denounce it too: it may be a trap, and silence would give them away.
        charge = bot.move(MoveType.ACCUSE, by, reason=Reason(Why.PLOTTED))
        return charge if bot.is_new(charge) else whispered(_refusal(bot, said), by)
    else:
        answer = _to_stranger(bot, said, confided=any(move.verb in CLAIMS for move in mine))
    return answer and whispered(answer, by)


def _refusal(bot: BotContext, said: SeatMove) -> SeatMove:
    if open_proposal(bot.known, bot.me, said.by) == said or said.verb in OPINIONS:
        return reply_to(said, bot.move(MoveType.DISAGREE))
    return bot.move(MoveType.WITHHOLD)


def _to_ally(bot: BotContext, said: SeatMove) -> SeatMove | None:
    if said.verb is MoveType.PROPOSE:
        return pact_answer(bot, said) if said.plan in PACTS else plan_answer(bot, said)
    if said.topic is Topic.ROLE:
        # Minions are told who the demon is, but nobody is told which minion is which.
        own = bot.move(MoveType.CONFESS)._replace(roles=in_order([bot.view.secret.role]))
        known = bot.view.secret.bluffs or not bot.is_new(whispered(own, said.by))
        return story(bot) if known else own
    if said.topic and (plan := plan_offer(bot, said.by)):
        return plan
    if said.topic:
        return proposal(bot, Plan.EXECUTE, said.by, bot.suspects[0])
    return None if said.verb is MoveType.CONFESS and said.roles else bot.move(MoveType.SAY)


def _to_stranger(bot: BotContext, said: SeatMove, confided: bool) -> SeatMove | None:
    wary = bot.face.stands_out(said.by) and not bot.claim
    if said.verb is MoveType.PROPOSE:
        return pact_answer(bot, said)
    if said.topic is Topic.ROLE:
        return bot.move(MoveType.WITHHOLD) if wary else story(bot)
    if said.topic:
        return reply(bot, said)
    if said.verb in OPINIONS and bot.me not in said.seats:
        answer = verdict(bot, said)
        return answer if answer.verb in REPLIES else _refusal(bot, said)
    if said.verb is MoveType.ACCUSE:
        return defence(bot, said)
    if said.verb in CLAIMS and confided:
        return None
    if said.verb in CLAIMS and not bot.claim and not wary:
        return story(bot) if said.role else hedge(bot, len(said.roles))
    return bot.move(MoveType.SAY)
