"""The events that tell each seat what it may know of a move."""

from collections.abc import Iterator

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.hidden_roles.board import Ballot, Cause, Move, Step, Why
from bunker_tui.games.hidden_roles.findings import nights_to_tell
from bunker_tui.games.hidden_roles.roles import Verb
from bunker_tui.games.hidden_roles.state import State
from bunker_tui.games.hidden_roles.text.phases import aftermath, closing, ending, new_phase
from bunker_tui.games.hidden_roles.text.speech import spoken
from bunker_tui.games.hidden_roles.text.teller import Teller
from bunker_tui.games.hidden_roles.text.wording import Wording

_VOTERS_HEARD = 3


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


def _new_step(teller: Teller, old_round: Step) -> Iterator[Event]:
    board, first = teller.board, not teller.board.ballots
    if trial := board.trial:
        name = teller.wording.name(trial.nominee)
        if trial.voters:
            yield teller.say("vote", target=name, needed=board.needed)
            yield from [teller.teach("teach_vote")] if first else ()
        else:
            yield teller.teach("teach_defence", trial.nominee)
    elif old_round is Step.TALK and board.round is Step.NOMINATE:
        yield teller.say("last_day" if len(board.living) == 3 else "nominations")
        if board.day == 1:
            yield teller.teach("teach_nominations", needed=board.needed)


def _ballot(teller: Teller, before: State, ballot: Ballot) -> Iterator[Event]:
    was = Wording(teller.script, before.board, teller.wording.names)
    for nth, vote in enumerate(sorted(_worth_hearing(ballot))):
        yield spoken(was, vote, nth=nth)
    name, hands, board = was.name(ballot.nominee), ballot.hands, before.board
    facts = {"target": name, "number": len(hands), "needed": board.needed}
    yield teller.note("hands" if hands else "no_hands", hands=was.players(hands), **facts)
    if ghosts := [seat for seat in hands if seat not in board.living]:
        yield teller.note("ghosts", names=was.players(ghosts))
    best = max((len(other.hands) for other in board.todays_ballots), default=0)
    verdict = "condemned" if len(hands) > best else "tied" if len(hands) == best else "behind"
    yield teller.say(verdict if len(hands) >= board.needed else "short", **facts)
    for seat in hands:
        master = before.master_of(seat)
        if master and master not in hands and seat in board.living:
            yield teller.note("unserved", seat, master=was.name(master))


def _worth_hearing(ballot: Ballot) -> list[Move]:
    """A few of the voters, from both sides, and none who would repeat another's reason."""
    votes = [
        v for v in ballot.votes if v.reason and v.reason.why is not Why.SAVING and v.by != ballot.by
    ]
    votes.sort(key=lambda vote: (vote.by - ballot.nominee) % len(ballot.votes))
    fresh = list({vote.reason.why: vote for vote in votes if vote.reason}.values())
    sides = list({vote.verb: vote for vote in fresh}.values())
    return list(dict.fromkeys([*sides, *fresh]))[:_VOTERS_HEARD]
