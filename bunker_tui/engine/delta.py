"""A state as plain data, and the changes between two of them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Delta = dict[str, Any]
"""Text, whole numbers, booleans, lists and tables: no floats, nulls, tuples or defaults."""

Path = tuple[str | int, ...]


class Change(NamedTuple):
    """None stands for a value that is absent."""

    path: Path
    before: Any
    after: Any


def sparse(**fields: Any) -> Delta:
    """A table without its empty, zero and false fields."""
    return {name: value for name, value in fields.items() if value}


def changes(before: Any, after: Any, path: Path = ()) -> Iterator[Change]:
    """A list that only grew gives just its new items, so a long history costs no more to save."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from changes(before.get(key), after.get(key), (*path, key))
    elif _grew(before, after):
        for index in range(len(before) - 1, len(after)):
            old = before[index] if index < len(before) else None
            yield from changes(old, after[index], (*path, index))
    else:
        yield Change(path, before, after)


def applied(delta: Delta, made: Iterable[Change]) -> Delta:
    """A new delta with the changes made. Raises ValueError if they were made to another one."""
    for change in made:
        delta = _replaced(delta, change.path, change)
    return delta


def _grew(before: Any, after: Any) -> bool:
    """Whether a list kept its items, but for a last table that may still be filling up."""
    if not (isinstance(before, list) and isinstance(after, list) and 0 < len(before) <= len(after)):
        return False
    kept = len(before) - isinstance(before[-1], dict)
    return before[:kept] == after[:kept]


def _replaced(value: Any, path: Path, change: Change) -> Any:
    if not path and value == change.before:
        return change.after
    key = path[0] if path else None
    if isinstance(value, dict) and isinstance(key, str):
        table = {**value, key: _replaced(value.get(key), path[1:], change)}
        return {name: item for name, item in table.items() if item is not None}
    if isinstance(value, list) and isinstance(key, int) and 0 <= key <= len(value):
        item = _replaced(value[key] if key < len(value) else None, path[1:], change)
        return [*value[:key], *[item] * (item is not None), *value[key + 1 :]]
    raise ValueError(f"the change to {'.'.join(map(str, change.path))} does not follow")
