"""What a bot says of a remark that it only overheard: a slip, a clash or an argument."""

from bunker_tui.games.night_watch.actions import reply_to
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.voting import reason_to_spare
from bunker_tui.games.night_watch.claims import tells_a_story
from bunker_tui.games.night_watch.grounds import is_argument, sound_reasons
from bunker_tui.games.night_watch.moves import Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.roles import OPINIONS, REPLIES, MoveType

_SLIPS = (Why.CONFESSED, Why.CHANGED, Why.IMPOSSIBLE)
_OUTCRY = 2
"""How many call out a confession. One is enough for anything else."""
_SURE_OF_ONE = 0.75


def reaction(bot: BotContext, remark: SeatMove) -> SeatMove | None:
    if remark.verb not in OPINIONS:
        return call_out(bot, remark.by) if tells_a_story(remark) else None
    today = bot.board.today
    if bot.me in remark.seats or remark not in today or not _invites_comment(bot, remark):
        return None
    since = today[len(today) - today[::-1].index(remark) :]
    comments = [move.verb for move in since if move.addressed == (remark.by,) and not move.plan]
    comment = verdict(bot, remark)
    # One comment is enough, unless it went against an argument that has won this bot over.
    won_over = comments == [MoveType.DISAGREE] and comment.verb is MoveType.AGREE
    return comment if won_over or not comments else None


def call_out(bot: BotContext, seat: int) -> SeatMove | None:
    """Whatever the seat's story has given away that nobody has yet remarked on."""
    board = bot.board
    for reason in () if bot.ally(seat) else sound_reasons(board, seat, _SLIPS)[:1]:
        said = [m.by for m in board.today if m.seats == (seat,) and m.why is reason.why]
        if bot.me not in said and len(said) < (_OUTCRY if reason.why is Why.CONFESSED else 1):
            return bot.move(MoveType.ACCUSE, seat, reason=reason)
    pair = tuple(sorted([seat, *board.stories.rivals(seat)[:1]]))
    noted = any(move.verb is MoveType.ONE_OF and move.seats == pair for move in board.remarks)
    if pair[1:] and bot.me not in pair and not noted:
        return bot.move(MoveType.ONE_OF, *pair)
    return None


def _invites_comment(bot: BotContext, opinion: SeatMove) -> bool:
    """A bare word does, and so does an argument, unless it is stale or one side of a quarrel."""
    reason = opinion.reason
    if not reason or reason.false:
        return True
    spoken = any(bot.has_said(verb, *opinion.seats) for verb in (*REPLIES, opinion.verb))
    argues = is_argument(opinion) or opinion.verb is MoveType.ONE_OF or reason.why is Why.PLOTTED
    return argues and not spoken and reason[:2] != (Why.RIVAL, opinion.by)


def verdict(bot: BotContext, opinion: SeatMove) -> SeatMove:
    """Whether it is persuaded, now that it has weighed the opinion with everything else."""
    seat = max(opinion.seats, key=bot.face.evil.__getitem__)
    agree, disagree = (reply_to(opinion, bot.move(verb)) for verb in REPLIES)
    if opinion.reason and opinion.reason.false:
        return disagree._replace(reason=Reason(Why.UNFOUNDED, opinion.by))
    if opinion.verb is MoveType.ONE_OF:
        if not opinion.reason and sum(bot.face.evil[s] for s in opinion.seats) < _SURE_OF_ONE:
            return disagree
        return agree._replace(reason=Reason(Why.PAIRED, seat)) if bot.doubts(seat) else agree
    accuses = opinion.verb is MoveType.ACCUSE
    reason = bot.against(MoveType.ACCUSE, seat).reason if bot.doubts(seat) else bot.in_favour(seat)
    if bot.doubts(seat) == accuses:
        adds = reason and reason.why not in (opinion.why, Why.ACCUSED, Why.VOUCHED, Why.THIN)
        return agree._replace(reason=reason if adds and not opinion.reason else None)
    asked = any(m.topic is Topic.WHY and m.seats == (opinion.by,) for m in bot.board.today)
    if accuses and not opinion.reason and reason == Reason(Why.THIN) and not asked:
        ask = bot.move(MoveType.ASK, opinion.by)
        return ask._replace(topic=Topic.WHY)
    return disagree._replace(reason=reason_to_spare(bot, seat) if accuses else reason)
