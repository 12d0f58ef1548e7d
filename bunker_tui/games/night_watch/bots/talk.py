"""What a bot says, when it has the floor and when it is spoken to."""

from collections.abc import Iterator

from bunker_tui.games.night_watch.board import Move, Reason, Step, Topic, Why
from bunker_tui.games.night_watch.bots.bluff import has_news, story
from bunker_tui.games.night_watch.bots.mind import Mind
from bunker_tui.games.night_watch.roles import EVIL, Role, Verb

_SHY = (Role.WARDEN, Role.MARSHAL, Role.VETERAN, Role.CORONER, Role.ANALYST)
"""The roles that gain by keeping the demon guessing for a day."""
_STANCES = (Verb.ACCUSE, Verb.TRUST, Verb.NOMINATE)
_LOUDEST_DAY = 3
"""Past this many accusations, a bot keeps its own for the nominations."""


def answer(mind: Mind, remark: Move) -> Move:
    if remark.verb is Verb.ASK:
        return _reply(mind, remark)
    said = mind.board.said_today(mind.me)
    if _rivals(mind) and not mind.claim:
        return story(mind)
    if remark.by in _rivals(mind) and _stance_today(mind, remark.by) is None:
        return mind.against(Verb.ACCUSE, remark.by)
    finding = remark.findings[-1] if remark.findings else None
    pointed = finding and mind.me in finding.seats and (finding.number or finding.role in EVIL)
    if remark.verb is Verb.ACCUSE or pointed:
        if not mind.claim:
            return story(mind)
        # A word without grounds always gets an answer. Other charges get one a day at most.
        bare = remark.verb is Verb.ACCUSE and not remark.reason
        stung = not pointed or mind.chance("stung", remark.by).happens(mind.resident.boldness)
        if bare or (stung and all(move.verb is not Verb.DEFEND for move in said)):
            return defence(mind, remark)
    elif remark.verb is Verb.TRUST and not remark.reason:
        return _thanks(mind, remark.by)
    elif finding and finding.role and mind.me in finding.seats and not mind.claim:
        return story(mind)
    return mind.move(Verb.LISTEN)


def _thanks(mind: Mind, friend: int) -> Move:
    """A good word is returned, unless there are grounds to think it flattery."""
    if mind.face.stands_out(friend) and not mind.ally(friend):
        return mind.against(Verb.ACCUSE, friend)
    return mind.move(Verb.TRUST, friend, reason=mind.in_favour(friend))


def _reply(mind: Mind, question: Move) -> Move:
    if question.topic is Topic.ROLE:
        withheld = any(move.verb is Verb.WITHHOLD for move in mind.board.said_today(mind.me))
        wary = _holds_back(mind) and not withheld and mind.chance("asked").happens(40)
        return mind.move(Verb.WITHHOLD) if wary else story(mind)
    if question.topic is Topic.OPINION:
        return _opinion(mind, question.seats[-1])
    if question.topic is Topic.WHY and (seat := _last_judged(mind)):
        return _opinion(mind, seat)
    # Someone it has a case against, even as a minion, before a mere hunch.
    return mind.against(Verb.ACCUSE, max(mind.suspects, key=mind.face.stands_out))


def _last_judged(mind: Mind) -> int | None:
    board = mind.board
    judged = [(b.phase, b.nominee) for b in board.ballots if b.nominee != mind.me]
    judged += [
        (m.phase, m.seats[0]) for m in board.remarks if m.by == mind.me and m.verb in _STANCES
    ]
    return sorted(judged, key=lambda each: each[0])[-1][1] if judged else None


def _opinion(mind: Mind, seat: int) -> Move:
    if seat == mind.me:
        return defence(mind)
    alive = seat in mind.board.living
    doubted = mind.face.stands_out(seat) or (alive and mind.standing(seat) > 0.8)
    if doubted and not mind.ally(seat):
        return mind.against(Verb.ACCUSE, seat)
    return mind.move(Verb.TRUST, seat, reason=mind.in_favour(seat))


def defence(mind: Mind, charge: Move | None = None) -> Move:
    """The best answer that it has not yet given today."""
    used = [move.reason for move in mind.board.said_today(mind.me) if move.verb is Verb.DEFEND]
    fresh = (reason for reason in _defences(mind, charge) if reason not in used)
    return mind.move(Verb.DEFEND, reason=next(fresh, None))


def _defences(mind: Mind, charge: Move | None) -> Iterator[Reason]:
    for seat, claim in mind.board.claims.items():
        for finding in claim.findings if seat != mind.me else ():
            backs = finding.role is mind.public_role if finding.role else not finding.number
            telling = claim.role in (Role.ARCHIVIST, Role.LISTENER, Role.ANALYST)
            if mind.me in finding.seats and backs and telling and mind.face.evil[seat] < 0.6:
                yield Reason(Why.CLEARED, seat)
    yield from (Reason(Why.RIVAL, seat) for seat in _rivals(mind))
    if charge and charge.findings:
        yield Reason(Why.POINTED, charge.by)
    elif charge and charge.reason and charge.reason.why is Why.POINTED:
        yield charge.reason
    elif charge and (not charge.reason or charge.reason.why in (Why.HUNCH, Why.ELIMINATION)):
        yield Reason(Why.THIN)
    yield Reason(Why.WORSE, mind.suspects[0])
    if mind.claim and not mind.claim.changed:
        yield Reason(Why.FITS)


def remark(mind: Mind) -> Move | None:
    """The next thing that it has to say unprompted."""
    board = mind.board
    if not board.may_speak(mind.me):
        return None
    if has_news(mind) and (mind.claim or _rivals(mind) or not _holds_back(mind)):
        return story(mind)
    said = [move.verb for move in board.said_today(mind.me)]
    if board.round is not Step.TALK or any(verb in said for verb in (*_STANCES, Verb.ASK)):
        return None
    today = [move for move in board.remarks if move.phase == board.phase]
    if not mind.chance("speak").happens(mind.resident.boldness):
        return None
    suspect = mind.suspects[0]
    accused = [move.seats[0] for move in today if move.verb is Verb.ACCUSE]
    if mind.face.stands_out(suspect) and suspect not in accused and len(accused) < _LOUDEST_DAY:
        return mind.against(Verb.ACCUSE, suspect)
    return _friendly_word(mind, accused) or _question(mind, today)


def _friendly_word(mind: Mind, accused: list[int]) -> Move | None:
    for seat in accused:
        if seat != mind.me and mind.face.evil[seat] < (0.35 if mind.ally(seat) else 0.15):
            reason = mind.in_favour(seat)
            backed = any(m.verb is Verb.TRUST and m.seats == (seat,) for m in mind.board.remarks)
            if reason.why is not Why.THIN and not backed:
                return mind.move(Verb.TRUST, seat, reason=reason)
    return None


def _question(mind: Mind, today: list[Move]) -> Move | None:
    asked = [seat for move in today if move.verb is Verb.ASK for seat in move.addressed]
    silent = [seat for seat in mind.others if seat not in mind.board.claims and seat not in asked]
    if silent and len(asked) < 2 and mind.claim:
        return mind.move(Verb.ASK, mind.chance("ask").pick(silent))._replace(topic=Topic.ROLE)
    return None


def _rivals(mind: Mind) -> list[int]:
    role = mind.public_role if mind.evil else mind.view.secret.role
    return [s for s, claim in mind.board.claims.items() if claim.role is role and s != mind.me]


def _stance_today(mind: Mind, seat: int) -> Move | None:
    said = mind.board.said_today(mind.me)
    return next((m for m in said if m.verb in _STANCES and m.seats[0] == seat), None)


def _holds_back(mind: Mind) -> bool:
    board = mind.board
    if mind.claim or board.day > 1 or mind.me not in board.living:
        return False
    shy = not mind.chance("open").happens(mind.resident.openness)
    if mind.evil:
        # A liar would like to hear which roles are taken, and what stories it must fit.
        return board.round is Step.TALK and len(board.claims) < board.seats // 2 and shy
    return mind.view.secret.role in _SHY and shy
