"""When a bot shoots, nominates and votes."""

from bunker_tui.games.night_watch.board import PhaseStep, Reason, SeatMove, Why
from bunker_tui.games.night_watch.bots.bluff import story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.roles import MoveType, Role

_LAST_DAY = 3
_ONE_TOO_MANY = 4
"""With four alive a wrong execution loses the game, while waiting leaves three and better odds."""
_SURE = 0.6
_MOST_TRIALS = 3


def shot(bot: BotContext) -> SeatMove | None:
    """A false Marshal shoots just as a true one would."""
    board = bot.board
    if bot.me not in board.living or board.has_shot(bot.me) or board.round is PhaseStep.TALK:
        return None
    if (bot.public_role if bot.evil else bot.view.secret.role) is not Role.MARSHAL:
        return None
    target = bot.suspects[0]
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
    named = [ballot.nominee for ballot in board.todays_ballots]
    open_to = [seat for seat in bot.suspects if seat not in named]
    others_with_a_vote = board.seats - len(board.ghost_votes_spent) - 1
    if not open_to or others_with_a_vote < board.most_hands:
        return None
    seat, condemned = open_to[0], board.condemned()
    if living == _ONE_TOO_MANY and bot.face.demon[seat] < _SURE:
        return None
    if condemned is None:
        wanted = bot.standing(seat) > (0.0 if living <= _LAST_DAY else 0.6 + 0.15 * trials)
    elif condemned == bot.me or bot.ally(condemned):
        wanted = living <= _LAST_DAY or (trials < 2 and bot.chance("rescue").happens(50))
    else:
        wanted = not bot.evil and bot.suspicion(seat) > 1.6 * bot.suspicion(condemned)
    return bot.against(MoveType.NOMINATE, seat) if wanted else None


def vote(bot: BotContext, nominee: int) -> SeatMove:
    board = bot.board
    living = len(board.living)
    if nominee == bot.me:
        return bot.move(MoveType.ABSTAIN)
    sure = living == _ONE_TOO_MANY and bot.face.demon[nominee] >= _SURE
    if bot.me not in board.living and living > _LAST_DAY and not sure:
        return bot.move(MoveType.ABSTAIN, reason=Reason(Why.SAVING))
    if _wants_dead(bot, nominee):
        if living == _ONE_TOO_MANY and not sure and not (bot.evil and bot.me in board.living):
            return bot.move(MoveType.ABSTAIN, reason=Reason(Why.FOUR))
        return bot.against(MoveType.VOTE, nominee)
    reason, worst = bot.in_favour(nominee), bot.suspects[0]
    if reason.why is Why.THIN and worst != nominee:
        reason = Reason(Why.WORSE, worst)
    return bot.move(MoveType.ABSTAIN, reason=reason)


def _wants_dead(bot: BotContext, nominee: int) -> bool:
    board, standing = bot.board, bot.standing(nominee)
    condemned, last_day = board.condemned(), len(board.living) <= _LAST_DAY
    if board.trial and board.trial.by == bot.me:
        return True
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
