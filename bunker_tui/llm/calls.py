"""What goes to a model, what comes back, and the ways in which that fails."""

import json
from collections.abc import AsyncGenerator, Mapping
from functools import cache
from typing import Any, NamedTuple, Protocol

from bunker_tui.files.folders import bundled

MOST_TOKENS = 2_048
"""Far more than any answer needs, since a model's thinking counts toward it."""

REFUSED = "declined to answer"
CUT_SHORT = "stopped in the middle of its answer"
UNREADABLE = "sent an answer that can't be read"
UNREACHABLE = "can't be reached, or dropped the connection"


class Request(NamedTuple):
    model: str
    instructions: str
    """From `prompts/` alone."""
    data: Mapping[str, Any]
    """Whatever a player or a world wrote goes here, and is sent as quoted JSON."""
    schema: dict[str, Any] | None = None

    @property
    def message(self) -> str:
        return json.dumps(self.data, ensure_ascii=False)


class Piece(NamedTuple):
    text: str = ""
    tokens: int = 0
    """Used since the piece before."""


class Api(Protocol):
    """One SDK. An answer that does not end as it should raises, after its last piece."""

    def answer(self, request: Request) -> AsyncGenerator[Piece]:
        """The whole answer to a request with a schema."""

    def stream(self, request: Request) -> AsyncGenerator[Piece]: ...

    def fault(self, error: Exception) -> "ModelError": ...

    async def close(self) -> None: ...


class ModelError(Exception):
    """Its text is always our own. What a server or an SDK says may quote the key."""

    def __init__(self, cause: str, rest: float = 0) -> None:
        super().__init__(cause)
        self.rest = rest
        """Seconds before it is worth asking again."""


class SkippedError(Exception):
    """The model was not asked, or is no longer waited for. Nothing is wrong with it."""


@cache
def prompt(name: str) -> str:
    return (bundled("prompts") / f"{name}.md").read_text(encoding="utf-8").strip()
