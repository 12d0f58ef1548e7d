"""Turns a state made of named tuples and dataclasses into a delta, and back."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import MappingProxyType
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.rules import MisfitError, S
from bunker_tui.files.schema import dotted

DERIVED = MappingProxyType({"derived": True})
"""The `metadata` of a dataclass field that is worked out from the others, and so is not saved."""

# Building one is slow, and is left until a save is read.
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def to_delta(state: object) -> Delta:
    """The state as plain data. A field that has its default value is left out."""
    delta: Delta = _plain(state)
    return delta


def typed_state(kind: type[S], delta: Delta, context: dict[str, Any] | None = None) -> S:
    """Raises MisfitError, naming the first fault. `context` goes to the types' own validators."""
    try:
        state: S = _adapter(kind).validate_python(delta, context=context)
    except ValidationError as error:
        fault = error.errors()[0]
        raise MisfitError(f"{dotted(fault['loc'])}: {fault['msg']}.") from error
    return state


def _plain(value: Any) -> Any:
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return str(value)  # Or else a StrEnum would reach the file's writer.
    kind: Any = type(value)
    if defaults := _defaults(kind):
        return {
            name: item if type(item) in (int, str) else _plain(item)  # Most are, so spare the call.
            for name, default in defaults
            if (item := getattr(value, name)) != default
        }
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]


@cache
def _defaults(kind: Any) -> tuple[tuple[str, object], ...]:
    """Each saved field of a record, with its default. Empty for any other type."""
    if is_dataclass(kind):
        saved = (field for field in fields(kind) if field.metadata != DERIVED)
        return tuple((field.name, _default(field)) for field in saved)
    names = getattr(kind, "_fields", ())
    return tuple((name, kind._field_defaults.get(name, MISSING)) for name in names)


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()
