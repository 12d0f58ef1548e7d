"""The `[world]` table, which every world has whatever its game."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from bunker_tui.files.schema import Strict

WORLD_FORMAT = 1


def _check_id(value: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", value):
        mended = re.sub(r"[^a-z0-9_-]+", "_", value.strip().lower()).strip("_-")[:64]
        advice = f' Try "{mended}".' if mended else ""
        raise ValueError(f"An id has only lower-case letters, digits, _ and -.{advice}")
    return value


def _check_format(value: int) -> int:
    if value > WORLD_FORMAT:
        raise ValueError(f"Format {value} is newer than this game reads. Update the game.")
    return value


Id = Annotated[str, AfterValidator(_check_id)]


class Header(Strict):
    id: Id
    title: str
    format: Annotated[int, Field(ge=1), AfterValidator(_check_format)] = WORLD_FORMAT
    version: Annotated[str, Field(coerce_numbers_to_str=True)] = "1"
    """The author's own. Saves record it."""
    game: Literal["adventure", "escape", "hidden_roles"] = "adventure"
    blurb: str = ""
    """One line, for lists of worlds."""
    author: str = ""


class HasHeader(BaseModel):
    world: Header
