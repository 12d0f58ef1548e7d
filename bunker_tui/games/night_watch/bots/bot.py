"""A bot's next action, from its view and the seed alone."""

from dataclasses import replace

from bunker_tui.engine.action import BOT, BY, Action
from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.board import Move, Step
from bunker_tui.games.night_watch.bots import talk, verdicts
from bunker_tui.games.night_watch.bots.bluff import has_news, story
from bunker_tui.games.night_watch.bots.mind import Mind
from bunker_tui.games.night_watch.bots.nights import night_move
from bunker_tui.games.night_watch.legality import OFFERED, legal_moves_with
from bunker_tui.games.night_watch.roles import GOOD, Verb
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.view import SeatView


def choose(script: WorldSchema, view: SeatView, seed: int) -> Action:
    if view.random_good and view.secret.role in GOOD:
        action = to_action(_at_random(view, seed))
    else:
        action = to_action(reasoned(Mind(view, seed, script.resident[view.me - 1])))
    return replace(action, args={**action.args, BY: BOT}) if view.of_model else action


def _at_random(view: SeatView, seed: int) -> Move:
    """A verb, and then a move with it, so that verbs with many targets don't crowd out the rest."""
    chance = Chance(seed, "random", view.me, view.turn)
    by_verb = (legal_moves_with(view, verb) for verb in chance.shuffled(OFFERED))
    return chance.pick(next(filter(None, by_verb)))


def reasoned(mind: Mind) -> Move:
    board = mind.board
    if board.step is Step.REGISTER:
        return mind.move(Verb.REGISTER)
    if board.step is Step.NIGHT:
        return night_move(mind)
    if board.trial and board.trial.voters:
        return verdicts.vote(mind, board.trial.nominee)
    if board.trial:
        if has_news(mind) and board.may_speak(mind.me):
            return story(mind)
        charge = next(move for move in reversed(board.remarks) if move.verb is Verb.NOMINATE)
        return talk.defence(mind, charge)
    if cue := board.cue_for(mind.me):
        return talk.answer(mind, cue)
    return (
        talk.remark(mind)
        or verdicts.shot(mind)
        or verdicts.nomination(mind)
        or mind.move(Verb.PASS)
    )
