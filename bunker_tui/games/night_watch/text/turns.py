"""The events that tell each seat what it may know of a move."""

from collections.abc import Iterator

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.night_watch.board import Ballot, Cause, Move, Step
from bunker_tui.games.night_watch.findings import nights_to_tell
from bunker_tui.games.night_watch.roles import STATEMENTS, Verb
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.phases import aftermath, closing, ending, new_phase
from bunker_tui.games.night_watch.text.speech import spoken, voters_heard
from bunker_tui.games.night_watch.text.teller import Teller
from bunker_tui.games.night_watch.text.wording import Wording

_FEW_STATEMENTS = 2


def told(teller: Teller, before: State, move: Move, words: str) -> Iterator[Event]:
    was, board = before.board, teller.board
    if was.step is Step.REGISTER:
        yield teller.say("registered", move.by, name=teller.wording.name(move.by), seat=move.by)
    elif was.step is Step.VOTE:
        yield from _ballot(teller, before, board.ballots[-1]) if not board.trial else ()
    elif was.step is Step.NIGHT:
        if move.seats and not words:  # A menu's numbers are not those of the seats.
            yield teller.note("chose", move.by, move=teller.wording.label(move))
    elif move.verb not in (Verb.PASS, Verb.LISTEN):
        yield spoken(Wording(teller.script, was, teller.wording.names), move, words)
        yield from _after_remark(teller, before, move)
    if board.phase != was.phase or board.winner:
        yield from closing(teller, before)
        yield from ending(teller) if board.winner else new_phase(teller)
    elif board.step is not was.step:
        yield from _new_step(teller, was.round)


def _after_remark(teller: Teller, before: State, move: Move) -> Iterator[Event]:
    if move.verb is Verb.SHOOT:
        hit = move.seats[0] not in teller.board.living
        name = teller.wording.name(move.seats[0])
        yield teller.event("hit" if hit else "miss", Style.STORY, target=name)
        yield from aftermath(teller, before, Cause.SHOT)
    elif move.role and move.role is not teller.state.told_role(move.by):
        first = move.by not in before.board.claims and not move.findings
        if first and nights_to_tell(teller.board, move.by, move.role):
            yield teller.teach("teach_invent", move.by, role=teller.wording.role(move.role))
    if move.verb in STATEMENTS and not before.board.trial:
        left = teller.board.statements_left(move.by)
        if left in (0, _FEW_STATEMENTS):
            yield teller.note("talk_ending" if left else "talk_ended", move.by, number=left)


def _new_step(teller: Teller, old_round: Step) -> Iterator[Event]:
    board, first = teller.board, not teller.board.ballots
    if trial := board.trial:
        name = teller.wording.name(trial.nominee)
        if trial.voters:
            yield _call_for_hands(teller, name)
            yield from [teller.teach("teach_vote")] if first else ()
        else:
            yield teller.teach("teach_defence", trial.nominee)
    elif old_round is Step.TALK and board.round is Step.NOMINATE:
        yield teller.say("last_day" if len(board.living) == 3 else "nominations")
        if board.day == 1:
            yield teller.teach("teach_nominations", needed=board.needed)


def _call_for_hands(teller: Teller, name: str) -> Event:
    board = teller.board
    if leader := board.condemned():
        facts = {"leader": teller.wording.name(leader), "most": board.most_hands}
        return teller.say("vote_to_beat", target=name, **facts)
    key = "vote_after_tie" if board.most_hands >= board.needed else "vote"
    return teller.say(key, target=name, needed=board.needed, most=board.most_hands)


def _ballot(teller: Teller, before: State, ballot: Ballot) -> Iterator[Event]:
    was = Wording(teller.script, before.board, teller.wording.names)
    for vote in voters_heard(ballot):
        yield spoken(was, vote)
    name, hands, board = was.name(ballot.nominee), ballot.hands, before.board
    facts = {"target": name, "number": len(hands), "needed": board.needed}
    yield teller.note("hands" if hands else "no_hands", hands=was.players(hands), **facts)
    if ghosts := [seat for seat in hands if seat not in board.living]:
        yield teller.note("ghosts", names=was.players(ghosts))
    best = board.most_hands
    verdict = "condemned" if len(hands) > best else "tied" if len(hands) == best else "behind"
    yield teller.say(verdict if len(hands) >= board.needed else "short", **facts)
    for seat in hands:
        master = before.master_of(seat)
        if master and master not in hands and seat in board.living:
            yield teller.note("unserved", seat, master=was.name(master))
