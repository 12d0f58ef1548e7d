"""The `--set` options of a game of hidden roles."""

from collections.abc import Mapping
from typing import Any

from bunker_tui.engine.rules import MODEL_SEATS
from bunker_tui.files.errors import BunkerError, did_you_mean
from bunker_tui.games.night_watch.roles import COUNTS

DEFAULTS = {"seats": "7", "good": "reasoning", MODEL_SEATS: ""}
_GOOD_BOTS = ("reasoning", "random")


def checked_options(given: Mapping[str, str]) -> dict[str, Any]:
    chosen = DEFAULTS | {key.strip().lower(): text.strip().lower() for key, text in given.items()}
    for key in chosen:
        if key not in DEFAULTS:
            raise BunkerError(
                f'There is no option "{key}".{did_you_mean(key, DEFAULTS)}'
                f" The options are: {', '.join(DEFAULTS)}."
            )
    if chosen["seats"] not in map(str, COUNTS):
        raise BunkerError(
            f'"seats" is a number from {min(COUNTS)} to {max(COUNTS)}, not "{chosen["seats"]}".'
        )
    if chosen["good"] not in _GOOD_BOTS:
        raise BunkerError(f'"good" is {" or ".join(_GOOD_BOTS)}, not "{chosen["good"]}".')
    seats = int(chosen["seats"])
    models = list(dict.fromkeys(chosen[MODEL_SEATS].replace(",", " ").split()))
    for seat in models:
        if seat not in map(str, range(1, seats + 1)):
            raise BunkerError(f'"{MODEL_SEATS}" lists seats from 1 to {seats}, not "{seat}".')
    return {"seats": seats, "good": chosen["good"], MODEL_SEATS: sorted(models, key=int)}
