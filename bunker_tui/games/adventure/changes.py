"""Makes a rule's or a verb's changes. This is the one place where an adventure's state changes."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Rule
from bunker_tui.games.adventure.state import EMPTY, HERE, NOTHING, PLAYER, State

T = TypeVar("T")


class Changes(NamedTuple):
    """The keys of a rule that change something."""

    set: tuple[str, ...] = ()
    clear: tuple[str, ...] = ()
    move: Mapping[str, str] = EMPTY
    aboard: str | None = None
    state: Mapping[str, str] = EMPTY
    unlock: tuple[str, ...] = ()
    lock: tuple[str, ...] = ()
    count: Mapping[str, int] = EMPTY  # type: ignore[assignment]
    reset: tuple[str, ...] = ()
    trust: Mapping[str, int] = EMPTY
    end: str | None = None
    finish: bool = False


def changes_of(rule: Rule) -> Changes | None:
    changes = Changes(*(getattr(rule, key) for key in Changes._fields))
    return changes if any(changes) else None


def changed(queries: WorldQueries, state: State, changes: Changes) -> State:
    if changes.set or changes.clear:
        state = state._replace(flags=state.flags.difference(changes.clear).union(changes.set))
    for name, place in changes.move.items():
        state = _moved(queries, state, name, state.room if place == HERE else place)
    if changes.aboard == NOTHING:
        state = state._replace(aboard=None)
    elif changes.aboard:
        is_here = queries.is_at(state, changes.aboard, state.room)
        state = state._replace(aboard=changes.aboard if is_here else state.aboard)
    for name, value in changes.state.items():
        state = state._replace(states=_with(state.states, name, value, queries.first_states[name]))
    if changes.unlock or changes.lock:
        still = state.unlocked.difference(both_ways(queries, changes.lock))
        state = state._replace(unlocked=still.union(both_ways(queries, changes.unlock)))
    if changes.count or changes.reset or changes.trust:
        state = _counted(queries, state, changes)
    if changes.end and state.ending is None:
        plays_on = queries.adventure.endings[changes.end].plays_on
        state = state._replace(ending=changes.end, over=not plays_on)
    if changes.finish and state.ending is not None:
        state = state._replace(over=True)
    return state


def _moved(queries: WorldQueries, state: State, name: str, place: str) -> State:
    if name == PLAYER:
        return _walked(queries, state, place)
    if name in queries.things and queries.things[name].enterable and state.aboard == name:
        state = state._replace(aboard=None)
    if queries.inside(state, place, name):
        return state  # Nothing ends up inside itself, whatever a rule asks.
    return state._replace(places=_with(state.places, name, place, queries.homes[name]))


def _walked(queries: WorldQueries, state: State, room: str) -> State:
    for name in queries.followers(state):
        state = _moved(queries, state, name, room)
    visited = state.visited if room in state.visited else state.visited | {room}
    return state._replace(room=room, visited=visited, aboard=None)


def _counted(queries: WorldQueries, state: State, changes: Changes) -> State:
    counters = state.counters
    if changes.reset:
        counters = {name: value for name, value in counters.items() if name not in changes.reset}
    for name, step in changes.count.items():
        counter = queries.adventure.counters[name]
        value = min(max(counters.get(name, counter.start) + step, 0), counter.max)
        counters = _with(counters, name, value, counter.start)
    trust = state.trust
    for name, step in changes.trust.items():
        character = queries.characters[name]
        value = min(max(queries.trust(state, name) + step, 0), character.max_trust)
        trust = _with(trust, name, value, character.trust)
    return state._replace(counters=counters, trust=trust)


def both_ways(queries: WorldQueries, exits: Iterable[str]) -> list[str]:
    """The exits, and the locked ways back through them."""
    found = []
    for name in exits:
        room, _, direction = name.partition(".")
        beyond = queries.rooms[room].exits[direction].to
        back = queries.rooms[beyond].exits.items()
        found += [name, *(exit_id(beyond, way) for way, e in back if e.to == room and e.locked)]
    return found


def _with(values: Mapping[str, T], name: str, value: T, as_written: T) -> Mapping[str, T]:
    """Keeps the mapping sparse: a value that is back as written is left out."""
    updated = {**values, name: value}
    if value == as_written:
        del updated[name]
    return updated
