"""An action: what a seat tries to do, however it was typed, clicked or chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bunker_tui.files.errors import BunkerError, did_you_mean

SAY = "say"
GO = "go"
OTHER = "other"
"""The intent of speech that fits no other."""
BY, BOT = "by", "bot"
"""The argument, and its value, that mark a bot's move, as when it stands in for a model."""

_TEXT_FIELDS = ("verb", "target", "intent", "second", "seat", "words")
# Deeper arguments would make a journal too deeply nested to read again.
_ARGS_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    target: str | None = None
    intent: str | None = None
    second: str | None = None
    args: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """JSON values without floats or nulls. Rules check them: a program may send anything."""
    seat: str = ""
    """Empty stands for the seat at the keyboard. The turn loop fills it in."""
    words: str = field(default="", compare=False)
    """What was spoken. It may be shown, but never decides what happens."""

    def to_table(self) -> dict[str, Any]:
        """The fields that are set, as journals store them."""
        table: dict[str, Any] = {name: v for name in _TEXT_FIELDS if (v := getattr(self, name))}
        return table | {"args": dict(self.args)} if self.args else table

    @staticmethod
    def from_table(table: object) -> "Action":
        """Reads an action from a program or a journal. Numbers may stand for seats."""
        if not isinstance(table, dict) or not isinstance(table.get("verb"), str):
            raise BunkerError('An action is an object with a "verb", such as {"verb": "look"}.')
        fields: dict[str, Any] = {}
        for name, value in table.items():
            if value is None or name == "ok":
                continue
            if name == "args":
                if not isinstance(value, dict) or not _is_plain(value):
                    raise BunkerError('"args" is an object of text, whole numbers and lists.')
                fields[name] = value
            elif name not in _TEXT_FIELDS:
                raise BunkerError(f'An action has no "{name}".{did_you_mean(name, _TEXT_FIELDS)}')
            elif isinstance(value, str) or (type(value) is int and name != "verb"):
                fields[name] = str(value).strip() if name == "words" else str(value).strip().lower()
            else:
                raise BunkerError(f'An action\'s "{name}" is text.')
        if not fields["verb"]:
            raise BunkerError("An action's \"verb\" can't be empty.")
        return Action(**{name: value for name, value in fields.items() if value != ""})


def _is_plain(value: object, depth: int = 0) -> bool:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth < _ARGS_DEPTH and all(_is_plain(item, depth + 1) for item in items)
    return isinstance(value, str | int)
