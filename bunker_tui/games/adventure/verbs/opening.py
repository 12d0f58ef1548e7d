"""Things that open and lock. A thing does so by having those states."""

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.atlas import Atlas
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.result import Result, done, message, refused
from bunker_tui.games.adventure.state import CLOSED, LOCKED, OPEN, State


def has_states(atlas: Atlas, name: str, *states: str) -> bool:
    return name in atlas.things and set(states).issubset(atlas.things[name].states)


def open_(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    now = atlas.state_of(state, name)
    if now == OPEN:
        return refused(atlas, "already_open")
    if now not in (CLOSED, LOCKED) or not has_states(atlas, name, OPEN):
        return refused(atlas, "does_not_open")
    lines = (message(atlas, "opened"),)
    opened = Result(lines, Changes(state={name: OPEN}), shows=name)
    if now == CLOSED:
        return opened
    unlocked = unlock(atlas, state, action)
    if unlocked.refusal:
        return unlocked if action.second else refused(atlas, "is_locked")
    return opened._replace(lines=unlocked.lines + lines)


def close(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    if atlas.shut(state, name):
        return refused(atlas, "already_closed")
    if atlas.state_of(state, name) != OPEN or not has_states(atlas, name, CLOSED):
        return refused(atlas, "does_not_open")
    return done(atlas, "closed", Changes(state={name: CLOSED}))


def unlock(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    if not has_states(atlas, name, LOCKED):
        return refused(atlas, "has_no_lock")
    if atlas.state_of(state, name) != LOCKED:
        return refused(atlas, "not_locked")
    return _turn_key(atlas, state, action, "unlocked", CLOSED)


def lock(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    if not has_states(atlas, name, LOCKED):
        return refused(atlas, "has_no_lock")
    if atlas.state_of(state, name) == LOCKED:
        return refused(atlas, "already_locked")
    if atlas.state_of(state, name) != CLOSED:
        return refused(atlas, "close_first")
    return _turn_key(atlas, state, action, "locked", LOCKED)


def _turn_key(atlas: Atlas, state: State, action: Action, told: str, becomes: str) -> Result:
    name = str(action.target)
    key = atlas.things[name].key
    if action.second and action.second != key:
        return refused(atlas, "wrong_key")
    if key is None or not atlas.wields(state, key):
        return refused(atlas, "no_key")
    return done(atlas, told, Changes(state={name: becomes}), key=atlas.the(key))
