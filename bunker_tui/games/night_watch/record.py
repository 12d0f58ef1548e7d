"""A game's whole history, in the layout of `gamestate.json`."""

from typing import Any

from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.placeholders import filled
from bunker_tui.engine.study import Times
from bunker_tui.games.night_watch.board import phase_name
from bunker_tui.games.night_watch.moves import SeatMove
from bunker_tui.games.night_watch.roles import CLASS_OF, MoveType, Role
from bunker_tui.games.night_watch.saving import state_delta
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import AppliedAction, Name, State
from bunker_tui.games.night_watch.statements import statements
from bunker_tui.games.night_watch.text.announcer import Announcer
from bunker_tui.games.night_watch.text.history import History
from bunker_tui.games.night_watch.text.phases import phase_message

Json = dict[str, Any]

VERSION = "2"


def record(world: WorldSchema, state: State, times: Times) -> Json:
    history, board = History(world, state), state.board
    updates = {phase_name(phase): _update(history, phase) for phase in range(board.phase + 1)}
    if board.winner:  # No phase follows the last to announce what came of it.
        updates[phase_name(board.phase)]["conclusion"] = history.announced(board.phase)
    return {
        "phase": phase_name(board.phase),
        "players": _players(history, board.phase, state.now.poisoned),
        "phase_updates": updates,
        "metadata": {"created_at": times.created, "last_updated": times.played, "version": VERSION},
        "seed": state.seed,
        "winner": board.winner.value if board.winner else None,
        "hash": state_hash(state_delta(state)),
    } | ({"fallbacks": _fallbacks(state)} if state.models else {})


def _fallbacks(state: State) -> Json:
    return {
        str(seat): [
            {"phase": phase_name(each.phase), "turn": each.turn}
            for each in state.said.stand_ins
            if each.seat == seat
        ]
        for seat in state.models
    }


def _players(history: History, after: int, poisoned: int | None) -> list[Json]:
    state = history.state
    board = state.board
    died = {death.seat: death.phase for death in board.deaths if death.phase <= after}
    # A ghost vote, once spent, is the seat's last hand.
    last_hand = {seat: ballot.phase for ballot in board.ballots for seat in ballot.hands}
    return [
        {
            "number": seat,
            "name": history.wording.name(seat),
            "email": state.names.get(str(seat), Name()).email,
            "alive": seat not in died,
            "hasGhostVote": seat not in board.ghost_votes_spent or last_hand[seat] > after,
            "drunk": role is Role.SLEEPWALKER,
            "poisoned": seat == poisoned,
            "roleClass": CLASS_OF[role],
            "roleName": history.wording.role(role),
        }
        for seat, role in state.roles_after(after).items()
    ]


def _update(history: History, phase: int) -> Json:
    state = history.state
    now, completed, night = state.phases[phase], history.completed(phase), phase % 2 == 1
    moves = sorted(now.responses.values(), key=lambda move: move.by)
    actions = [
        _action(deed.type, deed.by, deed.seats)
        | {"applied": True, "result": _result(history, deed)}
        for deed in now.deeds
    ]
    if completed:
        players = _players(history, phase, now.poisoned)
    else:
        poisoned = state.phases[phase - 1].poisoned if phase and not night else None
        players = _players(history, phase - 1, poisoned)
        chosen = [move for move in moves if night and move.verb is not MoveType.SLEEP]
        actions += [_action(m.verb, m.by, m.seats) | {"applied": False} for m in chosen]
    alive = sum(player["alive"] for player in players)
    return {
        "sent": _message(history, phase),
        "responses": {str(move.by): _response(history, move) for move in moves},
        "statements": statements(history, phase),
        "actions": actions,
        "announcements": history.announced(phase - 1) if phase > 1 else "",
        "phase_type": _phase_type(phase),
        "completed": completed,
        "player_snapshot": {
            "alive_count": alive,
            "dead_count": len(players) - alive,
            "players": players,
        },
    }


def _message(history: History, phase: int) -> str:
    """The storyteller's opening words, which are worded by the board as it stood then."""
    board = history.state.board
    then = board._replace(phase=phase, remarks=tuple(m for m in board.remarks if m.phase < phase))
    events = phase_message(Announcer(history.world, history.state._replace(board=then)))
    return "\n".join(filled(each.lines[each.take], each.facts) for each in events)


def _result(history: History, deed: AppliedAction) -> Json:
    names = [history.wording.name(seat) for seat in deed.seats]
    if deed.type == MoveType.INSPECT:
        return {"outcome": deed.result.value, "targets": list(deed.seats), "target_names": names}
    return {"outcome": deed.result.value, "target": deed.seats[0], "target_name": names[0]}


def _phase_type(phase: int) -> str:
    if phase < 2:
        return "first_night" if phase else "registration"
    return "night" if phase % 2 else "day"


def _response(history: History, move: SeatMove) -> Json:
    state = history.state
    words = state.said.responses.get(f"{phase_name(move.phase)}.{move.by}")
    return {
        "from": state.names.get(str(move.by), Name()).email or history.wording.name(move.by),
        "text": words or history.wording.label(move),
    }


def _action(kind: str, by: int | None, seats: tuple[int, ...]) -> Json:
    details: Json = {"by": by} if by else {}
    if kind == MoveType.INSPECT:
        details["targets"] = list(seats)
    else:
        details["master" if kind == MoveType.SERVE else "target"] = seats[0]
    return {"type": str(kind), "details": details}
