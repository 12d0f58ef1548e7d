"""Play by JSON Lines: one reply for the opening, then one for each request."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from bunker_tui.cli.printing import warn
from bunker_tui.cli.sitting import sitting
from bunker_tui.client.launch import FrontEndCapabilities, Launch, Opener
from bunker_tui.client.reply import Reply
from bunker_tui.client.session import Session
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import LINE_CHARACTERS, MEGABYTE
from bunker_tui.files.toml import cleaned
from bunker_tui.narrator.plain import panels_text, passages_text

Json = dict[str, Any]

_REQUESTS = 'A request is an object with one of "text", "action", "parse" and "legal".'
_encoded = json.JSONEncoder(check_circular=False).encode


def play_json(launch: Launch, opener: Opener) -> int:
    with sitting(launch, opener, FrontEndCapabilities()) as session:
        _send(_reply(session, session.open()))
        for line in _lines():
            try:
                _send(_answer(session, _request(line)))
            except BunkerError as error:
                _send(_reply(session, Reply(error=str(error))) | {"text": str(error)})
            if session.reply.wish == "quit":
                break
    return 0


def _lines() -> Iterator[bytes | None]:
    """None for a line too long to keep."""
    while line := sys.stdin.buffer.readline(MEGABYTE):
        whole = len(line) < MEGABYTE
        while len(line) == MEGABYTE and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MEGABYTE)
        yield line if whole else None


def _request(line: bytes | None) -> tuple[str, Any]:
    if line is None:
        raise BunkerError(f"That is too long: a line has at most {LINE_CHARACTERS:,} characters.")
    try:
        request = json.loads(line)
        kinds = [k for k in ("text", "action", "parse", "legal") if k in request]
        (kind,) = kinds
        return kind, cleaned(request[kind]) if kind == "action" else request[kind]
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BunkerError(f"That is not JSON in UTF-8. {_REQUESTS}") from error
    except (TypeError, ValueError) as error:
        raise BunkerError(_REQUESTS) from error


def _answer(session: Session, request: tuple[str, Any]) -> Json:
    match request:
        case "text", str(line):
            return _reply(session, session.type(line))
        case "action", table:
            if len(json.dumps(table, ensure_ascii=False)) > 2 * LINE_CHARACTERS:
                raise BunkerError(f"An action's text has at most {LINE_CHARACTERS:,} characters.")
            return _reply(session, session.act(Action.from_table(table)))
        case "parse", str(line):
            plan = session.parse(line)
            question = plan.question
            return _reply(session, Reply(passages=session.reply.passages, by=plan.by)) | {
                "actions": _listed(move.action for move in plan.moves),
                "text": session.dialogue.wording(question) if question else plan.message,
                "ask": question.kind if question else None,
                "options": _listed(question.options if question else ()),
                "error": plan.message if plan.past_limit else None,
            }
        case "legal", True:
            return _reply(session, Reply()) | {
                "ask": None,
                "options": _listed(session.game.legal()),
            }
    raise BunkerError('"text" and "parse" take a string, and "legal" takes true.')


def _reply(session: Session, reply: Reply) -> Json:
    view, question = session.view, session.dialogue.question
    passages = reply.passages
    if passages and passages[0].style is Style.TYPED and reply.by is not None:
        passages = passages[1:]
    for passage in passages:
        if passage.style is Style.NOTICE and passage.text != reply.error:
            warn(passage.text)
    text = passages_text(passages)
    return {
        "turn": view.turn,
        "actions": [_action(move.action) | {"ok": move.outcome.ok} for move in reply.moves],
        "text": f"{text}\n{panels_text(reply.panels)}".strip() if reply.panels else text,
        "ask": session.ask,
        "options": _listed(question.options) if question else [],
        "by": reply.by,
        "hint": reply.hint._asdict() if reply.hint else None,
        "error": reply.error,
        "room": view.room,
        "phase": view.phase,
        "flags": view.flags,
        "inventory": view.inventory,
        "ending": view.ending.id if view.ending else None,
        "over": view.over,
        "hash": session.game.hash,
        "saved": session.saved,
        "seat": view.seat,
        "waiting": view.waiting,
    }


def _listed(actions: Iterable[Action]) -> list[Json]:
    return list(map(_action, actions))


def _action(action: Action) -> Json:
    table: Json = {"verb": action.verb, "target": action.target, "intent": action.intent}
    if action.second:
        table["second"] = action.second
    if action.args:
        table["args"] = dict(action.args)
    return table


def _send(reply: Json) -> None:
    sys.stdout.write(_encoded(reply) + "\n")
    sys.stdout.flush()
