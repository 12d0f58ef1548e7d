"""What a bot says unprompted: when it has the floor, and when a nominee may be questioned."""

from bunker_tui.games.night_watch.board import PhaseStep, Trial
from bunker_tui.games.night_watch.bots.answers import rivals
from bunker_tui.games.night_watch.bots.bluff import has_news, hedge, holds_back, story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.bots.deals import pact_offer
from bunker_tui.games.night_watch.bots.reactions import call_out
from bunker_tui.games.night_watch.bots.whispers import whisper
from bunker_tui.games.night_watch.claims import tells_a_story
from bunker_tui.games.night_watch.grounds import pair_reason
from bunker_tui.games.night_watch.moves import SeatMove, Topic, Why
from bunker_tui.games.night_watch.roles import OPINIONS, MoveType

_LOUDEST_DAY = 3
"""Past this many accusations, a bot keeps its own for the nominations."""
_TORN = 0.6
_HEDGES = 55
_OFFERS_PACT = 45


def remark(bot: BotContext) -> SeatMove | None:
    """The next thing that it has to say."""
    board = bot.board
    if not board.may_speak(bot.me):
        return None
    if has_news(bot) and (rivals(bot) or not holds_back(bot)):
        return story(bot)
    if board.round is not PhaseStep.TALK:
        return None
    if holds_back(bot) and not bot.said and bot.chance("hedges").happens(_HEDGES):
        return hedge(bot)
    if quiet_word := whisper(bot):
        return quiet_word
    spoken = any(m.verb in (*OPINIONS, MoveType.ASK, MoveType.PROPOSE) for m in bot.said)
    if spoken or not bot.chance("speak").happens(bot.resident.boldness):
        return None
    accused = [move.seats[0] for move in board.today if move.verb is MoveType.ACCUSE]
    options = (
        _either(bot, accused),
        _accusation(bot, accused),
        _friendly_word(bot, accused),
        _pact(bot),
        _question(bot),
    )
    return next((move for move in options if move and bot.is_new(move)), None)


def _accusation(bot: BotContext, accused: list[int]) -> SeatMove | None:
    suspect = bot.suspects[0]
    if bot.doubts(suspect) and suspect not in accused and len(accused) < _LOUDEST_DAY:
        return bot.against(MoveType.ACCUSE, suspect)
    return None


def _either(bot: BotContext, accused: list[int]) -> SeatMove | None:
    """Its two chief suspects, if the board ties them together and it can't choose between them."""
    pair = tuple(sorted(bot.suspects[:2]))
    if len(pair) < 2 or accused or min(map(bot.standing, pair)) < _TORN:
        return None
    argued = any(m.verb is MoveType.ONE_OF and m.seats == pair for m in bot.board.remarks)
    return None if argued or not pair_reason(bot.board, pair) else bot.move(MoveType.ONE_OF, *pair)


def _friendly_word(bot: BotContext, accused: list[int]) -> SeatMove | None:
    for seat in accused:
        if seat != bot.me and bot.face.evil[seat] < (0.35 if bot.ally(seat) else 0.15):
            reason = bot.in_favour(seat)
            backers = (MoveType.TRUST, MoveType.DISAGREE)
            backed = any(m.verb in backers and m.seats == (seat,) for m in bot.board.today)
            if reason.why is not Why.THIN and not backed:
                return bot.move(MoveType.TRUST, seat, reason=reason)
    return None


def _pact(bot: BotContext) -> SeatMove | None:
    return pact_offer(bot) if bot.chance("pact").happens(_OFFERS_PACT) else None


def _question(bot: BotContext) -> SeatMove | None:
    """On the first day it asks only for two or three roles. Later it wants the one."""
    board, first = bot.board, bot.board.day == 1
    asked = [seat for move in board.today if move.topic for seat in move.addressed]
    stories, passed_over = board.stories, (*bot.known.claims, *asked)
    untold_to_it = [seat for seat in bot.others if seat not in passed_over]
    quiet = [seat for seat in untold_to_it if stories.silent(seat) or not first]
    if not quiet or asked[1:] or stories.silent(bot.me):
        return None
    ask = bot.move(MoveType.ASK, bot.chance("ask").pick(quiet))
    return ask._replace(topic=Topic.OPTIONS if first else Topic.ROLE)


def before_the_vote(bot: BotContext, trial: Trial) -> SeatMove | None:
    """A word on what the nominee has just said, or the one question that a trial gets."""
    board, nominee = bot.board, trial.nominee
    if bot.me == nominee or board.statements_left(bot.me) <= 0:
        return None
    if nominee in rivals(bot) and not bot.claim:
        return story(bot)
    opened = max(at for at, move in enumerate(board.remarks) if move.verb is MoveType.NOMINATE)
    since = board.remarks[opened:]
    if any(map(tells_a_story, since)) and (slip := call_out(bot, nominee)) and bot.is_new(slip):
        return slip
    if any(move.topic for move in since) or bot.me not in board.living:
        return None
    ask = bot.move(MoveType.ASK, nominee)
    if nominee not in board.claims:
        return ask._replace(topic=Topic.ROLE)
    if any(move.verb is MoveType.DEFEND and move.why is Why.FITS for move in since):
        return None  # That is the last defence that anyone has, so a question would get nothing.
    named = any(m.by == nominee and (m.why is Why.WORSE or m.verb in OPINIONS) for m in board.today)
    topic = (
        Topic.DEFENCE
        if named or not any(m.verb is MoveType.DEFEND for m in since)
        else Topic.SUSPECT
    )
    curious = bot.chance("question", nominee).happens(bot.resident.boldness // 12)
    question = ask._replace(topic=topic)
    return question if curious and bot.is_new(question) else None
