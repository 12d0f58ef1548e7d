"""A state as a delta, and back."""

from typing import Any

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.rules import MODEL_SEATS, MisfitError, Setup
from bunker_tui.games.common.deltas import to_delta, typed_state
from bunker_tui.games.night_watch.actions import AIMED
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.moves import Plan, SeatMove
from bunker_tui.games.night_watch.roles import CLASS_OF, CLASSES, COUNTS, REPLIES, MoveType
from bunker_tui.games.night_watch.state import State

_ROUNDS = {
    True: (PhaseStep.NIGHT, PhaseStep.OVER),
    False: (PhaseStep.TALK, PhaseStep.NOMINATE, PhaseStep.OVER),
}


def from_setup(setup: Setup) -> dict[str, Any]:
    """The fields of a state that a save keeps beside its delta."""
    models = setup.options.get(MODEL_SEATS, ())
    return {
        "seed": setup.seed,
        "random_good": setup.options.get("good") == "random",
        "models": tuple(seat for seat in range(1, max(COUNTS) + 1) if str(seat) in models),
    }


def state_delta(state: State) -> Delta:
    return to_delta(state._replace(seed=0, random_good=False, models=()))


def from_delta(delta: Delta, setup: Setup, seats: int) -> State:
    state = typed_state(State, delta | from_setup(setup), {"seats": seats})
    for part, sound in _soundness(state, seats).items():
        if not sound:
            raise MisfitError(f"The {part} of this game do not fit the rest of it.")
    return state


def _soundness(state: State, seats: int) -> dict[str, bool]:
    board, roles = state.board, state.deal.roles
    classes = [CLASS_OF[role] for role in dict.fromkeys(roles)]
    tables = [state.names, *(t for p in state.phases for t in (p.responses, p.findings))]
    moves = [
        *board.remarks,
        *state.whispers.values(),
        *(m for p in state.phases for m in p.responses.values()),
    ]
    answered = [*map(str, board.queue), *state.now.responses] if state.phases else []
    return {
        "seats": board.seats == seats
        and all(key in map(str, range(1, seats + 1)) for table in tables for key in table),
        "roles": len(roles) == seats and tuple(map(classes.count, CLASSES)) == COUNTS.get(seats),
        "phases": len(state.phases) == board.phase + 1
        and board.round
        in (_ROUNDS[board.phase % 2 == 1] if board.phase else (PhaseStep.REGISTER,)),
        "moves": all(map(_whole, [*moves, *(cue.remark for cue in board.cues)]))
        and all(deed.seats for phase in state.phases for deed in phase.deeds),
        "whispers": sorted(state.whispers)
        == sorted(str(at) for at, m in enumerate(board.remarks) if m.verb is MoveType.WHISPER),
        "turns": bool(board.waiting) != bool(board.winner)
        and (board.round is not PhaseStep.NIGHT or all(str(s) in answered for s in board.living)),
    }


def _whole(move: SeatMove) -> bool:
    if move.verb is MoveType.CLAIM:
        return move.role is not None
    if (move.private or move.verb in (*REPLIES, MoveType.WHISPER)) and not move.to:
        return False
    if move.verb is MoveType.HEDGE or move.plan is Plan.BLUFF:
        return bool(move.roles)
    aimed = (*AIMED, MoveType.INSPECT, MoveType.ONE_OF, MoveType.PROPOSE, *REPLIES)
    return bool(move.seats) or move.verb not in aimed
