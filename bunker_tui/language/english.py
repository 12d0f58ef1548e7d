"""The English that is the same in every world, read from the TOML files in `data/`."""

from functools import cache
from pathlib import Path
from typing import Any

from bunker_tui.files.toml import parse_toml


@cache
def data(name: str) -> dict[str, Any]:
    """The contents of one file."""
    path = Path(__file__).with_name("data") / f"{name}.toml"
    return parse_toml(path.read_bytes(), path)


def items(text: str) -> list[str]:
    """The entries of a list that is written as one string, divided by commas."""
    return [" ".join(item.split()) for item in text.split(",")]


def inverted(table: dict[str, str]) -> dict[str, str]:
    """For a table of lists, the key under which each entry stands."""
    return {item: key for key, text in table.items() for item in items(text)}
