"""A seat's moves as a short menu. Rarer ones are left to be typed."""

from collections.abc import Iterator

from bunker_tui.engine.action import Action
from bunker_tui.engine.panels import Choice
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.legal_moves import (
    OFFERED,
    legal_moves_with,
)
from bunker_tui.games.night_watch.moves import Plan, SeatMove
from bunker_tui.games.night_watch.pacts import open_proposal
from bunker_tui.games.night_watch.roles import REPLIES, MoveType, Role
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView

_GROUPS = {
    MoveType.HEDGE: "hedge",
    MoveType.ASK: "ask",
    MoveType.ACCUSE: "accuse",
    MoveType.TRUST: "trust",
    MoveType.PROPOSE: "pact",
    MoveType.NOMINATE: "nominate",
    MoveType.SHOOT: "shoot",
}


def menu(wording: Wording, view: SeatView) -> list[Choice]:
    label = wording.world.label
    groups: dict[str, list[SeatMove]] = {}
    for move in _menu_moves(view):
        if move.verb is MoveType.INSPECT:
            for seat in move.seats:
                groups.setdefault(label("menu_inspect", name=wording.name(seat)), []).append(move)
        else:
            group = _group(view, move)
            title = label(f"menu_{group}") if group else wording.label(move, view.secret)
            groups.setdefault(title, []).append(move)
    choices = [
        # A group of one is picked at once, so it must say what it does.
        Choice(title if moves[1:] else _alone(wording, view, moves[0]), (*map(to_action, moves),))
        for title, moves in groups.items()
    ]
    return [*choices, _private_help(wording, view)] if choices else []


def _private_help(wording: Wording, view: SeatView) -> Choice:
    """Advice once there is something to go on, and until then the rules or the roles."""
    if view.board.day:
        think = SeatMove(view.me, MoveType.THINK, view.board.phase)
        return Choice(wording.label(think), (to_action(think),))
    page = "roles" if view.board.phase else "rules"
    look = Action(MoveType.RECALL.value, page, seat=view.seat)
    return Choice(wording.world.label(f"menu_{page}"), (look,))


def _alone(wording: Wording, view: SeatView, move: SeatMove) -> str:
    # Spelt out, the findings would take the log's rows. The notes have them.
    if move.findings and move.role is view.secret.role:
        return wording.world.label("menu_truth", role=wording.role(move.role))
    return wording.label(move, view.secret) + wording.breach(move, view.known)


def _menu_moves(view: SeatView) -> Iterator[SeatMove]:
    board, shown = view.board, _verbs_shown(view)
    allied = any(seat != view.me and seat in board.living for seat in view.secret.team)
    for verb in (verb for verb in OFFERED if shown.get(verb, True)):
        moves = legal_moves_with(view, verb)
        if verb in (MoveType.ACCUSE, MoveType.TRUST):  # Each once, with grounds if there are any.
            moves = list({m.seats: m for m in moves if m.seats[0] in board.living}.values())
        elif verb is MoveType.WHISPER:
            moves = [m for m in moves if bool(m.plan) == allied and m.plan is not Plan.EXECUTE]
        elif verb is MoveType.PROPOSE:
            moves = [m for m in moves if m.plan is Plan.EXECUTE and view.me not in m.seats]
        elif verb is MoveType.CLAIM and view.me in board.claims:
            moves = [move for move in moves if _group(view, move) != "bluff"]
        yield from moves


def _verbs_shown(view: SeatView) -> dict[MoveType, object]:
    """For the kinds of move that are not always worth a row, whether they are now."""
    board = view.board
    cue, claim, step = board.cue_for(view.me), board.claims.get(view.me), board.step
    talking, answering = step is PhaseStep.TALK, bool(board.trial and board.cues)
    pleading = step is PhaseStep.DEFENCE or answering
    # An offer that waits for an answer takes the rows of the moves that start something new.
    free = talking and not open_proposal(view.known, view.me)
    return {
        MoveType.VOTE: not answering,
        MoveType.ABSTAIN: not answering,
        MoveType.LISTEN: answering,
        MoveType.CLAIM: step is not PhaseStep.VOTE or answering,
        MoveType.HEDGE: talking and board.stories.silent(view.me),
        MoveType.DEFEND: pleading or (cue and cue.verb is MoveType.ACCUSE and view.me in cue.seats),
        MoveType.WITHHOLD: cue and cue.topic and not answering,
        MoveType.ASK: talking or step is PhaseStep.VOTE,
        MoveType.ACCUSE: talking or pleading,
        MoveType.TRUST: talking,
        MoveType.PROPOSE: free,
        MoveType.WHISPER: free,
        MoveType.NOMINATE: step is PhaseStep.NOMINATE,
        MoveType.SHOOT: Role.MARSHAL in (view.secret.role, claim and claim.role),
        MoveType.ONE_OF: False,
        MoveType.CONFESS: False,
    }


def _group(view: SeatView, move: SeatMove) -> str | None:
    if move.private and move.verb not in REPLIES:
        return "plan" if move.plan else "whisper"
    if move.verb is MoveType.CLAIM and move.role is not view.secret.role:
        return "invent" if move.findings else "bluff"
    if move.verb is MoveType.ASK and view.board.trial:
        return "question"
    return _GROUPS.get(move.verb)
