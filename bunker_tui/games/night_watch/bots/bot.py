"""A bot's next action, from its view and the seed alone."""

from dataclasses import replace

from bunker_tui.engine.action import BOT, BY, Action
from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.board import PhaseStep, SeatMove
from bunker_tui.games.night_watch.bots import talk, voting
from bunker_tui.games.night_watch.bots.bluff import has_news, story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.nights import night_move
from bunker_tui.games.night_watch.legality import OFFERED, legal_moves_with
from bunker_tui.games.night_watch.roles import GOOD, MoveType
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.view import SeatView


def choose(world: WorldSchema, view: SeatView, seed: int) -> Action:
    if view.random_good and view.secret.role in GOOD:
        action = to_action(_at_random(view, seed))
    else:
        action = to_action(reasoned(BotContext(view, seed, world.resident[view.me - 1])))
    return replace(action, args={**action.args, BY: BOT}) if view.of_model else action


def _at_random(view: SeatView, seed: int) -> SeatMove:
    """A verb, and then a move with it, so that verbs with many targets don't crowd out the rest."""
    chance = Chance(seed, "random", view.me, view.turn)
    by_verb = (legal_moves_with(view, verb) for verb in chance.shuffled(OFFERED))
    return chance.pick(next(filter(None, by_verb)))


def reasoned(bot: BotContext) -> SeatMove:
    board = bot.board
    if board.step is PhaseStep.REGISTER:
        return bot.move(MoveType.REGISTER)
    if board.step is PhaseStep.NIGHT:
        return night_move(bot)
    if board.trial and board.trial.voters:
        return voting.vote(bot, board.trial.nominee)
    if board.trial:
        if has_news(bot) and board.may_speak(bot.me):
            return story(bot)
        charge = next(move for move in reversed(board.remarks) if move.verb is MoveType.NOMINATE)
        return talk.defence(bot, charge)
    if cue := board.cue_for(bot.me):
        return talk.answer(bot, cue)
    return talk.remark(bot) or voting.shot(bot) or voting.nomination(bot) or bot.move(MoveType.PASS)
