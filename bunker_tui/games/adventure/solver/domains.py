"""Works out, from the world as written, the values that each variable can ever have."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.schema import Adventure, Condition, Range
from bunker_tui.games.adventure.solver.diagrams import TooLargeError
from bunker_tui.games.adventure.solver.variables import (
    ABOARD,
    ENDING,
    OVER,
    QUESTION,
    ROOM,
    Domains,
    Kind,
    Variable,
)
from bunker_tui.games.adventure.state import HERE, PLAYER, WORN, State

MOST_COUNTED = 2_000
"""The most values of one counter that a search will tell apart."""
_FEW_RESTING_PLACES = 2_000
"""Up to this many pairs of a thing and a room, a tidy search allows for all of them at once."""


def domains_of(
    queries: WorldQueries,
    book: Rulebook,
    starts: Sequence[State],
    strays: Iterable[tuple[str, str]],
    tidy: bool,
) -> Domains:
    """`strays` are more places that things may be in. If `tidy`, the player puts none away."""
    a = queries.adventure
    found: dict[Variable, Sequence[Any]] = {
        OVER: (False, True),
        ENDING: (None, *a.endings),
        QUESTION: (None, *book.questions),
    }
    for name, room in a.rooms.items():
        found[Variable(Kind.VISITED, name)] = (True,) if name == a.story.start else (False, True)
        for way in (way for way, exit in room.exits.items() if exit.locked):
            found[Variable(Kind.UNLOCKED, exit_id(name, way))] = (False, True)
    written = written_flags(a)
    for name in a.flags:  # One that no rule changes stays as an option has set it.
        at_first = sorted({name in start.flags for start in starts})
        found[Variable(Kind.FLAG, name)] = (False, True) if name in written else at_first
    found |= _numbers(a)
    for name in queries.first_states:
        owner = a.rooms.get(name) or a.things[name]
        found[Variable(Kind.STATE, name)] = _distinct(*owner.states)
    # The room is tested first. One action reads other things in each room, such as each door's
    # key, and a diagram that came to the room last would have to remember them all.
    seats = (name for name, thing in a.things.items() if thing.enterable)
    found |= _places(queries, strays, tidy) | {ABOARD: _distinct(a.player.aboard, None, *seats)}
    return found | {ROOM: _distinct(a.story.start, *a.rooms)}


def written_flags(a: Adventure) -> frozenset[str]:
    return frozenset(name for rule in a.rule for name in (*rule.set, *rule.clear))


def _places(
    queries: WorldQueries, strays: Iterable[tuple[str, str]], tidy: bool
) -> dict[Variable, Sequence[str]]:
    rooms = list(queries.rooms)
    holders = [name for name, thing in queries.things.items() if thing.holds]
    # A holder comes before what it may hold, which keeps the diagrams small.
    places = {
        name: [queries.homes[name]] for name in (*queries.characters, *holders, *queries.things)
    }
    portable = {name: thing for name, thing in queries.things.items() if thing.portable}
    floors = rooms if not tidy or len(portable) * len(rooms) <= _FEW_RESTING_PLACES else []
    helpers = [name for name, who in queries.characters.items() if who.obeys is not None]
    for name, thing in portable.items():
        places[name] += [PLAYER, *[WORN] * thing.wearable, *floors, *helpers]
        places[name] += [holder for holder in holders if holder != name and not tidy]
    for name, character in queries.characters.items():
        places[name] += rooms if character.follows is not None or name in helpers else []
        places[name] += character.wanders.rooms if character.wanders else ()
    for name, thing in queries.things.items():
        places[name] += rooms if thing.vehicle else []
    for name, place in (
        *strays,
        *(m for rule in queries.adventure.rule for m in rule.move.items()),
    ):
        if name not in (PLAYER, place):
            places[name] += rooms if place == HERE else [place]
    for found in places.values():
        found += [PLAYER] * (WORN in found)
    return {Variable(Kind.PLACE, name): _distinct(*found) for name, found in places.items()}


def _numbers(a: Adventure) -> Iterator[tuple[Variable, Sequence[int]]]:
    gates = list(deciding_conditions(a))
    for name, counter in a.counters.items():
        tests = [when.counter[name] for when in gates if name in when.counter]
        steps = [rule.count.get(name, 0) for rule in a.rule]
        yield Variable(Kind.COUNTER, name), _counted(counter.start, counter.max, tests, steps)
    for name, who in a.characters.items():
        tests = [when.trust[name] for when in gates if name in when.trust]
        steps = [rule.trust.get(name, 0) for rule in a.rule]
        yield Variable(Kind.TRUST, name), _counted(who.trust, who.max_trust, tests, steps)


def _counted(start: int, most: int, tests: list[Range], steps: list[int]) -> Sequence[int]:
    """A number that never falls is the same to the rules once it has passed their last test."""
    if not tests:
        return (start,)
    if min(steps, default=0) >= 0:
        marks = [max(test.min or 0, 0 if test.max is None else test.max + 1) for test in tests]
        most = min(most, max(start, *marks))
    if most > MOST_COUNTED:
        raise TooLargeError
    return _distinct(start, *range(most + 1))


def deciding_conditions(a: Adventure) -> Iterator[Condition]:
    """Every condition that decides more than wording, and each of its parts."""
    exits = [exit for room in a.rooms.values() for exit in room.exits.values()]
    pending: list[Condition | None] = [
        *(entry.when for entry in a.rule),
        *(entry.when for entry in a.phase),
        *(intent.when for intent in a.intents.values()),
        *(when for exit in exits for when in (exit.when, exit.visible)),
        *(room.dark for room in a.rooms.values()),
        *(when for thing in a.things.values() for when in (thing.visible, thing.light)),
        *(when for who in a.characters.values() for when in (who.heard, who.follows, who.obeys)),
    ]
    while pending:
        if (when := pending.pop()) is not None:
            yield when
            pending += [*when.any, when.not_]


def _distinct(*values: Any) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))
