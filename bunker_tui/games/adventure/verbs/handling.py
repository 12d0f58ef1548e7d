"""Looking at things, and carrying them about."""

from bunker_tui.engine.action import Action
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result, done, refused
from bunker_tui.games.adventure.state import PLAYER, WORN, State


def look(queries: WorldQueries, state: State, action: Action) -> Result:
    return Result(looks=True)


def wait(queries: WorldQueries, state: State, action: Action) -> Result:
    return done(queries, "waited")


def score(queries: WorldQueries, state: State, action: Action) -> Result:
    return done(queries, "score")._replace(takes_no_time=True)


def examine(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if name == PLAYER:
        return Result((Narration(name, queries.adventure.player.description),))
    return Result((Narration(name, queries.objects[name].description),), shows=name)


def inventory(queries: WorldQueries, state: State, action: Action) -> Result:
    names = [queries.the(name) for name in queries.seen_in(state, PLAYER)]
    for name in queries.seen_in(state, WORN):
        worn = queries.place(state, name) == WORN
        names.append(f"{queries.the(name)} (worn)" if worn else queries.the(name))
    return done(queries, "carrying" if names else "carrying_nothing", things=listed(names))


def take(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if name in queries.characters:
        return refused(queries, "is_a_character")
    if queries.is_at(state, name, PLAYER, WORN):
        return refused(queries, "already_held")
    if not queries.things[name].portable:
        return refused(queries, "fixed_in_place")
    if keeper := queries.keeper(state, name):
        return refused(queries, "belongs", second=queries.the(keeper))
    if queries.things[name].enterable and state.aboard == name:
        return refused(queries, "get_off_first")
    if queries.is_full(state, PLAYER):
        return refused(queries, "hands_full")
    return done(queries, "taken", Changes(move={name: PLAYER}))


def drop(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    return _must_hold(queries, state, name) or done(
        queries, "dropped", Changes(move={name: state.room})
    )


def put(queries: WorldQueries, state: State, action: Action) -> Result:
    name, place = str(action.target), str(action.second)
    holds = queries.things[place].holds if place in queries.things else None
    if queries.is_at(state, name, place) and holds:
        return refused(queries, f"already_{holds}")
    if refusal := _must_hold(queries, state, name):
        return refusal
    if queries.inside(state, place, name):
        return refused(queries, "inside_itself")
    if holds is None or queries.keeper(state, place):
        return refused(queries, "does_not_hold")
    if queries.shut(state, place):
        return refused(queries, "is_closed")
    if queries.is_full(state, place):
        return refused(queries, f"no_room_{holds}")
    return done(queries, f"put_{holds}", Changes(move={name: place}))


def wear(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if name not in queries.things or not queries.things[name].wearable:
        return refused(queries, "not_wearable")
    if queries.is_at(state, name, WORN):
        return refused(queries, "already_worn")
    worn = done(queries, "put_on_self", Changes(move={name: WORN}))
    if queries.carried(state, name):
        return _must_hold(queries, state, name) or worn
    taken = take(queries, state, action)
    return taken if taken.refusal else worn._replace(lines=taken.lines + worn.lines)


def remove(queries: WorldQueries, state: State, action: Action) -> Result:
    name = str(action.target)
    if not queries.is_at(state, name, WORN):
        return refused(queries, "not_worn")
    if queries.is_full(state, PLAYER):
        return refused(queries, "hands_full")
    return done(queries, "taken_off", Changes(move={name: PLAYER}))


def _must_hold(queries: WorldQueries, state: State, name: str) -> Result | None:
    if not queries.carried(state, name):
        return refused(queries, "not_held")
    return None if queries.things[name].portable else refused(queries, "fixed_in_place")
