"""What a seat knows and has won, as JSON, for the protocol and for agents."""

from collections.abc import Mapping, Sequence
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.panels import Art, Panel
from bunker_tui.engine.view import View

Json = dict[str, Any]


def observation_json(view: View, panels: Sequence[Panel], features: Mapping[str, int]) -> Json:
    return {
        "seat": view.seat,
        "place": view.title,
        "phase": view.phase,
        "waiting": list(view.waiting),
        "room": view.room,
        "inventory": list(view.inventory),
        "ending": view.ending.id if view.ending else None,
        "over": view.over,
        "panels": [_panel_json(panel) for panel in panels],
        "features": {name: value for name, value in features.items() if value},
    }


def reward(view: View) -> int | None:
    """None until the game is over."""
    has_won = view.ending is not None and view.ending.wins and view.seat != WATCHER
    return int(has_won) if view.over else None


def action_json(action: Action) -> Json:
    table: Json = {"verb": action.verb, "target": action.target, "intent": action.intent}
    if action.second:
        table["second"] = action.second
    if action.args:
        table["args"] = dict(action.args)
    return table


def _panel_json(panel: Panel) -> Json:
    shown = [block for block in panel.blocks if not isinstance(block, Art)]
    blocks = [{"kind": type(block).__name__.lower(), **_plain(block)} for block in shown]
    return {"title": panel.title, "blocks": blocks}


def _plain(value: Any) -> Any:
    if isinstance(value, Action):
        return action_json(value)
    if not isinstance(value, tuple):
        return value
    items = [_plain(item) for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
