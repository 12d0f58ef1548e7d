"""The pacts that a bot offers and accepts, and the plans that it makes with its own side."""

from bunker_tui.games.night_watch.actions import reply_to
from bunker_tui.games.night_watch.bots.bluff import professed_role
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.nights import likely_victim, poison_target
from bunker_tui.games.night_watch.bots.voting import reason_to_spare, reason_to_wait
from bunker_tui.games.night_watch.moves import Plan, Reason, SeatMove, Why
from bunker_tui.games.night_watch.pacts import open_proposal, stands
from bunker_tui.games.night_watch.roles import REPLIES, MoveType, Role, claimable

_WORTH_A_VOTE = 0.65
"""How suspect someone must be, beside its first choice, for it to promise them its vote."""


def confidant(bot: BotContext) -> int:
    """The seat that it would seem to trust most."""
    others = [seat for seat in bot.others if seat not in bot.view.secret.team] or bot.others
    return bot.ranked(others, lambda seat: -round(bot.face.evil[seat], 1))[0]


def proposal(bot: BotContext, plan: Plan, to: int, *seats: int) -> SeatMove:
    return bot.move(MoveType.PROPOSE, *seats)._replace(plan=plan, to=(to,))


def pact_offer(bot: BotContext) -> SeatMove | None:
    """A pact against its first suspect, unless one has been proposed today."""
    board, suspect, friend = bot.board, bot.suspects[0], confidant(bot)
    if not bot.doubts(suspect) or friend == suspect or reason_to_wait(bot, suspect):
        return None
    if bot.me not in board.living or any(move.plan for move in (*board.today, *bot.said)):
        return None
    if board.day == 1 and bot.face.case_against(suspect).why is Why.ELIMINATION:
        return None
    offer = proposal(bot, Plan.EXECUTE, friend, suspect)
    return offer if stands(board, offer) and bot.is_new(offer) else None


def pact_answer(bot: BotContext, offer: SeatMove) -> SeatMove | None:
    if open_proposal(bot.known, bot.me, offer.by) != offer:
        return None
    agree, disagree = (reply_to(offer, bot.move(verb)) for verb in REPLIES)
    seat, executing = offer.seats[0], bot.pledged(Plan.EXECUTE)
    if seat == bot.me:
        return agree if offer.plan is Plan.SPARE else disagree
    if offer.private and offer.by in bot.view.secret.team:
        return disagree if offer.plan is Plan.EXECUTE and bot.truth.demon[seat] > 0.5 else agree
    if offer.plan is Plan.SPARE:
        if seat in executing:
            return disagree._replace(reason=Reason(Why.PLEDGED))
        case = bot.against(MoveType.ACCUSE, seat).reason
        return disagree._replace(reason=case) if bot.doubts(seat) else agree
    if {*executing} - {seat} or seat in bot.pledged(Plan.SPARE):
        return disagree._replace(reason=Reason(Why.PLEDGED))
    # A liar promises whatever its cover would, and may go back on it.
    wants = bot.standing(seat) > _WORTH_A_VOTE
    if wants and (objection := reason_to_wait(bot, seat)):
        return disagree._replace(reason=objection)
    return agree if wants else disagree._replace(reason=reason_to_spare(bot, seat))


def plan_offer(bot: BotContext, asker: int | None = None) -> SeatMove | None:
    """Something for an evil bot to settle with its own side, if it knows them."""
    secret = bot.view.secret
    allies = [seat for seat in secret.team if seat in bot.others and asker in (None, seat)]
    if not allies or bot.me not in bot.board.living:
        return None
    if secret.role is not Role.MIMIC:
        demon = max(allies, key=bot.truth.demon.__getitem__)
        victim = likely_victim(bot)
        return proposal(bot, Plan.KILL, demon, victim) if victim not in secret.team else None
    ally = max(bot.chance("ally").shuffled(allies), key=bot.known.stories.silent)
    taken = [professed_role(bot), *(claim.role for claim in bot.known.claims.values())]
    spare = [r for r in secret.bluffs if r not in taken and r in claimable(bot.board.seats)]
    handed = any(move.plan is Plan.BLUFF and ally in move.to for move in bot.known.remarks)
    if spare and not handed and bot.known.stories.silent(ally):
        return proposal(bot, Plan.BLUFF, ally)._replace(roles=(spare[-1],))
    if any(move.why is Why.UNABLE and move.by == ally for move in bot.known.remarks):
        return None
    return proposal(bot, Plan.POISON, ally, poison_target(bot))


def plan_answer(bot: BotContext, plan: SeatMove) -> SeatMove | None:
    """For a plan from someone known to be on its own side."""
    if open_proposal(bot.known, bot.me, plan.by) != plan:
        return None
    agree, disagree = (reply_to(plan, bot.move(verb)) for verb in REPLIES)
    claims, role = bot.known.claims, bot.view.secret.role
    if plan.plan is Plan.BLUFF:
        wanted = plan.roles[0]
        if not bot.known.stories.silent(bot.me):
            return disagree._replace(reason=Reason(Why.PLEDGED))
        free = all(claim.role is not wanted for claim in claims.values())
        return agree if free and wanted in claimable(bot.board.seats) else disagree
    seat = plan.seats[0]
    if plan.plan is Plan.POISON and role is Role.UNDERSTUDY:
        return disagree._replace(reason=Reason(Why.UNABLE))
    tough = plan.plan is Plan.KILL and seat in claims and claims[seat].role is Role.VETERAN
    passes_on = plan.plan is Plan.KILL and bot.truth.demon[seat] > 0.5
    if tough or (seat in bot.view.secret.team and not passes_on):
        return disagree
    return agree
