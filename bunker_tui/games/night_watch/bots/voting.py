"""When a bot shoots, nominates and votes."""

from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.bots.bluff import story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.moves import Plan, Reason, SeatMove, Why
from bunker_tui.games.night_watch.roles import MoveType, Role

_LAST_DAY = 3
_ONE_TOO_MANY = 4
"""With four alive a wrong execution loses the game, while waiting leaves three and better odds."""
_SHORT_GAME = 5
"""With no more alive than this on the first day, there is no time to wait for evidence."""
_SURE = 0.6
_MOST_TRIALS = 3


def shot(bot: BotContext) -> SeatMove | None:
    """A false Marshal shoots just as a true one would."""
    board = bot.board
    if bot.me not in board.living or board.has_shot(bot.me) or board.round is PhaseStep.TALK:
        return None
    if (bot.public_role if bot.evil else bot.view.secret.role) is not Role.MARSHAL:
        return None
    # The condemned will be tested at dusk anyway.
    target = next((seat for seat in bot.suspects if seat != board.condemned()), bot.suspects[0])
    if board.day < 2 and bot.face.demon[target] < 0.35 and board.condemned() != bot.me:
        return None
    if not bot.claim and board.may_speak(bot.me):
        return story(bot)
    return bot.against(MoveType.SHOOT, target)


def nomination(bot: BotContext) -> SeatMove | None:
    board = bot.board
    living, trials = len(board.living), len(board.todays_ballots)
    if board.round is not PhaseStep.NOMINATE or bot.me not in board.queue or trials >= _MOST_TRIALS:
        return None
    for seat in bot.pledged(Plan.EXECUTE):
        if seat in bot.others and not board.was_nominated(seat) and not bot.ally(seat):
            return bot.against(MoveType.NOMINATE, seat)
    barred = [*(ballot.nominee for ballot in board.todays_ballots), *bot.pledged(Plan.SPARE)]
    open_to = [seat for seat in bot.suspects if seat not in barred]
    others_with_a_vote = board.seats - len(board.ghost_votes_spent) - 1
    if not open_to or others_with_a_vote < board.most_hands:
        return None
    seat, condemned = open_to[0], board.condemned()
    if living == _ONE_TOO_MANY and bot.face.demon[seat] < _SURE:
        return None
    if board.day == 1 and living > _SHORT_GAME and not _has_a_case(bot, seat):
        return None
    if condemned is None:
        wanted = bot.standing(seat) > (0.0 if living <= _LAST_DAY else 0.6 + 0.15 * trials)
    elif condemned == bot.me or bot.ally(condemned):
        wanted = living <= _LAST_DAY or (trials < 2 and bot.chance("rescue").happens(50))
    else:
        wanted = not bot.evil and bot.suspicion(seat) > 1.6 * bot.suspicion(condemned)
    return bot.against(MoveType.NOMINATE, seat) if wanted else None


def _has_a_case(bot: BotContext, seat: int) -> bool:
    vague = (Why.HUNCH, Why.ELIMINATION, Why.PRIVATE, Why.MISFIT, Why.ACCUSED)
    rescue = bot.board.condemned() is not None
    return rescue or (bot.doubts(seat) and bot.against(MoveType.NOMINATE, seat).why not in vague)


def reason_to_wait(bot: BotContext, seat: int) -> Reason | None:
    """Why it would not vote today even for someone whom it suspects."""
    living = len(bot.board.living)
    sure = living == _ONE_TOO_MANY and bot.face.demon[seat] >= _SURE
    if bot.me not in bot.board.living and living > _LAST_DAY and not sure:
        return Reason(Why.SAVING)
    return Reason(Why.FOUR) if living == _ONE_TOO_MANY and not sure else None


def reason_to_spare(bot: BotContext, seat: int) -> Reason:
    reason, worst = bot.in_favour(seat), bot.suspects[0]
    return Reason(Why.WORSE, worst) if reason.why is Why.THIN and worst != seat else reason


def vote(bot: BotContext, nominee: int) -> SeatMove:
    """It keeps its promises, unless that would cost it its own demon."""
    if nominee == bot.me:
        return bot.move(MoveType.ABSTAIN)
    if nominee in bot.pledged(Plan.SPARE):
        return bot.move(MoveType.ABSTAIN, reason=Reason(Why.PLEDGED))
    if nominee in bot.pledged(Plan.EXECUTE) and not (bot.evil and bot.truth.demon[nominee] > 0.5):
        return bot.move(MoveType.VOTE, nominee, reason=Reason(Why.PLEDGED))
    wait = reason_to_wait(bot, nominee)
    if wait and wait.why is Why.SAVING:
        return bot.move(MoveType.ABSTAIN, reason=wait)
    if not _wants_dead(bot, nominee):
        return bot.move(MoveType.ABSTAIN, reason=reason_to_spare(bot, nominee))
    if wait and not bot.evil:
        return bot.move(MoveType.ABSTAIN, reason=wait)
    return bot.against(MoveType.VOTE, nominee)


def _wants_dead(bot: BotContext, nominee: int) -> bool:
    board, standing = bot.board, bot.standing(nominee)
    condemned, last_day = board.condemned(), len(board.living) <= _LAST_DAY
    if board.trial and board.trial.by == bot.me:
        return True
    pledged = [seat for seat in bot.pledged(Plan.EXECUTE) if seat in bot.others]
    if any(bot.suspicion(seat) > bot.suspicion(nominee) for seat in pledged):
        return False
    if bot.ally(nominee):
        # A doomed minion is worth a vote, to look clean.
        expendable = bot.truth.demon[nominee] < 0.1 and not last_day
        return expendable and standing > 1 and bot.chance("betray", nominee).happens(50)
    if condemned and (condemned == bot.me or bot.ally(condemned)):
        return True
    if bot.evil:
        return not condemned and (last_day or standing > 0.3)
    if condemned:
        return bot.suspicion(nominee) > 1.15 * bot.suspicion(condemned)
    if last_day:
        # Sparing everyone loses, so it settles for the best of those who can still be chosen.
        left = [seat for seat in bot.suspects if not board.was_nominated(seat)]
        return nominee == left[0] or standing > 0.9
    return standing > 1 - bot.resident.boldness / 300
