"""The JSON protocol of docs/protocol.md: one request in, one reply out."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from bunker_tui.client.client import Client
from bunker_tui.client.observation import Json, action_json, observation_json, reward
from bunker_tui.client.plan import OpenQuestion, Plan
from bunker_tui.client.reply import Reply
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.files.errors import BunkerError, did_you_mean
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.text import listed, one_line
from bunker_tui.files.toml import cleaned
from bunker_tui.narrator.plain import panels_text, passages_text

TOO_LONG = f"That is too long: a line has at most {LINE_CHARACTERS:,} characters."

_KINDS = ("text", "action", "parse", "legal", "observe")
_QUOTED_KINDS = listed([f'"{kind}"' for kind in _KINDS])
_SHAPE = f'A request is an object with one of {_QUOTED_KINDS}, and perhaps a "seat".'


class Seats(Protocol):
    """The seats that requests can reach: a keyboard's, or one guest's."""

    client: Client
    """The one that the last reply was for."""

    @property
    def saved(self) -> bool: ...

    def type(self, line: str, echo: bool = True, seat: str | None = None) -> Reply: ...

    def act(self, action: Action, echo: bool = False, seat: str | None = None) -> Reply: ...

    def parse(self, line: str, reply: Reply) -> Plan: ...

    def poll(self, seat: str | None = None) -> Reply: ...


class JsonRequest(NamedTuple):
    kind: str
    value: Any
    seat: str | None


def respond(seats: Seats, line: str | bytes) -> tuple[Json, Reply]:
    """The reply to one request line, as JSON and as it is. A bad request gets an `error`."""
    try:
        return _answer(seats, _parsed(line))
    except BunkerError as error:
        return refuse(seats, str(error))


def refuse(seats: Seats, reason: str) -> tuple[Json, Reply]:
    reply = Reply(error=reason)
    return reply_json(seats, reply) | {"text": reason}, reply


def reply_json(seats: Seats, reply: Reply) -> Json:
    seat = seats.client.seat
    view = seat.view
    shown = [it for it in reply.passages if it.style is not Style.TYPED or it.text != reply.line]
    text = passages_text(shown)
    return {
        "turn": view.turn,
        "actions": [action_json(action) | {"ok": outcome.ok} for action, outcome in reply.moves],
        "text": f"{text}\n{panels_text(reply.panels)}".strip() if reply.panels else text,
        **_question(seats.client.dialogue.question),
        "by": reply.by,
        "hint": reply.hint._asdict() if reply.hint else None,
        "error": reply.error,
        "room": view.room,
        "phase": view.phase,
        "flags": view.flags,
        "inventory": view.inventory,
        "ending": view.ending.id if view.ending else None,
        "over": view.over,
        "reward": reward(view),
        "observation": None,
        "hash": seat.hash,
        "saved": seats.saved,
        "seat": view.seat,
        "waiting": view.waiting,
    }


def notices(reply: Reply) -> list[str]:
    """What goes to stderr beside a reply."""
    return [it.text for it in reply.passages if it.style is Style.NOTICE and it.text != reply.error]


def _parsed(line: str | bytes) -> JsonRequest:
    try:
        request = json.loads(line)
        if not isinstance(request, dict):
            raise BunkerError(_SHAPE)
        for key in request.keys() - {*_KINDS, "seat"}:
            advice = did_you_mean(key, [*_KINDS, "seat"])
            raise BunkerError(f'A request has no "{one_line(key)[:40]}".{advice} {_SHAPE}')
        (kind,) = request.keys() - {"seat"}
        value = cleaned(request[kind]) if kind == "action" else request[kind]
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BunkerError(f"That is not JSON in UTF-8. {_SHAPE}") from error
    except ValueError as error:
        raise BunkerError(_SHAPE) from error
    seat = request.get("seat")
    if not (seat is None or isinstance(seat, str) or type(seat) is int):
        raise BunkerError('"seat" is text, or a whole number.')
    return JsonRequest(kind, value, None if seat is None else one_line(str(seat)).lower()[:40])


def _answer(seats: Seats, request: JsonRequest) -> tuple[Json, Reply]:
    fields: Json = {}
    match request:
        case "text", str(line), seat:
            reply = seats.type(line, seat=seat)
        case "action", table, seat:
            reply = seats.act(checked_action(table), seat=seat)
        case "parse", str(line), seat:
            reply = seats.poll(seat)
            fields = _plan_fields(seats.client, seats.parse(line, reply), reply)
        case "legal", True, seat:
            reply = seats.poll(seat)
            fields = {"ask": None, "options": _listed(seats.client.seat.legal())}
        case "observe", True, seat:
            reply = seats.poll(seat)
            world, view = seats.client.seat.world, seats.client.seat.view
            shown = world.presenter.panels(view), world.encoding.features(view)
            fields = {"observation": observation_json(view, *shown)}
        case _:
            raise BunkerError('"text" and "parse" take a string, "legal" and "observe" true.')
    return reply_json(seats, reply) | fields, reply


def checked_action(table: object) -> Action:
    """An action as a program sent it. Raises BunkerError."""
    if len(json.dumps(table, ensure_ascii=False)) > 2 * LINE_CHARACTERS:
        raise BunkerError(f"An action's text has at most {LINE_CHARACTERS:,} characters.")
    return Action.from_table(table)


def _plan_fields(client: Client, plan: Plan, reply: Reply) -> Json:
    news = passages_text(it for it in reply.passages if it.style is not Style.NOTICE)
    told = client.dialogue.wording(plan.question) if plan.question else plan.message
    return {
        "actions": _listed(plan.actions),
        "text": f"{news}\n{told}".strip(),
        **_question(plan.question),
        "by": plan.by,
        "error": plan.message if plan.past_limit else None,
    }


def _question(question: OpenQuestion | None) -> Json:
    if question is None:
        return {"ask": None, "options": []}
    return {"ask": question.kind, "options": _listed(question.options)}


def _listed(actions: Iterable[Action]) -> list[Json]:
    return list(map(action_json, actions))
