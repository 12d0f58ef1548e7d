"""Who may answer a remark at once. It follows from what is public, so it gives nothing away."""

from collections import Counter
from collections.abc import Sequence

from bunker_tui.games.night_watch.board import Board, Cue
from bunker_tui.games.night_watch.claims import tells_a_story
from bunker_tui.games.night_watch.grounds import sound_reasons
from bunker_tui.games.night_watch.moves import Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.roles import CLAIMS, OPINIONS, MoveType

_BYSTANDERS = 3
_ROLE_QUESTIONS = (Topic.ROLE, Topic.OPTIONS)


def cues_after(before: Board, after: Board, move: SeatMove) -> tuple[Cue, ...]:
    """The newest come first. A statement past the allowance gives none, so that talk must end."""
    kept = _unanswered(before, move)
    if len(after.remarks) == len(before.remarks):
        return kept
    remark = after.remarks[-1]
    if before.trial:
        return tuple(Cue(seat, remark) for seat in remark.addressed if remark.topic)
    if before.statements_left(move.by) <= 0:
        return kept
    direct = [seat for seat in _concerned(before, after, remark) if seat != move.by]
    busy = {move.by, *direct, *(cue.seat for cue in kept)}
    others = _bystanders(before, after, remark, [s for s in after.living if s not in busy])
    return (*(_cue(seat, remark) for seat in (*direct, *others)), *kept)


def _cue(seat: int, remark: SeatMove) -> Cue:
    """Cues are saved with every move, so each keeps only the finding that it is there to answer."""
    return Cue(
        seat, remark._replace(findings=tuple(f for f in remark.findings[-1:] if seat in f.seats))
    )


def _unanswered(board: Board, move: SeatMove) -> tuple[Cue, ...]:
    """A move answers its maker's latest cue, and a claim answers all who have asked for one."""
    cues = list(board.cues)
    if latest := board.cue_for(move.by):
        cues.remove(Cue(move.by, latest))
    if move.verb is MoveType.PASS:
        return tuple(cue for cue in cues if cue.seat != move.by)
    asked = _ROLE_QUESTIONS if move.verb in CLAIMS and not move.private else ()
    return tuple(cue for cue in cues if cue.seat != move.by or cue.remark.topic not in asked)


def _was_asked_for(board: Board, remark: SeatMove) -> bool:
    """An opinion that only answers a question starts no quarrel."""
    cue = board.cue_for(remark.by)
    return bool(cue and cue.topic in (Topic.SUSPECT, Topic.OPINION) and remark.reason)


def _concerned(before: Board, after: Board, remark: SeatMove) -> Sequence[int]:
    """Those whom the remark is to or about."""
    if remark.verb in (MoveType.ASK, MoveType.WHISPER):
        return remark.addressed
    if remark.verb is MoveType.PROPOSE:
        return remark.to or [seat for seat in after.living if seat not in remark.seats]
    if remark.verb in OPINIONS:
        return () if _was_asked_for(before, remark) else remark.seats
    if not remark.claimed_role:
        return ()
    named = [seat for finding in remark.findings[-1:] for seat in finding.seats]
    claims, old = after.claims, before.claims.get(remark.by)
    if not old or old.role is not remark.claimed_role:
        # Anyone who has not claimed may be the one who really holds the role.
        named += [*after.stories.rivals(remark.by), *(s for s in after.living if s not in claims)]
    return [seat for seat in after.living if seat in named]


def _bystanders(before: Board, after: Board, remark: SeatMove, free: list[int]) -> list[int]:
    """A few of those who have said least today, if the remark is one that a table reacts to."""
    if remark.verb in OPINIONS:
        stirs = not _was_asked_for(before, remark)
    else:
        stirs = tells_a_story(remark) and _marks(before, remark.by) != _marks(after, remark.by)
    if not stirs:
        return []
    spoken = Counter(move.by for move in after.today)
    return sorted(free, key=lambda seat: (spoken[seat], (seat - remark.by) % after.seats))[
        :_BYSTANDERS
    ]


def _marks(board: Board, seat: int) -> list[Reason]:
    return sound_reasons(board, seat, (Why.CONFESSED, Why.RIVAL, Why.CHANGED, Why.IMPOSSIBLE))
