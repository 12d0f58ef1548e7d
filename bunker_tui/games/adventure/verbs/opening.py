"""Things that open and lock. A thing does so by having those states."""

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Result, done, message, refused
from bunker_tui.games.adventure.state import CLOSED, LOCKED, OPEN, State


def has_states(queries: WorldQueries, name: str, *states: str) -> bool:
    return name in queries.things and set(states).issubset(queries.things[name].states)


def open_(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    now = queries.state_of(state, name)
    if now == OPEN:
        return refused(queries, "already_open")
    if now not in (CLOSED, LOCKED) or not has_states(queries, name, OPEN):
        return refused(queries, "does_not_open")
    lines = (message(queries, "opened"),)
    opened = Result(lines, Changes(state={name: OPEN}), shows=name)
    if now == CLOSED:
        return opened
    unlocked = unlock(queries, state, action)
    if unlocked.refusal:
        return unlocked if action.second else refused(queries, "is_locked")
    return opened._replace(lines=unlocked.lines + lines)


def close(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if queries.shut(state, name):
        return refused(queries, "already_closed")
    if queries.state_of(state, name) != OPEN or not has_states(queries, name, CLOSED):
        return refused(queries, "does_not_open")
    if queries.things[name].enterable and state.aboard == name:
        return refused(queries, "get_off_first")
    return done(queries, "closed", Changes(state={name: CLOSED}))


def unlock(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if not has_states(queries, name, LOCKED):
        return refused(queries, "has_no_lock")
    if queries.state_of(state, name) != LOCKED:
        return refused(queries, "not_locked")
    return _turn_key(queries, state, action, "unlocked", CLOSED)


def lock(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if not has_states(queries, name, LOCKED):
        return refused(queries, "has_no_lock")
    if queries.state_of(state, name) == LOCKED:
        return refused(queries, "already_locked")
    if queries.state_of(state, name) != CLOSED:
        return refused(queries, "close_first")
    return _turn_key(queries, state, action, "locked", LOCKED)


def _turn_key(
    queries: WorldQueries, state: State, action: Action, told: str, becomes: str
) -> Result:
    name = str(action.target)
    key = queries.things[name].key
    if action.second and action.second != key:
        return refused(queries, "wrong_key")
    if key is None or not queries.wields(state, key):
        return refused(queries, "no_key")
    return done(queries, told, Changes(state={name: becomes}), key=queries.the(key))
