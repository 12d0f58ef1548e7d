"""Actions as anyone may send them, read into moves; and moves written back as actions."""

from collections.abc import Mapping
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import sparse
from bunker_tui.files.text import listed
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.claims import MOST_HEDGED
from bunker_tui.games.night_watch.findings import nights_to_tell, possible_findings
from bunker_tui.games.night_watch.grounds import checked, is_argument, pair_reason
from bunker_tui.games.night_watch.moves import Finding, Plan, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.pacts import last_opinion, open_proposal
from bunker_tui.games.night_watch.roles import EVIL, REPLIES, MoveType, Role, in_order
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
    to = [str(seat) for seat in move.to]
    why = sparse(why=move.why and move.why.value, witness=move.reason and move.reason.witness)
    if move.verb in REPLIES:  # The rest follows from what is answered.
        args = why | sparse(opinion=not move.plan)
        return Action(move.verb.value, to[0], args=args, seat=str(move.by))
    several = move.verb is MoveType.ONE_OF or bool(move.topic and move.addressed[1:])
    args = sparse(
        targets=seats if several else None,
        findings=[_finding_table(finding) for finding in move.findings],
        roles=[role.value for role in move.roles],
        topic=move.topic and move.topic.value,
        plan=move.plan and move.plan.value,
        whisper=to[0] if move.private else None,
        to=None if move.private else to,
    )
    if several:
        seats = []
    target = move.role.value if move.role else next(iter(seats), None)
    second = seats[1] if len(seats) > 1 else None
    return Action(move.verb.value, target, second=second, args=args | why, seat=str(move.by))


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
    if verb is MoveType.WHISPER:
        return MoveType.SAY
    if verb is MoveType.PASS and view.board.trial and view.board.cues:
        return MoveType.LISTEN
    return _PASSING.get(view.board.step, verb) if verb is MoveType.PASS else verb


def to_move(world: WorldSchema, view: SeatView, action: Action) -> SeatMove:
    """Raises RefusedError if the action is malformed. Whether it is allowed is another matter."""
    verb = verb_of(view, action)
    move = SeatMove(view.me, verb, view.board.phase, reason=_reason(view, action.args))
    if verb in REPLIES:
        return _reply(view, move, action)
    ear = action.args.get("whisper")
    if action.verb == MoveType.WHISPER and not (ear := ear or action.target):
        raise RefusedError("needs_one")
    if ear is not None:
        move = move._replace(to=(_seat(view, ear),), private=True)
    if verb is MoveType.CLAIM:
        role = _role(world, action.target or action.args.get("role"))
        return move._replace(role=role, findings=_findings(world, view, role, action.args))
    if verb is MoveType.HEDGE:
        roles = _roles(world, action)
        if not 2 <= len(roles) <= MOST_HEDGED:
            raise RefusedError("needs_roles")
        return move._replace(roles=roles)
    if verb is MoveType.CONFESS:
        return move._replace(roles=in_order({*_roles(world, action)} & {*EVIL})[:1])
    if verb is MoveType.PROPOSE:
        return _proposal(world, view, move, action)
    if verb in (*AIMED, MoveType.INSPECT, MoveType.VOTE, MoveType.ONE_OF):
        return _aimed(view, move, action)
    return move


def _aimed(view: SeatView, move: SeatMove, action: Action) -> SeatMove:
    named = [action.target, action.second, *map(action.args.get, ("target", "master"))]
    named += _as_list(action.args.get("targets"))
    seats = tuple(_seat(view, each) for each in named if each is not None)
    if move.verb is MoveType.INSPECT:
        if len(seats) != 2 or seats[0] == seats[1]:
            raise RefusedError("needs_two")
        return move._replace(seats=tuple(sorted(seats)))
    if move.verb is MoveType.ONE_OF:
        if not 2 <= len(seats := tuple(sorted({*seats}))) <= MOST_HEDGED:
            raise RefusedError("needs_few")
        return move._replace(seats=seats, reason=pair_reason(view.board, seats))
    if not seats and move.verb is not MoveType.VOTE:
        raise RefusedError("needs_one")
    if move.verb is MoveType.ASK:
        return _question(move, seats, action)
    if move.reason and is_argument(move):
        move = move._replace(reason=checked(view.board, seats[0], move.reason))
    return move._replace(seats=seats[:1])


def _proposal(world: WorldSchema, view: SeatView, move: SeatMove, action: Action) -> SeatMove:
    word = action.args.get("plan", Plan.EXECUTE)
    if word not in list(Plan):
        raise RefusedError("no_such_plan", word=str(word), plans=listed(list(Plan), "or"))
    to = tuple(sorted({_seat(view, each) for each in _as_list(action.args.get("to"))}))
    move = move._replace(plan=Plan(word), to=move.to or to)
    if move.plan is Plan.BLUFF:
        return move._replace(roles=_roles(world, action)[:1] or (_role(world, ""),))
    return _aimed(view, move, action)


def _reply(view: SeatView, move: SeatMove, action: Action) -> SeatMove:
    """It answers an open proposal if there is one, and otherwise the last opinion given."""
    by = _seat(view, action.target) if action.target else None
    proposal = None if action.args.get("opinion") else open_proposal(view.known, view.me, by)
    if not (said := proposal or last_opinion(view.known, view.me, by)):
        raise RefusedError("nothing_proposed")
    return reply_to(said, move)


def reply_to(said: SeatMove, reply: SeatMove) -> SeatMove:
    """The reply, with the subject of what it answers. A whisper is answered in a whisper."""
    return reply._replace(
        seats=said.seats, roles=said.roles, plan=said.plan, to=(said.by,), private=said.private
    )


def _roles(world: WorldSchema, action: Action) -> tuple[Role, ...]:
    named = [action.target, action.second, *_as_list(action.args.get("roles"))]
    return in_order([_role(world, each) for each in named if each is not None])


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
