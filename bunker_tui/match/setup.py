"""Checks what a new game is asked for: its seed, its options and the seats that people hold."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError, did_you_mean
from bunker_tui.files.text import one_line


def parse_options(pairs: Iterable[str]) -> dict[str, str]:
    """`--set KEY=VALUE` pairs, in any letter case."""
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in one_line(pair).lower().partition("="))
        if not (key and equals):
            raise BunkerError(f'--set takes KEY=VALUE, not "{one_line(pair)}".')
        if options.setdefault(key, value) != value:
            raise BunkerError(f'--set gives "{key}" two different values.')
    return options


def draw_seed() -> int:
    return int.from_bytes(os.urandom(6))  # Too many to search for the one that dealt a game.


def held_seats(world: AnyWorld, options: Mapping[str, Any], chosen: str | None) -> tuple[str, ...]:
    seats = world.rules.seats(options)
    if chosen is None:
        return seats[:1]
    names = [name.strip() for name in one_line(chosen).lower().split(",")]
    if names == [WATCHER] and world.has_bots:
        return ()
    for name in names:
        if name not in seats:
            known = ", ".join([*seats, WATCHER] if world.has_bots else seats)
            raise BunkerError(
                f'There is no seat "{name}".{did_you_mean(name, seats)} The seats are: {known}.'
            )
    return tuple(seat for seat in seats if seat in names)


def as_given(options: Mapping[str, object]) -> dict[str, str]:
    """Checked options as `--set` would give them."""
    return {
        key: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in options.items()
        if value != []
    }


def as_chosen(seats: Sequence[str]) -> str:
    """Held seats as `--seat` would give them."""
    return ",".join(seats) or WATCHER
