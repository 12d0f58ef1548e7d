"""All that was said in a phase, as the JSON record gives it."""

from typing import Any

from bunker_tui.engine.delta import sparse
from bunker_tui.games.night_watch.moves import Finding, SeatMove
from bunker_tui.games.night_watch.roles import CLAIMS, EVIL, MoveType, Role
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.history import History
from bunker_tui.games.night_watch.text.speech import vote_key
from bunker_tui.games.night_watch.view import secret_of


def statements(history: History, phase: int) -> list[dict[str, Any]]:
    """In order, with whispers in full, and with each vote that was typed or explained aloud."""
    state = history.state
    board = state.board.with_whispers(state.whispered)
    ballots = {ballot.after: (at, ballot) for at, ballot in enumerate(board.ballots)}
    said: dict[str, SeatMove] = {}
    for index, move in enumerate(board.remarks):
        if move.phase != phase:
            continue
        said[str(index)] = move
        if index + 1 in ballots:
            at, ballot = ballots[index + 1]
            for vote in ballot.votes:
                if (key := vote_key(at, vote.by)) in state.said.heard or key in state.said.typed:
                    said[key] = vote._replace(seats=(ballot.nominee,))
    return [_statement(history, key, move) for key, move in said.items()]


def _statement(history: History, key: str, move: SeatMove) -> dict[str, Any]:
    said = history.state.said
    # A save from the first release has its remarks, but not their words.
    heard = said.heard.get(key) or history.wording.label(move)
    about = move.seats[len(move.addressed) :] if move.topic else move.seats
    roles = [move.claimed_role] if move.claimed_role else move.roles
    details = sparse(
        about=list(about),
        roles=[history.wording.role(role) for role in roles],
        findings=[_finding(history, finding) for finding in move.findings],
        topic=move.topic and move.topic.value,
        plan=move.plan and move.plan.value,
        why=move.why and move.why.value,
        witness=move.reason and move.reason.witness,
    )
    return {
        "by": move.by,
        "to": list(move.addressed),
        "whisper": move.private,
        "move": move.verb.value,
        "details": details,
        "words": said.typed.get(key, heard),
        "heard": heard,
        "truthful": _truthful(history.state, move),
    }


def _finding(history: History, finding: Finding) -> dict[str, Any]:
    role = history.wording.role(finding.role)
    return {"night": finding.night, "number": finding.number} | sparse(
        seats=list(finding.seats), role=role
    )


def _truthful(state: State, move: SeatMove) -> bool | None:
    """Whether a claim is what its maker had been told. None for what is no claim."""
    if move.verb not in (*CLAIMS, MoveType.SHOOT):
        return None
    # One who became the demon on this very day may have spoken before that or after.
    held = {state.roles_after(phase)[move.by] for phase in (move.phase - 1, move.phase)}
    told = {state.deal.dream if role is Role.SLEEPWALKER else role for role in held}
    named = [move.claimed_role] if move.claimed_role else move.roles or EVIL
    return not told.isdisjoint(named) and {*move.findings} <= {*secret_of(state, move.by).findings}
