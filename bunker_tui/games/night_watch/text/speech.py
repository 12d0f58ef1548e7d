"""Statements and votes as lines of speech, each in its maker's voice."""

from bunker_tui.engine.outcome import WATCHER, Event, Style
from bunker_tui.engine.placeholders import filled
from bunker_tui.games.common.events import event
from bunker_tui.games.night_watch.board import Ballot, Board
from bunker_tui.games.night_watch.moves import SeatMove, Topic, Why
from bunker_tui.games.night_watch.roles import GOOD, REMARKS, MoveType
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import names_in, secret_of

_VOTERS_HEARD = 3
_PUT_TO_ALL = (Topic.ROLE, Topic.OPTIONS, Topic.SUSPECT)


def statement_key(board: Board, move: SeatMove) -> str | None:
    """Where a move that is about to be made on this board is kept in `Said`, if anywhere."""
    if move.verb in (MoveType.VOTE, MoveType.ABSTAIN):
        return vote_key(len(board.ballots), move.by)
    return str(len(board.remarks)) if move.verb in REMARKS else None


def vote_key(ballot: int, seat: int) -> str:
    return f"{ballot}.{seat}"


def newly_heard(
    world: WorldSchema, before: State, after: State, move: SeatMove, words: str
) -> dict[str, str]:
    """The lines that a move causes to be spoken, by their keys in `Said.heard`."""
    board = before.board
    if move.verb in REMARKS:
        moves = {str(len(board.remarks)): move}
    elif len(after.board.ballots) > len(board.ballots):
        votes = voters_heard(after.board.ballots[-1])
        moves = {vote_key(len(board.ballots), vote.by): vote for vote in votes}
    else:
        return {}
    # Only what its hearers have all heard may sway a wording, or it would give a whisper away.
    pair = {move.by, *move.to} if move.private else None
    shared = [(at, each) for at, each in before.whispered if {each.by, *each.to} == pair]
    unheard = before.whispers.keys() - {str(at) for at, _ in shared}
    heard = "\n".join([text for key, text in before.said.heard.items() if key not in unheard])
    wording = Wording(world, board.with_whispers(shared), names_in(world, before), heard)
    allied = move.private and move.to[0] in secret_of(before, move.by).team
    return {key: _line(wording, each, words, allied) for key, each in moves.items()}


def _line(wording: Wording, move: SeatMove, words: str, allied: bool) -> str:
    """Typed words are quoted only for table talk: "pretend I'm the Analyst" is not overheard."""
    if move.verb is MoveType.SAY and words:
        return words
    take = wording.shift + move.by + sum(each.by == move.by for each in wording.board.remarks)
    detail = _findings(wording, move, take) or wording.grounds(move, take)
    key = _voice_key(wording.board, move)
    key = "cover" if allied and move.role in GOOD else key
    line = wording.freshest(own_voice(wording, move.by, key), wording.world.voice[key], take=take)
    if "{detail}" not in line:
        line += " {detail}"
    facts = wording.facts(move, "myself" if move.verb is MoveType.NOMINATE else "me")
    return " ".join(filled(line, facts | {"detail": detail}).split())


def spoken(wording: Wording, move: SeatMove, text: str, words: str = "") -> Event:
    """`words` are what a person typed, for a front end that shows those instead."""
    speaker, label = wording.name(move.by), wording.world.label
    if move.by not in wording.board.living:
        speaker = label("ghost", name=speaker)
    facts = {"line": label("whispering", line=text) if move.private else text, "words": words}
    to = (move.by, *move.to, WATCHER) if move.private else None
    return event(f"said_{move.verb}", "{line}", facts, style=Style.SPEECH, speaker=speaker, to=to)


def voters_heard(ballot: Ballot) -> list[SeatMove]:
    """A few of the voters, from both sides, and none who would repeat another's reason."""
    votes = [v for v in ballot.votes if v.reason and v.why is not Why.SAVING and v.by != ballot.by]
    votes.sort(key=lambda vote: (vote.by - ballot.nominee) % len(ballot.votes))
    fresh = list({vote.reason.why: vote for vote in votes if vote.reason}.values())
    sides = list({vote.verb: vote for vote in fresh}.values())
    return sorted(list(dict.fromkeys([*sides, *fresh]))[:_VOTERS_HEARD])


def own_voice(wording: Wording, seat: int, key: str) -> list[str]:
    """Someone who gave a name of their own does not talk like the resident they replaced."""
    resident = wording.world.resident[seat - 1]
    return resident.voice.get(key, []) if resident.name == wording.name(seat) else []


def _voice_key(board: Board, move: SeatMove) -> str:
    stories = board.stories
    match move.verb:
        case MoveType.CLAIM:
            claim = stories.claims.get(move.by)
            hedged = move.role in stories.hedges.get(move.by, ())
            if hedged or stories.silent(move.by):
                return "confide" if move.private else "narrow" if hedged else "claim"
            if not claim or claim.role is not move.role:
                return "recant"
            return "repeat" if {*move.findings} <= {*claim.findings} else "more"
        case MoveType.ASK if len(move.addressed) == board.seats - 1 and move.topic in _PUT_TO_ALL:
            return f"{move.kind}_of_all"
        case MoveType.ASK if move.addressed[1:]:
            return f"{move.kind}_of_several"
        case MoveType.ASK if board.trial and move.topic is Topic.SUSPECT:
            return "ask_suspect_of_nominee"
        case MoveType.PROPOSE if not move.to:
            return f"{move.kind}_to_all"
        case MoveType.ACCUSE | MoveType.TRUST if move.to == move.seats:
            return f"{move.verb}_you"
        case MoveType.CONFESS if move.roles:
            return "confess_role"
        case MoveType.SAY:
            return "acknowledge"
    return move.kind


def _findings(wording: Wording, move: SeatMove, shift: int) -> str:
    if not move.role:
        return ""
    findings, claim = move.findings, wording.board.claims.get(move.by)
    if not findings and claim and claim.role is move.role:
        findings = claim.findings
    return " ".join(
        wording.told(move.role, f, move.by, shift + move.by + f.night) for f in findings
    )
