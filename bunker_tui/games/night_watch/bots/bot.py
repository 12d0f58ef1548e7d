"""A bot's next action, from its view and the seed alone."""

from dataclasses import replace

from bunker_tui.engine.action import BOT, BY, Action
from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.bots.answers import answer, defence
from bunker_tui.games.night_watch.bots.bluff import has_news, story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.nights import night_move
from bunker_tui.games.night_watch.bots.reactions import reaction
from bunker_tui.games.night_watch.bots.talk import before_the_vote, remark
from bunker_tui.games.night_watch.bots.voting import nomination, shot, vote
from bunker_tui.games.night_watch.bots.whispers import whisper_answer
from bunker_tui.games.night_watch.legal_moves import OFFERED, legal_moves_with
from bunker_tui.games.night_watch.moves import SeatMove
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
    board, listen = bot.board, bot.move(MoveType.LISTEN)
    if board.step is PhaseStep.REGISTER:
        return bot.move(MoveType.REGISTER)
    if board.step is PhaseStep.NIGHT:
        return night_move(bot)
    if cue := board.cue_for(bot.me):
        if cue.verb is MoveType.WHISPER:
            return whisper_answer(bot, cue.by) or listen
        return answer(bot, cue) or reaction(bot, cue) or listen
    if not (trial := board.trial):
        return remark(bot) or shot(bot) or nomination(bot) or bot.move(MoveType.PASS)
    if trial.askers:
        return before_the_vote(bot, trial) or listen
    if trial.voters:
        return vote(bot, trial.nominee)
    if has_news(bot) and board.may_speak(bot.me):
        return story(bot)
    return defence(bot, next(m for m in reversed(board.remarks) if m.verb is MoveType.NOMINATE))
