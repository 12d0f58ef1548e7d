"""The format of an author's own tests, which are the TOML files in a world's `tests` folder."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bunker_tui.files.schema import Strict, validated
from bunker_tui.files.text import clean
from bunker_tui.files.toml import parse_toml
from bunker_tui.files.world_source import WorldSource, is_test_file


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Texts = Annotated[tuple[str, ...], BeforeValidator(_as_list)]
"""A list of texts, or one standing for a list of one."""


class ScriptStep(Strict):
    """A line to type, and what is expected afterwards."""

    type: str = ""
    says: Texts = ()
    not_says: Texts = ()
    refused: bool | None = None
    room: str | None = None
    phase: str | None = None
    ending: str | None = None
    flags: Texts = ()
    not_flags: Texts = ()
    carrying: Texts = ()
    not_carrying: Texts = ()


def _as_step(value: Any) -> Any:
    return {"type": value} if isinstance(value, str) else value


class GameSetup(Strict):
    """How a test's game is started."""

    name: str = ""
    seed: int = Field(0, ge=0, lt=2**62)
    set: dict[str, str | int | bool] = {}


class Script(GameSetup):
    steps: tuple[Annotated[ScriptStep, BeforeValidator(_as_step)], ...] = Field(min_length=1)


class Sentences(GameSetup):
    after: Texts = ()
    """Lines to type first. Every sentence is read from the point that they reach."""
    pass_mark: float = Field(0.8, ge=0, le=1)
    means: dict[str, Annotated[Texts, Field(min_length=1)]] = Field(min_length=1)
    """Sentences, under the intent, answer or command that each should be read as."""


class TestFile(Strict):
    script: tuple[Script, ...] = ()
    sentences: tuple[Sentences, ...] = ()


def read_test_files(source: WorldSource) -> dict[str, TestFile]:
    """By name. Raises FileError."""
    files = {}
    for name in source.names(is_test_file):
        path = source.path / name
        files[clean(name)] = validated(TestFile, parse_toml(source.read(name), path), path)
    return files
