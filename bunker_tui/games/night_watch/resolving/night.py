"""The night: once every choice is in, each applies in night order."""

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.board import Cause
from bunker_tui.games.night_watch.findings import learned
from bunker_tui.games.night_watch.moves import Finding, SeatMove
from bunker_tui.games.night_watch.resolving.deaths import killed
from bunker_tui.games.night_watch.roles import MoveType, Role, wakes
from bunker_tui.games.night_watch.state import AppliedAction, Result, State

_ORDER = list(Role)


def resolved(state: State) -> State:
    # Fixed before anything applies, so that tonight's heir does not act twice.
    told = {seat: state.told_role(seat) for seat in state.board.living}
    for seat in sorted(told, key=lambda seat: _ORDER.index(told[seat])):
        move = state.now.responses[str(seat)]
        if move.verb is not MoveType.SLEEP:
            state = _acted(state, move)
        elif seat in state.board.living and wakes(told[seat], state.board.day):
            state = _informed(state, seat, told[seat])
    return state


def _acted(state: State, move: SeatMove) -> State:
    result = _result(state, move)
    state = state.with_deeds(AppliedAction(move.verb, result, move.seats, move.by))
    if result is Result.POISONED:
        return state.with_now(poisoned=move.seats[0])
    if result is Result.KILLED:
        return killed(state, move.seats[0], Cause.NIGHT)
    if move.verb in (MoveType.POISON, MoveType.KILL) or move.by not in state.board.living:
        return state
    finding = Finding(state.board.day, move.seats, number=int(result is Result.YES))
    return _remembered(state, move.by, finding)


def _result(state: State, move: SeatMove) -> Result:
    if move.by not in state.board.living:
        return Result.DIED_FIRST
    if move.verb is MoveType.INSPECT:
        return Result.YES if _reads_as_demon(state, move) else Result.NO
    if state.impaired(move.by):
        return Result.IMPAIRED
    if move.verb is MoveType.KILL:
        if any(d.result is Result.PROTECTED and d.seats == move.seats for d in state.now.deeds):
            return Result.BLOCKED
        return Result.IMMUNE if state.able(move.seats[0], Role.VETERAN) else Result.KILLED
    lasting = {MoveType.POISON: Result.POISONED, MoveType.PROTECT: Result.PROTECTED}
    return lasting.get(move.verb, Result.CHOSEN)


def _reads_as_demon(state: State, move: SeatMove) -> bool:
    if state.impaired(move.by):
        return _chance(state, move.by).happens(50)
    return any(seat == state.deal.decoy or state.role(seat) is Role.MIMIC for seat in move.seats)


def _informed(state: State, seat: int, role: Role) -> State:
    chance = _chance(state, seat)
    roles = state.roles_after(state.board.phase)
    if state.impaired(seat):
        # The truth about a reshuffled circle: often false, and never absurd.
        others = [each for each in roles if each != seat]
        roles |= dict(zip(others, chance.shuffled(roles[each] for each in others), strict=True))
    finding = learned(state.board, seat, role, roles, chance)
    return _remembered(state, seat, finding) if finding else state


def _remembered(state: State, seat: int, finding: Finding) -> State:
    return state.with_now(findings={**state.now.findings, str(seat): finding})


def _chance(state: State, seat: int) -> Chance:
    return Chance(state.seed, "night", state.board.phase, seat)
