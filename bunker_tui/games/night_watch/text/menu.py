"""A seat's moves as a short menu. Rarer ones are left to be typed."""

from bunker_tui.engine.panels import Choice
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.board import PhaseStep, SeatMove, Topic
from bunker_tui.games.night_watch.legality import legal_moves
from bunker_tui.games.night_watch.roles import MoveType, Role
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView


def menu(wording: Wording, view: SeatView) -> list[Choice]:
    label = wording.world.label
    groups: dict[str, list[SeatMove]] = {}
    for move in legal_moves(view):
        if move.verb is MoveType.INSPECT:
            for seat in move.seats:
                groups.setdefault(label("menu_inspect", name=wording.name(seat)), []).append(move)
        elif _worth_showing(view, move):
            group = _group(view, move)
            title = label(f"menu_{group}") if group else wording.label(move, view.secret)
            groups.setdefault(title, []).append(move)
    if groups and view.board.day:
        think = SeatMove(view.me, MoveType.THINK, view.board.phase)
        groups[wording.label(think)] = [think]
    return [
        # A group of one is picked at once, so it must say what it does.
        Choice(title if moves[1:] else _alone(wording, view, moves[0]), (*map(to_action, moves),))
        for title, moves in groups.items()
    ]


def _alone(wording: Wording, view: SeatView, move: SeatMove) -> str:
    # Spelt out, the findings would take the log's rows. The notes have them.
    if move.findings and move.role is view.secret.role:
        return wording.world.label("menu_truth", role=wording.role(move.role))
    return wording.label(move, view.secret)


def _worth_showing(view: SeatView, move: SeatMove) -> bool:
    board = view.board
    cue, claim = board.cue_for(view.me), board.claims.get(view.me)
    match move.verb:
        case MoveType.DEFEND:
            return board.step is PhaseStep.DEFENCE or bool(
                cue and cue.verb in (MoveType.ACCUSE, MoveType.CLAIM)
            )
        case MoveType.WITHHOLD:
            return bool(cue and cue.verb is MoveType.ASK)
        case MoveType.SHOOT:
            return Role.MARSHAL in (view.secret.role, claim and claim.role)
        case MoveType.NOMINATE:
            return board.step is PhaseStep.NOMINATE
        case MoveType.ASK | MoveType.TRUST:
            return board.step is PhaseStep.TALK
        case MoveType.ACCUSE:
            return board.step is not PhaseStep.NOMINATE and move.seats[0] in board.living
        case MoveType.CLAIM if _group(view, move) == "bluff":
            return not claim or board.step is PhaseStep.TALK
    return True


def _group(view: SeatView, move: SeatMove) -> str | None:
    if move.verb is MoveType.CLAIM and move.role is not view.secret.role:
        return "invent" if move.findings else "bluff"
    if move.verb is MoveType.ASK:
        return "ask_role" if move.topic is Topic.ROLE else "ask_suspect"
    return (
        move.verb
        if move.verb in (MoveType.ACCUSE, MoveType.TRUST, MoveType.NOMINATE, MoveType.SHOOT)
        else None
    )
