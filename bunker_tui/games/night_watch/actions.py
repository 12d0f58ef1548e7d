"""Actions as anyone may send them, read into moves; and moves written back as actions."""

from collections.abc import Mapping
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import sparse
from bunker_tui.games.night_watch.board import Finding, PhaseStep, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.findings import nights_to_tell, possible_findings
from bunker_tui.games.night_watch.roles import MoveType, Role
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.view import SeatView, seat_number

AIMED = (
    *(
        MoveType.POISON,
        MoveType.PROTECT,
        MoveType.KILL,
        MoveType.SERVE,
        MoveType.SHOOT,
        MoveType.NOMINATE,
    ),
    *(MoveType.ACCUSE, MoveType.TRUST, MoveType.ASK),
)
"""The verbs that need one player."""

_VERBS = {verb.value: verb for verb in MoveType} | {"wait": MoveType.PASS, "serve": MoveType.SERVE}
_PASSING = {
    PhaseStep.NIGHT: MoveType.SLEEP,
    PhaseStep.VOTE: MoveType.ABSTAIN,
    PhaseStep.REGISTER: MoveType.REGISTER,
}


class RefusedError(Exception):
    """Leaves a check early. `execute` turns it into an outcome, so it never escapes the rules."""

    def __init__(self, reason: str, **facts: str) -> None:
        self.reason = reason
        self.facts = facts


def to_action(move: SeatMove) -> Action:
    seats = [str(seat) for seat in move.seats]
    several = len(move.addressed) > 1
    args = sparse(
        targets=seats if several else None,
        findings=[_finding_table(finding) for finding in move.findings],
        topic=move.topic and move.topic.value,
        why=move.reason and move.reason.why.value,
        witness=move.reason and move.reason.witness,
    )
    if several:
        seats = []
    target = move.role.value if move.role else next(iter(seats), None)
    second = seats[1] if len(seats) > 1 else None
    return Action(move.verb.value, target, second=second, args=args, seat=str(move.by))


def _finding_table(finding: Finding) -> dict[str, Any]:
    role = finding.role and finding.role.value
    return {"night": finding.night} | sparse(
        seats=list(finding.seats), role=role, number=finding.number
    )


def verb_of(view: SeatView, action: Action) -> MoveType:
    verb = _VERBS.get(action.verb)
    if verb is None:
        raise RefusedError("unknown_verb", word=action.verb)
    if verb is MoveType.VOTE and action.args.get("vote", True) in (False, "no"):
        return MoveType.ABSTAIN
    return _PASSING.get(view.board.step, verb) if verb is MoveType.PASS else verb


def to_move(world: WorldSchema, view: SeatView, action: Action) -> SeatMove:
    """Raises RefusedError if the action is malformed. Whether it is allowed is another matter."""
    verb = verb_of(view, action)
    move = SeatMove(view.me, verb, view.board.phase, reason=_reason(view, action.args))
    if verb is MoveType.CLAIM:
        role = _role(world, action.target or action.args.get("role"))
        return move._replace(role=role, findings=_findings(world, view, role, action.args))
    if verb not in (*AIMED, MoveType.INSPECT, MoveType.VOTE):
        return move
    named = [action.target, action.second, *map(action.args.get, ("target", "master"))]
    named += _as_list(action.args.get("targets"))
    seats = tuple(_seat(view, each) for each in named if each is not None)
    if verb is MoveType.INSPECT:
        if len(seats) != 2 or seats[0] == seats[1]:
            raise RefusedError("needs_two")
        return move._replace(seats=tuple(sorted(seats)))
    if not seats and verb is not MoveType.VOTE:
        raise RefusedError("needs_one")
    if verb is MoveType.ASK:
        return _question(move, seats, action)
    return move._replace(seats=seats[:1])


def _question(move: SeatMove, seats: tuple[int, ...], action: Action) -> SeatMove:
    topic = action.args.get("topic") or action.intent
    if len(seats) > 1 and (action.second or topic == Topic.OPINION):
        return move._replace(seats=seats[:2], topic=Topic.OPINION)
    known = [each for each in Topic if each == topic and each is not Topic.OPINION]
    return move._replace(seats=tuple(dict.fromkeys(seats)), topic=known[0] if known else Topic.ROLE)


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _seat(view: SeatView, named: object) -> int:
    word = str(named).strip()
    if number := seat_number(view.board, word):
        return number
    for seat, name in enumerate(view.names, 1):
        if name.casefold() == word.casefold():
            return seat
    raise RefusedError("no_such_seat", word=word, seats=str(view.board.seats))


def _role(world: WorldSchema, named: object) -> Role:
    word = str(named or "").strip().casefold()
    for role, text in world.role.items():
        if word in (role, text.name.casefold()):
            return role
    raise RefusedError("no_such_role", word=word)


def _reason(view: SeatView, args: Mapping[str, Any]) -> Reason | None:
    if "why" not in args or args["why"] not in list(Why):
        return None
    return Reason(Why(args["why"]), seat_number(view.board, str(args.get("witness"))) or None)


def _findings(
    world: WorldSchema, view: SeatView, role: Role, args: Mapping[str, Any]
) -> tuple[Finding, ...]:
    """Lies are welcome, but only of a kind that the role could have been told."""
    board, findings = view.board, {}
    nights = nights_to_tell(board, view.me, role)
    impossible = RefusedError(
        "impossible_finding", role=world.role[role].name, ability=world.role[role].ability
    )
    for table in _as_list(args.get("findings")):
        if not isinstance(table, dict) or not nights:
            raise impossible
        night = table.get("night", nights[-1])
        if night not in nights:
            raise impossible
        seats = tuple(sorted(_seat(view, each) for each in _as_list(table.get("seats"))))
        shown = _role(world, table["role"]) if "role" in table else None
        fitting = [
            each
            for each in possible_findings(board, view.me, role, int(night))
            if (each.role, each.number) == (shown, table.get("number", 0))
            and (not seats or seats == each.seats)
        ]
        if len(fitting) != 1:
            raise impossible
        findings[night] = fitting[0]
    return tuple(findings[night] for night in sorted(findings))
