"""The `--set` options of an escape game."""

from collections.abc import Mapping
from typing import Any

from bunker_tui.engine.rules import MODEL_SEATS
from bunker_tui.files.errors import BunkerError, did_you_mean
from bunker_tui.files.text import listed

CAPACITY = "capacity"
LEARN = "learn"
_OPTIONS = (CAPACITY, LEARN, MODEL_SEATS)


def checked_options(given: Mapping[str, str], seats: list[str]) -> dict[str, Any]:
    for key in given:
        if key not in _OPTIONS:
            raise BunkerError(
                f'There is no option "{key}".{did_you_mean(key, _OPTIONS)}'
                f" The options are {listed(_OPTIONS)}."
            )
    capacity = given.get(CAPACITY, "1").strip()
    if capacity not in ("1", "2"):
        raise BunkerError(f'The option {CAPACITY} is 1 or 2, not "{capacity}".')
    named = {key: _seats_in(seats, key, given.get(key, "")) for key in (LEARN, MODEL_SEATS)}
    return {CAPACITY: int(capacity), **named}


def _seats_in(seats: list[str], key: str, value: str) -> list[str]:
    names = value.casefold().replace(",", " ").split()
    if names in (["all"], ["none"]):
        return seats if names == ["all"] else []
    for name in names:
        if name not in seats:
            raise BunkerError(
                f'The option {key} names "{name}", which is no seat.{did_you_mean(name, seats)}'
                f" The seats are {listed(seats)}."
            )
    return [seat for seat in seats if seat in names]
