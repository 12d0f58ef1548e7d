"""What a bot says, when it has the floor and when it is spoken to."""

from collections.abc import Iterator

from bunker_tui.games.night_watch.board import PhaseStep, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.bots.bluff import has_news, story
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.roles import EVIL, MoveType, Role

_SHY = (Role.WARDEN, Role.MARSHAL, Role.VETERAN, Role.CORONER, Role.ANALYST)
"""The roles that gain by keeping the demon guessing for a day."""
_STANCES = (MoveType.ACCUSE, MoveType.TRUST, MoveType.NOMINATE)
_LOUDEST_DAY = 3
"""Past this many accusations, a bot keeps its own for the nominations."""


def answer(bot: BotContext, remark: SeatMove) -> SeatMove:
    if remark.verb is MoveType.ASK:
        return _reply(bot, remark)
    said = bot.board.said_today(bot.me)
    if _rivals(bot) and not bot.claim:
        return story(bot)
    if remark.by in _rivals(bot) and _stance_today(bot, remark.by) is None:
        return bot.against(MoveType.ACCUSE, remark.by)
    finding = remark.findings[-1] if remark.findings else None
    pointed = finding and bot.me in finding.seats and (finding.number or finding.role in EVIL)
    if remark.verb is MoveType.ACCUSE or pointed:
        if not bot.claim:
            return story(bot)
        # A word without grounds always gets an answer. Other charges get one a day at most.
        bare = remark.verb is MoveType.ACCUSE and not remark.reason
        stung = not pointed or bot.chance("stung", remark.by).happens(bot.resident.boldness)
        if bare or (stung and all(move.verb is not MoveType.DEFEND for move in said)):
            return defence(bot, remark)
    elif remark.verb is MoveType.TRUST and not remark.reason:
        return _thanks(bot, remark.by)
    elif finding and finding.role and bot.me in finding.seats and not bot.claim:
        return story(bot)
    return bot.move(MoveType.LISTEN)


def _thanks(bot: BotContext, friend: int) -> SeatMove:
    """A good word is returned, unless there are grounds to think it flattery."""
    if bot.face.stands_out(friend) and not bot.ally(friend):
        return bot.against(MoveType.ACCUSE, friend)
    return bot.move(MoveType.TRUST, friend, reason=bot.in_favour(friend))


def _reply(bot: BotContext, question: SeatMove) -> SeatMove:
    if question.topic is Topic.ROLE:
        withheld = any(move.verb is MoveType.WITHHOLD for move in bot.board.said_today(bot.me))
        wary = _holds_back(bot) and not withheld and bot.chance("asked").happens(40)
        return bot.move(MoveType.WITHHOLD) if wary else story(bot)
    if question.topic is Topic.OPINION:
        return _opinion(bot, question.seats[-1])
    if question.topic is Topic.WHY and (seat := _last_judged(bot)):
        return _opinion(bot, seat)
    # Someone it has a case against, even as a minion, before a mere hunch.
    return bot.against(MoveType.ACCUSE, max(bot.suspects, key=bot.face.stands_out))


def _last_judged(bot: BotContext) -> int | None:
    board = bot.board
    judged = [(b.phase, b.nominee) for b in board.ballots if b.nominee != bot.me]
    judged += [
        (m.phase, m.seats[0]) for m in board.remarks if m.by == bot.me and m.verb in _STANCES
    ]
    return sorted(judged, key=lambda each: each[0])[-1][1] if judged else None


def _opinion(bot: BotContext, seat: int) -> SeatMove:
    if seat == bot.me:
        return defence(bot)
    alive = seat in bot.board.living
    doubted = bot.face.stands_out(seat) or (alive and bot.standing(seat) > 0.8)
    if doubted and not bot.ally(seat):
        return bot.against(MoveType.ACCUSE, seat)
    return bot.move(MoveType.TRUST, seat, reason=bot.in_favour(seat))


def defence(bot: BotContext, charge: SeatMove | None = None) -> SeatMove:
    """The best answer that it has not yet given today."""
    used = [move.reason for move in bot.board.said_today(bot.me) if move.verb is MoveType.DEFEND]
    fresh = (reason for reason in _defences(bot, charge) if reason not in used)
    return bot.move(MoveType.DEFEND, reason=next(fresh, None))


def _defences(bot: BotContext, charge: SeatMove | None) -> Iterator[Reason]:
    for seat, claim in bot.board.claims.items():
        for finding in claim.findings if seat != bot.me else ():
            backs = finding.role is bot.public_role if finding.role else not finding.number
            telling = claim.role in (Role.ARCHIVIST, Role.LISTENER, Role.ANALYST)
            if bot.me in finding.seats and backs and telling and bot.face.evil[seat] < 0.6:
                yield Reason(Why.CLEARED, seat)
    yield from (Reason(Why.RIVAL, seat) for seat in _rivals(bot))
    if charge and charge.findings:
        yield Reason(Why.POINTED, charge.by)
    elif charge and charge.reason and charge.reason.why is Why.POINTED:
        yield charge.reason
    elif charge and (not charge.reason or charge.reason.why in (Why.HUNCH, Why.ELIMINATION)):
        yield Reason(Why.THIN)
    yield Reason(Why.WORSE, bot.suspects[0])
    if bot.claim and not bot.claim.changed:
        yield Reason(Why.FITS)


def remark(bot: BotContext) -> SeatMove | None:
    """The next thing that it has to say unprompted."""
    board = bot.board
    if not board.may_speak(bot.me):
        return None
    if has_news(bot) and (bot.claim or _rivals(bot) or not _holds_back(bot)):
        return story(bot)
    said = [move.verb for move in board.said_today(bot.me)]
    if board.round is not PhaseStep.TALK or any(verb in said for verb in (*_STANCES, MoveType.ASK)):
        return None
    today = [move for move in board.remarks if move.phase == board.phase]
    if not bot.chance("speak").happens(bot.resident.boldness):
        return None
    suspect = bot.suspects[0]
    accused = [move.seats[0] for move in today if move.verb is MoveType.ACCUSE]
    if bot.face.stands_out(suspect) and suspect not in accused and len(accused) < _LOUDEST_DAY:
        return bot.against(MoveType.ACCUSE, suspect)
    return _friendly_word(bot, accused) or _question(bot, today)


def _friendly_word(bot: BotContext, accused: list[int]) -> SeatMove | None:
    for seat in accused:
        if seat != bot.me and bot.face.evil[seat] < (0.35 if bot.ally(seat) else 0.15):
            reason = bot.in_favour(seat)
            backed = any(m.verb is MoveType.TRUST and m.seats == (seat,) for m in bot.board.remarks)
            if reason.why is not Why.THIN and not backed:
                return bot.move(MoveType.TRUST, seat, reason=reason)
    return None


def _question(bot: BotContext, today: list[SeatMove]) -> SeatMove | None:
    asked = [seat for move in today if move.verb is MoveType.ASK for seat in move.addressed]
    silent = [seat for seat in bot.others if seat not in bot.board.claims and seat not in asked]
    if silent and len(asked) < 2 and bot.claim:
        return bot.move(MoveType.ASK, bot.chance("ask").pick(silent))._replace(topic=Topic.ROLE)
    return None


def _rivals(bot: BotContext) -> list[int]:
    role = bot.public_role if bot.evil else bot.view.secret.role
    return [s for s, claim in bot.board.claims.items() if claim.role is role and s != bot.me]


def _stance_today(bot: BotContext, seat: int) -> SeatMove | None:
    said = bot.board.said_today(bot.me)
    return next((m for m in said if m.verb in _STANCES and m.seats[0] == seat), None)


def _holds_back(bot: BotContext) -> bool:
    board = bot.board
    if bot.claim or board.day > 1 or bot.me not in board.living:
        return False
    shy = not bot.chance("open").happens(bot.resident.openness)
    if bot.evil:
        # A liar would like to hear which roles are taken, and what stories it must fit.
        return board.round is PhaseStep.TALK and len(board.claims) < board.seats // 2 and shy
    return bot.view.secret.role in _SHY and shy
