"""Faults that a world of any game can have, though it fits its schema."""

from collections.abc import Collection, Iterable, Iterator

from bunker_tui.files.errors import did_you_mean
from bunker_tui.files.schema import Fault


def unknown_name(name: str, known: Collection[str], noun: str, *key: str) -> Iterator[Fault]:
    """A fault at `key` if it names a thing that the world does not have."""
    if name not in known:
        yield key, f'There is no {noun} "{name}".{did_you_mean(name, known)}'


def missing_keys(needed: Iterable[str], table: Collection[str], *key: str) -> Iterator[Fault]:
    """A fault for each key that the table at `key` lacks."""
    for name in map(str, needed):
        if name not in table:
            yield (*key, name), f'This key is needed. Add "{name}".'
