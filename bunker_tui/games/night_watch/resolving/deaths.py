"""Deaths, succession, and the end of each phase."""

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.board import Cause, Death, PhaseStep
from bunker_tui.games.night_watch.roles import MINIONS, UNDERSTUDY_NEEDS, Role, Side
from bunker_tui.games.night_watch.state import Heir, PhaseRecord, State

QUIET_PHASES = 6
"""Three days and three nights. The first night, when nobody can die, is not one of them."""


def killed(state: State, seat: int, cause: Cause) -> State:
    board = state.board
    heir = _heir(state, cause) if state.role(seat) is Role.MIMIC else None
    if any(each and state.role(each) is Role.CHEMIST for each in (seat, heir)):
        state = state.with_now(poisoned=None)
    if heir:
        state = state._replace(heirs=(*state.heirs, Heir(board.phase, heir)))
    return state.with_board(deaths=(*board.deaths, Death(board.phase, seat, cause)))


def _heir(state: State, cause: Cause) -> int | None:
    living = state.board.living
    minions = [seat for seat in living if state.role(seat) in MINIONS]
    for seat in minions:
        if state.able(seat, Role.UNDERSTUDY) and len(living) >= UNDERSTUDY_NEEDS:
            return seat
    # Only its own hand can kill the demon at night.
    if cause is Cause.NIGHT and minions:
        return Chance(state.seed, "heir", state.board.phase).pick(minions)
    return None


def judged(state: State) -> State:
    """The game, ended if a side has won by the deaths so far."""
    living = state.board.living
    if all(state.role(seat) is not Role.MIMIC for seat in living):
        return _won(state, Side.GOOD)
    return _won(state, Side.EVIL) if len(living) <= 2 else state


def next_phase(state: State) -> State:
    state = judged(state)
    board = state.board
    if board.winner:
        return state
    if board.phase - max((death.phase for death in board.deaths), default=1) >= QUIET_PHASES:
        return _won(state, Side.EVIL)
    if board.round is not PhaseStep.NIGHT:
        state = state._replace(phases=(*state.phases, PhaseRecord()))
        return state.with_board(phase=board.phase + 1, round=PhaseStep.NIGHT, queue=board.living)
    state = state._replace(phases=(*state.phases, PhaseRecord(poisoned=state.now.poisoned)))
    # The first word moves three seats round the circle each day.
    order = sorted(board.everyone, key=lambda seat: (seat - 1 - 3 * board.day) % board.seats)
    return state.with_board(phase=board.phase + 1, round=PhaseStep.TALK, queue=tuple(order))


def _won(state: State, side: Side) -> State:
    return state.with_board(winner=side, round=PhaseStep.OVER, queue=(), cues=(), trial=None)
