"""When a bot shoots, nominates and votes."""

from bunker_tui.games.night_watch.board import Move, Reason, Step, Why
from bunker_tui.games.night_watch.bots.bluff import story
from bunker_tui.games.night_watch.bots.mind import Mind
from bunker_tui.games.night_watch.roles import Role, Verb

_LAST_DAY = 3
_ONE_TOO_MANY = 4
"""With four alive a wrong execution loses the game, while waiting leaves three and better odds."""
_SURE = 0.6
_MOST_TRIALS = 3


def shot(mind: Mind) -> Move | None:
    """A false Marshal shoots just as a true one would."""
    board = mind.board
    if mind.me not in board.living or board.has_shot(mind.me) or board.round is Step.TALK:
        return None
    if (mind.public_role if mind.evil else mind.view.secret.role) is not Role.MARSHAL:
        return None
    target = mind.suspects[0]
    if board.day < 2 and mind.face.demon[target] < 0.35 and board.condemned() != mind.me:
        return None
    if not mind.claim and board.may_speak(mind.me):
        return story(mind)
    return mind.against(Verb.SHOOT, target)


def nomination(mind: Mind) -> Move | None:
    board = mind.board
    living, trials = len(board.living), len(board.todays_ballots)
    if board.round is not Step.NOMINATE or mind.me not in board.queue or trials >= _MOST_TRIALS:
        return None
    named = [ballot.nominee for ballot in board.todays_ballots]
    open_to = [seat for seat in mind.suspects if seat not in named]
    others_with_a_vote = board.seats - len(board.ghost_votes_spent) - 1
    if not open_to or others_with_a_vote < board.most_hands:
        return None
    seat, condemned = open_to[0], board.condemned()
    if living == _ONE_TOO_MANY and mind.face.demon[seat] < _SURE:
        return None
    if condemned is None:
        wanted = mind.standing(seat) > (0.0 if living <= _LAST_DAY else 0.6 + 0.15 * trials)
    elif condemned == mind.me or mind.ally(condemned):
        wanted = living <= _LAST_DAY or (trials < 2 and mind.chance("rescue").happens(50))
    else:
        wanted = not mind.evil and mind.suspicion(seat) > 1.6 * mind.suspicion(condemned)
    return mind.against(Verb.NOMINATE, seat) if wanted else None


def vote(mind: Mind, nominee: int) -> Move:
    board = mind.board
    living = len(board.living)
    if nominee == mind.me:
        return mind.move(Verb.ABSTAIN)
    sure = living == _ONE_TOO_MANY and mind.face.demon[nominee] >= _SURE
    if mind.me not in board.living and living > _LAST_DAY and not sure:
        return mind.move(Verb.ABSTAIN, reason=Reason(Why.SAVING))
    if _wants_dead(mind, nominee):
        if living == _ONE_TOO_MANY and not sure and not (mind.evil and mind.me in board.living):
            return mind.move(Verb.ABSTAIN, reason=Reason(Why.FOUR))
        return mind.against(Verb.VOTE, nominee)
    reason, worst = mind.in_favour(nominee), mind.suspects[0]
    if reason.why is Why.THIN and worst != nominee:
        reason = Reason(Why.WORSE, worst)
    return mind.move(Verb.ABSTAIN, reason=reason)


def _wants_dead(mind: Mind, nominee: int) -> bool:
    board, standing = mind.board, mind.standing(nominee)
    condemned, last_day = board.condemned(), len(board.living) <= _LAST_DAY
    if board.trial and board.trial.by == mind.me:
        return True
    if mind.ally(nominee):
        # A doomed minion is worth a vote, to look clean.
        expendable = mind.truth.demon[nominee] < 0.1 and not last_day
        return expendable and standing > 1 and mind.chance("betray", nominee).happens(50)
    if condemned and (condemned == mind.me or mind.ally(condemned)):
        return True
    if mind.evil:
        return not condemned and (last_day or standing > 0.3)
    if condemned:
        return mind.suspicion(nominee) > 1.15 * mind.suspicion(condemned)
    if last_day:
        # Sparing everyone loses, so it settles for the best of those who can still be chosen.
        left = [seat for seat in mind.suspects if not board.was_nominated(seat)]
        return nominee == left[0] or standing > 0.9
    return standing > 1 - mind.resident.boldness / 300
