"""Looking at things, and carrying them about."""

from bunker_tui.engine.action import Action
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.atlas import Atlas
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.result import Line, Result, done, refused
from bunker_tui.games.adventure.state import PLAYER, WORN, State


def look(atlas: Atlas, state: State, action: Action) -> Result:
    return Result(looks=True)


def wait(atlas: Atlas, state: State, action: Action) -> Result:
    return done(atlas, "waited")


def examine(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    return Result((Line(name, atlas.objects[name].description),), shows=name)


def inventory(atlas: Atlas, state: State, action: Action) -> Result:
    names = [atlas.the(name) for name in atlas.seen_in(state, PLAYER)]
    for name in atlas.seen_in(state, WORN):
        worn = atlas.place(state, name) == WORN
        names.append(f"{atlas.the(name)} (worn)" if worn else atlas.the(name))
    return done(atlas, "carrying" if names else "carrying_nothing", things=listed(names))


def take(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    if name in atlas.characters:
        return refused(atlas, "is_a_character")
    if atlas.is_at(state, name, PLAYER, WORN):
        return refused(atlas, "already_held")
    if not atlas.things[name].portable:
        return refused(atlas, "fixed_in_place")
    if keeper := atlas.keeper(state, name):
        return refused(atlas, "belongs", second=atlas.the(keeper))
    return done(atlas, "taken", Changes(move={name: PLAYER}))


def drop(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    return _must_hold(atlas, state, name) or done(
        atlas, "dropped", Changes(move={name: state.room})
    )


def put(atlas: Atlas, state: State, action: Action) -> Result:
    name, place = str(action.target), str(action.second)
    holds = atlas.things[place].holds if place in atlas.things else None
    if refusal := _must_hold(atlas, state, name):
        return refusal
    if atlas.inside(state, place, name):
        return refused(atlas, "inside_itself")
    if holds is None or atlas.keeper(state, place):
        return refused(atlas, "does_not_hold")
    if atlas.shut(state, place):
        return refused(atlas, "is_closed")
    return done(atlas, f"put_{holds}", Changes(move={name: place}))


def wear(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    if name not in atlas.things or not atlas.things[name].wearable:
        return refused(atlas, "not_wearable")
    if atlas.is_at(state, name, WORN):
        return refused(atlas, "already_worn")
    worn = done(atlas, "put_on_self", Changes(move={name: WORN}))
    if atlas.carried(state, name):
        return _must_hold(atlas, state, name) or worn
    taken = take(atlas, state, action)
    return taken if taken.refusal else worn._replace(lines=taken.lines + worn.lines)


def remove(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    if not atlas.is_at(state, name, WORN):
        return refused(atlas, "not_worn")
    return done(atlas, "taken_off", Changes(move={name: PLAYER}))


def _must_hold(atlas: Atlas, state: State, name: str) -> Result | None:
    if not atlas.carried(state, name):
        return refused(atlas, "not_held")
    return None if atlas.things[name].portable else refused(atlas, "fixed_in_place")
