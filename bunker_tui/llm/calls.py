"""What goes to a model, what comes back, and the ways in which that fails."""

import json
from collections.abc import AsyncGenerator, Mapping
from functools import cache
from typing import Any, NamedTuple, Protocol

from bunker_tui.files.folders import bundled

MAX_TOKENS = 2_048
"""Far more than any answer needs, since a model's thinking counts toward it."""

REFUSED = "declined to answer"
CUT_SHORT = "stopped in the middle of its answer"
UNREADABLE = "sent an answer that can't be read"
UNREACHABLE = "can't be reached, or dropped the connection"


class ModelRequest(NamedTuple):
    """One call to a model."""

    model: str
    instructions: str
    """From `prompts/` alone."""
    data: Mapping[str, Any]
    """Whatever a player or a world wrote goes here, and is sent as quoted JSON."""
    schema: dict[str, Any] | None = None
    """The JSON Schema of the answer, if that is not free text."""
    background: Mapping[str, Any] = {}
    """Data that seldom changes between calls. It is sent first, so that providers can cache it."""


class Chunk(NamedTuple):
    """One part of a streamed answer."""

    text: str = ""
    tokens: int = 0
    """Used since the chunk before."""
    thinking: bool = False


class Api(Protocol):
    """One provider's SDK."""

    def stream(self, request: ModelRequest, low_effort: bool) -> AsyncGenerator[Chunk]:
        """An answer that does not end as it should raises, after its last chunk."""

    def explain(self, error: Exception) -> "ModelError":
        """What the SDK raised, in the game's own words."""

    async def close(self) -> None: ...


class ModelError(Exception):
    """A failed call. Its text is always our own, since a server's may quote the key."""

    def __init__(self, cause: str, rest: float = 0) -> None:
        super().__init__(cause)
        self.rest = rest
        """Seconds before it is worth asking again."""


class BadRequestError(ModelError):
    """The server refused the request's form, which may only mean an option that it lacks."""


class SkippedError(Exception):
    """The model was not asked, or is no longer waited for. Nothing is wrong with it."""


def as_json(data: Mapping[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False)


@cache
def prompt(name: str) -> str:
    """The text of `prompts/NAME.md`."""
    return (bundled("prompts") / f"{name}.md").read_text(encoding="utf-8").strip()
