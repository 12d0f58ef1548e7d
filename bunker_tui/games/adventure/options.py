"""An adventure's `--set` options, which choose the flags that a game starts with."""

from collections.abc import Mapping
from typing import Any

from bunker_tui.files.errors import BunkerError, did_you_mean
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.schema import Adventure

REMEMBERS = "remembers"
"""The option that brings flags over from the world before."""


def checked_options(adventure: Adventure, given: Mapping[str, str]) -> dict[str, Any]:
    choices = {name: list(option.values) for name, option in adventure.options.items()}
    if carried := [name for name, flag in adventure.flags.items() if flag.carried]:
        choices[REMEMBERS] = carried
    options = {}
    for written, text in given.items():
        key = written.strip().lower()
        if key not in choices:
            known = f"Its options are: {', '.join(choices)}." if choices else "It has no options."
            raise BunkerError(f'This adventure has no option "{written}". {known}')
        text = text.strip().lower()
        values = [v.strip() for v in text.split(",") if v.strip()] if key == REMEMBERS else [text]
        for value in values:
            if value not in choices[key]:
                advice = did_you_mean(value, choices[key])
                raise BunkerError(
                    f'"{key}" can be {listed(choices[key], "or")}, not "{value}".{advice}'
                )
        options[key] = ",".join(values)
    return options


def starting_flags(adventure: Adventure, options: Mapping[str, Any]) -> frozenset[str]:
    remembered = str(options.get(REMEMBERS, "")).split(",")
    flags = {name for name in remembered if name in adventure.flags}
    for name, option in adventure.options.items():
        default = next(iter(option.values.values()))
        flags.update(option.values.get(str(options.get(name)), default))
    return frozenset(flags)
