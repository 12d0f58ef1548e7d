"""A public move as a line of speech, in its maker's voice."""

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.hidden_roles.board import Board, Move
from bunker_tui.games.hidden_roles.roles import Verb
from bunker_tui.games.hidden_roles.text.wording import Wording


def spoken(wording: Wording, move: Move, words: str = "", nth: int = 0) -> Event:
    """`wording` has the board as it was before the move. `nth` counts the voters heard so far.

    Typed words are quoted only for table talk: "pretend I'm the Analyst" must not be overheard.
    """
    board, key = wording.board, _kind(wording.board, move)
    shift = wording.shift
    own = sum(each.by == move.by and each.verb is move.verb for each in board.remarks)
    own += len(board.ballots) if move.verb in (Verb.VOTE, Verb.ABSTAIN) else 0
    cited = sum(bool(each.reason) for each in board.remarks) + len(board.ballots) + nth
    names = [wording.name(seat) for seat in move.seats]
    facts = {
        "target": "".join(names[:1]),
        "second": wording.script.label("me") if move.by in move.seats[1:] else "".join(names[1:]),
        "role": wording.role(move.role),
        "words": words or "…",
        "detail": _findings(wording, move, shift) or wording.grounds(move, shift + cited),
    }
    lines = voice(wording, move.by, key)
    line = lines[(shift + own) % len(lines)]
    if "{detail}" not in line:
        line += " {detail}"
    if not facts["detail"]:
        line = line.replace(" {detail}", "").replace("{detail} ", "")
    speaker = wording.name(move.by)
    if move.by not in board.living:
        speaker = wording.script.label("ghost", name=speaker)
    return Event(f"said_{move.verb}", [line], 0, facts, Style.SPEECH, speaker)


def voice(wording: Wording, seat: int, key: str) -> list[str]:
    """Someone who gave a name of their own does not talk like the resident they replaced."""
    resident = wording.script.resident[seat - 1]
    own = resident.voice.get(key) if resident.name == wording.name(seat) else None
    return own or wording.script.voice.get(key, [])


def _kind(board: Board, move: Move) -> str:
    if move.topic:
        return f"ask_{move.topic}"
    claim = board.claims.get(move.by)
    if move.verb is not Verb.CLAIM or not claim:
        return move.verb
    if claim.role is not move.role:
        return "recant"
    return "more" if any(each not in claim.findings for each in move.findings) else "repeat"


def _findings(wording: Wording, move: Move, shift: int) -> str:
    if not move.role:
        return ""
    findings, claim = move.findings, wording.board.claims.get(move.by)
    if not findings and claim and claim.role is move.role:
        findings = claim.findings
    return " ".join(
        wording.told(move.role, f, move.by, shift + move.by + f.night) for f in findings
    )
