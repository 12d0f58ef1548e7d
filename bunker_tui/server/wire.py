"""What a host and its guests send each other: JSON over a WebSocket.

A guest sends one request at a time, and gets one answer for each. Between answers the host may
send NEWS, which says only that `poll` has something to show, and at last why it is closing.
"""

from typing import Any

from bunker_tui.client.commands.parsing import Command
from bunker_tui.client.display import Display
from bunker_tui.engine import panels
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.view import Ending
from bunker_tui.files.text import clean

Json = dict[str, Any]

VERSION = "1"
SOCKET = "socket"
"""After a link, the address of its seat's WebSocket."""
NEWS = {"news": True}
LINK_VARIABLE = "BUNKER_LINK"
"""Gives a browser's screen process its link."""

_RECORDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*vars(panels).values(), Command, Display, Ending, Passage)
    if hasattr(kind, "_fields")
}


def encode(value: Any) -> Any:
    """What a front end draws, as JSON. A record names its type, since a block may be of several."""
    if isinstance(value, Style):
        return {"Style": value.value}
    if isinstance(value, Action):
        return {"Action": value.to_table()}
    if isinstance(value, tuple | list):
        items = [encode(item) for item in value]
        return {type(value).__name__: items} if hasattr(value, "_fields") else items
    return value


def decode(data: Any) -> Any:
    """The inverse of `encode`. Text is cleaned, as a host need not be trusted with a terminal."""
    if isinstance(data, str):
        return clean(data)
    if isinstance(data, list):
        return tuple(map(decode, data))
    if not isinstance(data, dict):
        return data
    ((kind, content),) = data.items()
    if kind == "Style":
        return Style(content)
    return Action.from_table(content) if kind == "Action" else _RECORDS[kind](*decode(content))
