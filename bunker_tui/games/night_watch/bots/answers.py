"""What a bot says when a remark is addressed to it, or is about it."""

from collections.abc import Iterator

from bunker_tui.games.night_watch.bots.bluff import (
    has_news,
    hedge,
    holds_back,
    professed_role,
    story,
)
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.deals import pact_answer
from bunker_tui.games.night_watch.moves import Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.roles import EVIL, OPINIONS, REPLIES, MoveType, Role

_JUDGEMENTS = (*OPINIONS, *REPLIES, MoveType.NOMINATE, MoveType.PROPOSE)


def answer(bot: BotContext, remark: SeatMove) -> SeatMove | None:
    if remark.verb is MoveType.ASK:
        return reply(bot, remark)
    if remark.verb is MoveType.PROPOSE:
        return pact_answer(bot, remark)
    if remark.verb in OPINIONS and bot.me in remark.seats:
        return _to_opinion(bot, remark)
    return _to_claim(bot, remark) if remark.claimed_role else None


def rivals(bot: BotContext) -> list[int]:
    """Those who publicly claim the role that it goes by."""
    role = bot.public_role if bot.evil else bot.view.secret.role
    return [s for s, claim in bot.board.claims.items() if claim.role is role and s != bot.me]


def _to_rival(bot: BotContext, rival: int) -> SeatMove | None:
    if not bot.claim:
        return story(bot)
    if bot.has_said(MoveType.ACCUSE, rival) or bot.ally(rival):
        return None
    return bot.move(MoveType.ACCUSE, rival, reason=Reason(Why.RIVAL, bot.me))


def _to_claim(bot: BotContext, claim: SeatMove) -> SeatMove | None:
    if claim.by in rivals(bot):
        return _to_rival(bot, claim.by)
    finding = claim.findings[-1] if claim.findings else None
    if not finding or bot.me not in finding.seats:
        return None
    if not bot.claim and finding.role is professed_role(bot):
        return story(bot)  # It bears the finding out.
    pointed = finding.number or finding.role in EVIL
    stung = bot.chance("stung", claim.by).happens(bot.resident.boldness // 2)
    return defence(bot, claim) if pointed and stung and not bot.has_said(MoveType.DEFEND) else None


def _to_opinion(bot: BotContext, opinion: SeatMove) -> SeatMove | None:
    if opinion.verb is MoveType.TRUST:
        return None if opinion.reason else _thanks(bot, opinion.by)
    if opinion.verb is MoveType.ONE_OF:
        other = max((s for s in opinion.seats if s != bot.me), key=bot.face.evil.__getitem__)
        if bot.has_said(MoveType.ACCUSE, other):
            return None
        if bot.doubts(other):
            return bot.move(MoveType.ACCUSE, other, reason=Reason(Why.PAIRED))
    if bot.board.stories.silent(bot.me) or not (bot.claim or holds_back(bot)):
        return hedge(bot) if holds_back(bot) else story(bot)
    if opinion.by in rivals(bot):
        return _to_rival(bot, opinion.by)
    rebuttal = defence(bot, opinion)
    return rebuttal if rebuttal.reason or not bot.has_said(MoveType.DEFEND) else None


def _thanks(bot: BotContext, friend: int) -> SeatMove | None:
    """A good word is returned, unless there are grounds to think it flattery."""
    thanks = opinion_of(bot, friend)
    return None if bot.has_said(thanks.verb, friend) else thanks


def reply(bot: BotContext, question: SeatMove) -> SeatMove:
    match question.topic:
        case Topic.ROLE:
            pressed = bot.has_said(MoveType.WITHHOLD) or bot.board.trial
            if pressed or not holds_back(bot):
                return story(bot)
            return hedge(bot) if bot.board.stories.silent(bot.me) else bot.move(MoveType.WITHHOLD)
        case Topic.OPTIONS:
            return hedge(bot) if holds_back(bot) else story(bot)
        case Topic.OPINION:
            return opinion_of(bot, question.seats[-1])
        case Topic.DEFENCE:
            return story(bot) if has_news(bot) else defence(bot)
        case Topic.WHY if seat := _last_judged(bot):
            return opinion_of(bot, seat)
    # Someone it has a case against, even as a minion, before a mere hunch.
    return bot.against(MoveType.ACCUSE, max(bot.suspects, key=bot.face.stands_out))


def _last_judged(bot: BotContext) -> int | None:
    board = bot.board
    judged = [(ballot.after, ballot.nominee) for ballot in board.ballots]
    judged += [
        (at, move.seats[0])
        for at, move in enumerate(board.remarks)
        if move.by == bot.me and move.seats and move.verb in _JUDGEMENTS
    ]
    return max((each for each in judged if each[1] != bot.me), default=(0, None))[1]


def opinion_of(bot: BotContext, seat: int) -> SeatMove:
    if seat == bot.me:
        return defence(bot)
    worst = seat == bot.suspects[0] and not bot.ally(seat)
    if bot.doubts(seat) or worst:
        return bot.against(MoveType.ACCUSE, seat)
    return bot.move(MoveType.TRUST, seat, reason=bot.in_favour(seat))


def defence(bot: BotContext, charge: SeatMove | None = None) -> SeatMove:
    """The best answer that it has not yet given today."""
    used = [move.reason for move in bot.said if move.verb is MoveType.DEFEND]
    fresh = (reason for reason in _defences(bot, charge) if reason not in used)
    return bot.move(MoveType.DEFEND, reason=next(fresh, None))


def _defences(bot: BotContext, charge: SeatMove | None) -> Iterator[Reason]:
    if charge and charge.reason and charge.reason.false:
        yield Reason(Why.UNFOUNDED, charge.by)
    for seat, claim in bot.board.claims.items():
        for finding in claim.findings if seat != bot.me else ():
            backs = finding.role is bot.public_role if finding.role else not finding.number
            telling = claim.role in (Role.ARCHIVIST, Role.LISTENER, Role.ANALYST)
            if bot.me in finding.seats and backs and telling and bot.face.evil[seat] < 0.6:
                yield Reason(Why.CLEARED, seat)
    yield from (Reason(Why.RIVAL, seat) for seat in rivals(bot))
    if charge and charge.findings:
        yield Reason(Why.POINTED, charge.by)
    elif charge and charge.reason and charge.why is Why.POINTED and charge.reason.witness:
        yield charge.reason
    elif charge and (not charge.reason or charge.reason.why in (Why.HUNCH, Why.ELIMINATION)):
        yield Reason(Why.THIN)
    yield Reason(Why.WORSE, bot.suspects[0])
    if bot.claim and bot.me not in bot.board.stories.changed:
        yield Reason(Why.FITS)
