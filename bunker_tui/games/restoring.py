"""Reads a delta back into a state whose types say what it may hold."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.rules import MisfitError, S
from bunker_tui.files.schema import dotted

# Building one is slow, and is left until a save is read.
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def typed_state(kind: type[S], delta: Delta, context: dict[str, Any] | None = None) -> S:
    """Raises MisfitError, naming the first fault. `context` goes to the types' own validators."""
    try:
        state: S = _adapter(kind).validate_python(delta, context=context)
    except ValidationError as error:
        fault = error.errors()[0]
        raise MisfitError(f"{dotted(fault['loc'])}: {fault['msg']}.") from error
    return state
