"""The events that tell each seat what it may know of a move."""

from collections.abc import Iterator
from itertools import takewhile

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.night_watch.board import Ballot, Board, Cause, PhaseStep
from bunker_tui.games.night_watch.findings import nights_to_tell
from bunker_tui.games.night_watch.moves import PACTS, SeatMove
from bunker_tui.games.night_watch.pacts import broken_in
from bunker_tui.games.night_watch.roles import REMARKS, STATEMENTS, MoveType
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.announcer import Announcer
from bunker_tui.games.night_watch.text.phases import aftermath, closing, ending, new_phase
from bunker_tui.games.night_watch.text.speech import spoken, vote_key, voters_heard
from bunker_tui.games.night_watch.text.wording import Wording

_FEW_STATEMENTS = 2
_FINAL_THREE = 3


def told(announcer: Announcer, before: State, move: SeatMove, words: str) -> Iterator[Event]:
    was, board = before.board, announcer.board
    if was.step is PhaseStep.REGISTER:
        yield announcer.say(
            "registered", move.by, name=announcer.wording.name(move.by), seat=move.by
        )
    elif len(board.ballots) > len(was.ballots):
        yield from _ballot(announcer, before, board.ballots[-1])
    elif was.step is PhaseStep.NIGHT:
        if move.seats and not words:  # A menu's numbers are not those of the seats.
            yield announcer.note("chose", move.by, move=announcer.wording.label(move))
    elif move.verb in REMARKS:
        if move.private:
            yield from _seen_whispering(announcer, was, move)
        text = announcer.state.said.heard[str(len(was.remarks))]
        yield spoken(Wording(announcer.world, was, announcer.wording.names), move, text, words)
        yield from _after_remark(announcer, before, move)
    if board.phase != was.phase or board.winner:
        yield from closing(announcer, before)
        yield from ending(announcer) if board.winner else new_phase(announcer)
    elif board.step is not was.step:
        yield from _new_step(announcer, was.round)


def _seen_whispering(announcer: Announcer, was: Board, move: SeatMove) -> Iterator[Event]:
    """A run of whispers between two players is told once for each of them."""
    pair = {move.by, *move.to}
    run = takewhile(lambda m: m.verb is MoveType.WHISPER and {m.by, *m.to} == pair, was.today[::-1])
    if move.by not in (speakers := {each.by for each in run}):
        name, other = map(announcer.wording.name, (move.by, *move.to))
        yield announcer.note("whispers_back" if speakers else "whispers", name=name, other=other)


def _hearers(move: SeatMove) -> tuple[int, ...]:
    """Those who heard a whisper. Nobody stands for everyone."""
    return (move.by, *move.to) if move.private else ()


def _after_remark(announcer: Announcer, before: State, move: SeatMove) -> Iterator[Event]:
    if move.verb is MoveType.SHOOT:
        hit = move.seats[0] not in announcer.board.living
        name = announcer.wording.name(move.seats[0])
        yield announcer.event("hit" if hit else "miss", Style.STORY, target=name)
        yield from aftermath(announcer, before, Cause.SHOT)
    elif move.verb is MoveType.AGREE and move.plan in PACTS:
        same = (
            m
            for m in before.board.today
            if (m.verb, m.plan, m.seats) == (move.verb, move.plan, move.seats)
        )
        if move.private or not any(same):
            pair = announcer.wording.players([*move.to, move.by])
            name = announcer.wording.players(move.seats)
            yield announcer.note(f"pact_{move.plan}", *_hearers(move), names=pair, target=name)
    elif move.role and not move.private and move.role is not announcer.state.told_role(move.by):
        first = move.by not in before.board.claims and not move.findings
        if first and nights_to_tell(announcer.board, move.by, move.role):
            yield announcer.teach("teach_invent", move.by, role=announcer.wording.role(move.role))
    if move.verb in STATEMENTS and not before.board.trial:
        left = announcer.board.statements_left(move.by)
        if left in (0, _FEW_STATEMENTS):
            yield announcer.note("talk_ending" if left else "talk_ended", move.by, number=left)


def _new_step(announcer: Announcer, old_round: PhaseStep) -> Iterator[Event]:
    board, first = announcer.board, not announcer.board.ballots
    if trial := board.trial:
        name = announcer.wording.name(trial.nominee)
        if trial.voters:
            yield _call_for_hands(announcer, name)
            yield from [announcer.teach("teach_vote")] if first else ()
        else:
            yield announcer.teach("teach_defence", trial.nominee)
    elif old_round is PhaseStep.TALK and board.round is PhaseStep.NOMINATE:
        yield announcer.say(_call_for_nominations(board))
        if board.day == 1:
            yield announcer.teach("teach_nominations", needed=board.needed)


def _call_for_nominations(board: Board) -> str:
    if len(board.living) != _FINAL_THREE:
        return "nominations"
    # A Veteran, a Warden or poison can carry three players through a night.
    last = board.deaths[-1]
    called_before = last.phase < board.phase - 2 or (
        last.phase == board.phase - 2 and last.cause is Cause.SHOT
    )
    return "still_three" if called_before else "last_day"


def _call_for_hands(announcer: Announcer, name: str) -> Event:
    board = announcer.board
    if leader := board.condemned():
        facts = {"leader": announcer.wording.name(leader), "most": board.most_hands}
        return announcer.say("vote_to_beat", target=name, **facts)
    key = "vote_after_tie" if board.most_hands >= board.needed else "vote"
    return announcer.say(key, target=name, needed=board.needed, most=board.most_hands)


def _ballot(announcer: Announcer, before: State, ballot: Ballot) -> Iterator[Event]:
    was = Wording(announcer.world, before.board, announcer.wording.names)
    for vote in voters_heard(ballot):
        yield spoken(
            was, vote, announcer.state.said.heard[vote_key(len(was.board.ballots), vote.by)]
        )
    name, hands, board = was.name(ballot.nominee), ballot.hands, before.board
    facts = {"target": name, "number": len(hands), "needed": board.needed}
    yield announcer.note("hands" if hands else "no_hands", hands=was.players(hands), **facts)
    if ghosts := [seat for seat in hands if seat not in board.living]:
        yield announcer.note("ghosts", names=was.players(ghosts))
    broken = broken_in(board.with_whispers(before.whispered), ballot)
    for by, to, pact in {(each.by, _hearers(each.agreement)): each for each in broken}.values():
        yield announcer.note("broke", *_hearers(pact), name=was.name(by), other=was.name(to))
    best = board.most_hands
    verdict = "condemned" if len(hands) > best else "tied" if len(hands) == best else "behind"
    yield announcer.say(verdict if len(hands) >= board.needed else "short", **facts)
    for seat in hands:
        master = before.master_of(seat)
        if master and master not in hands and seat in board.living:
            yield announcer.note("unserved", seat, master=was.name(master))
