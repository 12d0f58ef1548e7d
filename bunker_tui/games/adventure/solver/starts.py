"""The states that a game can start in, under each setting of its options."""

from collections.abc import Iterator, Mapping
from itertools import compress, islice, product
from typing import Any, NamedTuple

from bunker_tui.engine.rules import Setup
from bunker_tui.games.adventure.options import REMEMBERS
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.solver.diagrams import TooLargeError
from bunker_tui.games.adventure.solver.domains import deciding_conditions
from bunker_tui.games.adventure.state import State

MOST_SETTINGS = 64
MOST_STARTS = 4_096


class Start(NamedTuple):
    setup: Setup
    """With only the options that were given, or that differ from their defaults."""
    state: State


def settings(rules: AdventureRules, given: Mapping[str, Any]) -> Iterator[list[Start]]:
    """Each setting of the world's options that agrees with those given, the defaults first. It
    has a start for each choice of the flags that an earlier game may hand on."""
    options = rules.queries.adventure.options
    choices: dict[str, list[Any]] = {
        name: [given[name]] if name in given else [None, *list(option.values)[1:]]
        for name, option in options.items()
    }
    remembered = [given[REMEMBERS]] if REMEMBERS in given else _remembered(rules)
    for number, values in enumerate(product(*choices.values())):
        if number == MOST_SETTINGS or len(remembered) > MOST_STARTS:
            raise TooLargeError
        chosen = [{**dict(zip(choices, values, strict=True)), REMEMBERS: r} for r in remembered]
        setups = [Setup(options={k: v for k, v in each.items() if v}) for each in chosen]
        yield [Start(setup, rules.start(setup)) for setup in setups]


def _remembered(rules: AdventureRules) -> list[list[str]]:
    """Of the carried flags, only those that decide more than wording."""
    adventure = rules.queries.adventure
    deciding = list(deciding_conditions(adventure))
    read = {flag for when in deciding for flag in (*when.flags, *when.not_flags)}
    read.update(rules.queries.points if any(when.score for when in deciding) else ())
    flags = [name for name, flag in adventure.flags.items() if flag.carried and name in read]
    choices = islice(product((False, True), repeat=len(flags)), MOST_STARTS + 1)
    return [list(compress(flags, chosen)) for chosen in choices]
