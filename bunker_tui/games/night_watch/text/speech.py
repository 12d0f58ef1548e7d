"""A public move as a line of speech, in its maker's voice."""

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.night_watch.board import Ballot, Board, SeatMove, Why
from bunker_tui.games.night_watch.roles import MoveType
from bunker_tui.games.night_watch.text.wording import Wording

_VOTERS_HEARD = 3


def spoken(wording: Wording, move: SeatMove, words: str = "") -> Event:
    """`wording` has the board as it was before the move.

    Typed words are quoted only for table talk: "pretend I'm the Analyst" must not be overheard.
    """
    board, key = wording.board, _kind(wording.board, move)
    shift = wording.shift
    own = sum(each.by == move.by and each.verb is move.verb for each in board.remarks)
    own += len(board.ballots) if move.verb in (MoveType.VOTE, MoveType.ABSTAIN) else 0
    take = shift + _times_cited(board, move)
    facts = wording.facts(move, "me") | {
        "target": wording.players(move.addressed),
        "words": words or "…",
        "detail": _findings(wording, move, shift) or wording.grounds(move, take),
    }
    lines = voice(wording, move.by, key)
    line = lines[(shift + own) % len(lines)]
    if "{detail}" not in line:
        line += " {detail}"
    if not facts["detail"]:
        line = line.replace(" {detail}", "").replace("{detail} ", "")
    speaker = wording.name(move.by)
    if move.by not in board.living:
        speaker = wording.world.label("ghost", name=speaker)
    return Event(f"said_{move.verb}", [line], 0, facts, Style.SPEECH, speaker)


def voters_heard(ballot: Ballot) -> list[SeatMove]:
    """A few of the voters, from both sides, and none who would repeat another's reason."""
    votes = [
        v for v in ballot.votes if v.reason and v.reason.why is not Why.SAVING and v.by != ballot.by
    ]
    votes.sort(key=lambda vote: (vote.by - ballot.nominee) % len(ballot.votes))
    fresh = list({vote.reason.why: vote for vote in votes if vote.reason}.values())
    sides = list({vote.verb: vote for vote in fresh}.values())
    return sorted(list(dict.fromkeys([*sides, *fresh]))[:_VOTERS_HEARD])


def _times_cited(board: Board, move: SeatMove) -> int:
    """So that every wording of a reason is heard before any is heard again."""
    if not move.reason:
        return 0
    heard = [*board.remarks, *(vote for ballot in board.ballots for vote in voters_heard(ballot))]
    return sum(
        each.reason.why is move.reason.why
        for each in heard
        if each.reason and (each.verb is MoveType.DEFEND) == (move.verb is MoveType.DEFEND)
    )


def voice(wording: Wording, seat: int, key: str) -> list[str]:
    """Someone who gave a name of their own does not talk like the resident they replaced."""
    resident = wording.world.resident[seat - 1]
    own = resident.voice.get(key) if resident.name == wording.name(seat) else None
    return own or wording.world.voice.get(key, [])


def _kind(board: Board, move: SeatMove) -> str:
    if move.topic:
        return f"ask_{move.topic}{'_of_several' if move.addressed[1:] else ''}"
    claim = board.claims.get(move.by)
    if move.verb is not MoveType.CLAIM or not claim:
        return move.verb
    if claim.role is not move.role:
        return "recant"
    return "more" if any(each not in claim.findings for each in move.findings) else "repeat"


def _findings(wording: Wording, move: SeatMove, shift: int) -> str:
    if not move.role:
        return ""
    findings, claim = move.findings, wording.board.claims.get(move.by)
    if not findings and claim and claim.role is move.role:
        findings = claim.findings
    return " ".join(
        wording.told(move.role, f, move.by, shift + move.by + f.night) for f in findings
    )
