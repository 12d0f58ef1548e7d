"""The host's answer to each request that a guest can make."""

import json

from bunker_tui.client import protocol
from bunker_tui.client.reply import Reply
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.toml import cleaned
from bunker_tui.server.hosted_game import HostedSeat
from bunker_tui.server.limits import REQUEST_LINE_BYTES
from bunker_tui.server.wire import Json, encode

_PASSAGES_SHOWN = 400


def answer(seat: HostedSeat, message: str | bytes) -> Json:
    """Text is a call from a screen or from plain mode, and bytes are a line of the protocol."""
    if isinstance(message, bytes):
        if len(message) > REQUEST_LINE_BYTES:
            return _as_json(*protocol.refuse(seat, protocol.TOO_LONG))
        return _as_json(*protocol.respond(seat, message))
    try:
        return _call(seat, _parsed(message))
    except BunkerError as error:
        return {"error": str(error)}


def _parsed(message: str) -> object:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        return None


def _call(seat: HostedSeat, request: object) -> Json:
    match request:
        case {"call": "open", "json": True}:
            reply = seat.poll()
            return _as_json(protocol.reply_json(seat, reply), reply)
        case {"call": "open"}:
            seat.client.seat.rewind()
            return _as_frame(seat, seat.poll())
        case {"call": "read"}:
            return {"passages": _passages(seat, seat.poll())}
        case {"call": "poll"}:
            return _as_frame(seat, seat.poll())
        case {"call": "type", "line": str(line), "echo": bool(echo)}:
            return _as_frame(seat, seat.type(line, echo))
        case {"call": "act", "action": dict(table), "echo": bool(echo)}:
            try:
                action = protocol.checked_action(cleaned(table))
            except RecursionError as error:
                raise BunkerError("That action is nested too deeply.") from error
            return _as_frame(seat, seat.act(action, echo))
        case {"call": "complete", "text": str(text)}:
            return {"completions": seat.client.complete(text[:LINE_CHARACTERS])}
    raise BunkerError("The host does not know that request.")


def drawing(seat: HostedSeat) -> Json:
    """What an answer needs added if it has a `display` key. A menu can take a while to work out."""
    return {"display": encode(seat.display())}


def _as_frame(seat: HostedSeat, reply: Reply) -> Json:
    return {
        "passages": _passages(seat, reply),
        "panels": encode(reply.panels),
        "command": encode(reply.command),
        "saved": seat.saved,
        "display": None,
    }


def _passages(seat: HostedSeat, reply: Reply) -> object:
    # Who else was told a thing is no business of this seat's.
    own, latest = (seat.client.seat.name,), reply.passages[-_PASSAGES_SHOWN:]
    return encode([it._replace(audience=it.audience and own) for it in latest])


def _as_json(fields: Json, reply: Reply) -> Json:
    return {"reply": fields, "notices": protocol.notices(reply), "quits": reply.quits}
