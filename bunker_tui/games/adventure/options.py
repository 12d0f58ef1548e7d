"""An adventure's `--set` options, which choose the flags that a game starts with."""

from collections.abc import Mapping
from typing import Any

from bunker_tui.engine.delta import sparse
from bunker_tui.games.adventure.schema import Adventure
from bunker_tui.games.common.options import OneOf, Option, SomeOf, parse_options

REMEMBERS = "remembers"
"""The option that brings flags over from the world before."""


def checked_options(adventure: Adventure, given: Mapping[str, str]) -> dict[str, Any]:
    options: dict[str, Option] = {n: OneOf(list(o.values)) for n, o in adventure.options.items()}
    if carried := [name for name, flag in adventure.flags.items() if flag.carried]:
        options[REMEMBERS] = SomeOf(carried, "flag")
    return sparse(**parse_options(given, options))


def starting_flags(adventure: Adventure, options: Mapping[str, Any]) -> frozenset[str]:
    flags = {name for name in options.get(REMEMBERS, ()) if name in adventure.flags}
    for name, option in adventure.options.items():
        default = next(iter(option.values.values()))
        flags.update(option.values.get(str(options.get(name)), default))
    return frozenset(flags)
