"""A seat's moves as a short menu. Rarer ones are left to be typed."""

from bunker_tui.engine.panels import Choice
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.board import Move, Step, Topic
from bunker_tui.games.night_watch.legality import legal_moves
from bunker_tui.games.night_watch.roles import Role, Verb
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView


def menu(wording: Wording, view: SeatView) -> list[Choice]:
    label = wording.script.label
    groups: dict[str, list[Move]] = {}
    for move in legal_moves(view):
        if move.verb is Verb.INSPECT:
            for seat in move.seats:
                groups.setdefault(label("menu_inspect", name=wording.name(seat)), []).append(move)
        elif _worth_showing(view, move):
            group = _group(view, move)
            title = label(f"menu_{group}") if group else wording.label(move, view.secret)
            groups.setdefault(title, []).append(move)
    if groups and view.board.day:
        think = Move(view.me, Verb.THINK, view.board.phase)
        groups[wording.label(think)] = [think]
    return [
        # A group of one is picked at once, so it must say what it does.
        Choice(title if moves[1:] else _alone(wording, view, moves[0]), (*map(to_action, moves),))
        for title, moves in groups.items()
    ]


def _alone(wording: Wording, view: SeatView, move: Move) -> str:
    # Spelt out, the findings would take the log's rows. The notes have them.
    if move.findings and move.role is view.secret.role:
        return wording.script.label("menu_truth", role=wording.role(move.role))
    return wording.label(move, view.secret)


def _worth_showing(view: SeatView, move: Move) -> bool:
    board = view.board
    cue, claim = board.cue_for(view.me), board.claims.get(view.me)
    match move.verb:
        case Verb.DEFEND:
            return board.step is Step.DEFENCE or bool(cue and cue.verb in (Verb.ACCUSE, Verb.CLAIM))
        case Verb.WITHHOLD:
            return bool(cue and cue.verb is Verb.ASK)
        case Verb.SHOOT:
            return Role.MARSHAL in (view.secret.role, claim and claim.role)
        case Verb.NOMINATE:
            return board.step is Step.NOMINATE
        case Verb.ASK | Verb.TRUST:
            return board.step is Step.TALK
        case Verb.ACCUSE:
            return board.step is not Step.NOMINATE and move.seats[0] in board.living
        case Verb.CLAIM if _group(view, move) == "bluff":
            return not claim or board.step is Step.TALK
    return True


def _group(view: SeatView, move: Move) -> str | None:
    if move.verb is Verb.CLAIM and move.role is not view.secret.role:
        return "invent" if move.findings else "bluff"
    if move.verb is Verb.ASK:
        return "ask_role" if move.topic is Topic.ROLE else "ask_suspect"
    return move.verb if move.verb in (Verb.ACCUSE, Verb.TRUST, Verb.NOMINATE, Verb.SHOOT) else None
