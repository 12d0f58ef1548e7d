"""Checks the references of a world that breaks the schema, so that all its faults come at once."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from bunker_tui.files.schema import Fault, Key, faults
from bunker_tui.files.toml import Table
from bunker_tui.games.adventure.references import References
from bunker_tui.games.adventure.schema import Adventure

_FILLER = "faulty-value"
_STAND_INS: tuple[Any, ...] = (_FILLER, 1, {})
"""Tried in turn for a value that can't just be left out."""
_MOST_ROUNDS = 12
_UNKNOWN_NAME = re.compile(r'There is no (\S+)[^"]* "([^".]*)')


def remaining_faults(document: Table) -> list[Fault]:
    """The faults of what is left without the bad keys, but for any that their loss would cause."""
    salvage = _Salvage(deepcopy(document))
    for _ in range(_MOST_ROUNDS):
        try:
            adventure = Adventure.model_validate(salvage.document)
        except ValidationError as error:
            for key in dict.fromkeys(key for key, _ in faults(Adventure, error)):
                salvage.mend(key)
        else:
            return [fault for fault in References(adventure).check() if salvage.trusts(*fault)]
    return []


class _Salvage:
    def __init__(self, document: Table) -> None:
        self.document = document
        self._tries: Counter[Key] = Counter()
        self._mended: set[Key] = set()
        self._lost = {_FILLER}
        """Names that a bad key may have been meant to declare, or to say something of."""

    def mend(self, key: Key) -> None:
        key, parent = self._written(key)
        last = key[-1]
        is_there = isinstance(parent, list) or last in parent
        self._lost.update(_names(parent[last]) if is_there else (), map(str, key[1:2]))
        self._lost.update(str(name).lower() for name in key[1:2])
        if is_there and isinstance(parent, dict) and not self._tries[key]:
            del parent[last]
        else:
            parent[last] = deepcopy(_STAND_INS[self._tries[key] % len(_STAND_INS)])
            self._tries[key] += 1
        self._mended.add(key)

    def trusts(self, key: Key, message: str) -> bool:
        if any(key[: len(mended)] == mended for mended in self._mended):
            return False
        if unknown := _UNKNOWN_NAME.match(message):
            owner = unknown[1] if " state " in unknown[0] else None
            return self._lost.isdisjoint([owner, unknown[2]])
        return all(mended[:2] != key[:2] for mended in self._mended)

    def _written(self, key: Key) -> tuple[Key, Any]:
        """The key as far as it is written out, short forms aside, and the table that holds it."""
        written: list[str | int] = []
        parent: Any = None
        value: Any = self.document
        for part in key:
            if isinstance(part, int) and isinstance(value, dict):
                continue  # One table, written in place of a list of one.
            if not isinstance(value, list if isinstance(part, int) else dict):
                break
            written.append(part)
            parent = value
            value = parent[part] if isinstance(part, int) else parent.get(part)
        return tuple(written), parent


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _names(item)
