"""An adventure's state as a sparse delta, and back again after the world's renames."""

from collections.abc import Container, Mapping

from pydantic import Field

from bunker_tui.engine.delta import Delta, sparse
from bunker_tui.engine.rules import MisfitError
from bunker_tui.files.errors import FileError
from bunker_tui.files.schema import Strict, validated
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.state import NOTHING, NOWHERE, PLAYER, WORN, Said, State


def delta_of(queries: WorldQueries, state: State) -> Delta:
    start = queries.adventure.story.start
    places = sorted(state.places.items())
    states = sorted(state.states.items())
    said = state.said
    # The room that `room` and `discovered` leave out, in case the story's start is edited later.
    origin = start if start in state.visited else state.room
    return sparse(
        turn=state.turn,
        room=state.room if state.room != start else None,
        aboard=state.aboard or NOTHING if state.aboard != queries.adventure.player.aboard else None,
        discovered=sorted(state.visited - {start}),
        flags=sorted(state.flags),
        inventory=[name for name, place in places if place == PLAYER],
        unlocked=sorted(state.unlocked),
        ending=state.ending,
        over=state.over,
        moved={name: at for name, at in places if at != PLAYER and name in queries.things},
        thing_states={name: value for name, value in states if name in queries.things},
        room_states={name: value for name, value in states if name in queries.rooms},
        character_places={name: at for name, at in places if name in queries.characters},
        trust=dict(state.trust),
        counters=dict(state.counters),
        said=sparse(
            origin=origin if state.turn else None,
            **said._asdict()
            | {"takes": dict(said.takes), "told": dict(said.told), "cues": list(said.cues)},
        ),
    )


class _Said(Strict):
    it: str | None = None
    subject: str | None = None
    previous: str | None = None
    origin: str | None = None
    takes: dict[str, int] = {}
    told: dict[str, int] = {}
    answer: str | None = None
    cues: list[str] = []
    topic: str | None = None
    speaker: str | None = None
    question: str | None = None
    asking_rule: str | None = None
    raised_at: int = 0


class _Delta(Strict):
    turn: int = Field(0, ge=0)
    room: str | None = None
    aboard: str | None = None
    discovered: list[str] = []
    flags: list[str] = []
    inventory: list[str] = []
    unlocked: list[str] = []
    ending: str | None = None
    over: bool = False
    moved: dict[str, str] = {}
    thing_states: dict[str, str] = {}
    room_states: dict[str, str] = {}
    character_places: dict[str, str] = {}
    trust: dict[str, int] = {}
    counters: dict[str, int] = {}
    said: _Said | None = None


class _Names:
    """Follows renames, and collects the ids that lead nowhere."""

    def __init__(self, queries: WorldQueries) -> None:
        adventure, renames = queries.adventure, queries.adventure.renames
        self._queries = queries
        self.gone: list[str] = []
        places = {*queries.rooms, *queries.objects, PLAYER, WORN, NOWHERE}
        self._kinds: dict[str, tuple[Container[str], Mapping[str, str]]] = {
            "room": (queries.rooms, renames.rooms),
            "thing": (queries.things, renames.things),
            "character": (queries.characters, renames.characters),
            "flag": (adventure.flags, renames.flags),
            "counter": (adventure.counters, renames.counters),
            "ending": (adventure.endings, renames.endings),
            "place": (places, renames.rooms | renames.things | renames.characters),
        }

    def __call__(self, kind: str, name: str) -> str:
        return self._follow(kind, name, *self._kinds[kind])

    def state(self, kind: str, name: str, value: str) -> tuple[str, str]:
        name = self(kind, name)
        owner = self._queries.things.get(name) or self._queries.rooms.get(name)
        renames = self._queries.adventure.renames.states
        return name, self._follow(
            f"{name} state", value, owner.states if owner else [value], renames
        )

    def exit(self, name: str) -> str:
        renames = self._queries.adventure.renames.exits
        room, _, way = renames.get(name, name).partition(".")
        room = self("room", room)
        exits = self._queries.rooms[room].exits if room in self._queries.rooms else [way]
        return self._follow("exit", exit_id(room, way), [exit_id(room, w) for w in exits], renames)

    def _follow(
        self, kind: str, name: str, known: Container[str], renames: Mapping[str, str]
    ) -> str:
        now = name
        for _ in renames:  # A chain of renames is no longer than their number.
            if now in known or now not in renames:
                break
            now = renames[now]
        if now not in known:
            self.gone.append(f'the {kind} "{name}"')
        return now


def state_from(queries: WorldQueries, delta: Delta) -> State:
    try:
        saved = validated(_Delta, delta, "state")
    except FileError as error:
        raise MisfitError(f"Its state is malformed: {error.cause}") from error
    now = _Names(queries)
    said = saved.said or _Said()
    origin = now("room", said.origin or queries.adventure.story.start)
    room = now("room", saved.room or origin)
    places = {now("thing", name): PLAYER for name in saved.inventory}
    places |= {now("thing", name): now("place", at) for name, at in saved.moved.items()}
    places |= {now("character", n): now("place", at) for n, at in saved.character_places.items()}
    states = dict(now.state("thing", *pair) for pair in saved.thing_states.items())
    states |= dict(now.state("room", *pair) for pair in saved.room_states.items())
    aboard = saved.aboard or queries.adventure.player.aboard
    state = State(
        room=room,
        visited=frozenset([origin, room, *(now("room", name) for name in saved.discovered)]),
        turn=saved.turn,
        flags=frozenset(now("flag", name) for name in saved.flags),
        places={name: at for name, at in places.items() if at != queries.homes.get(name)},
        states={name: v for name, v in states.items() if v != queries.first_states.get(name)},
        unlocked=frozenset(map(now.exit, saved.unlocked)),
        counters={now("counter", name): value for name, value in saved.counters.items()},
        trust={now("character", name): value for name, value in saved.trust.items()},
        ending=now("ending", saved.ending) if saved.ending else None,
        over=saved.over,
        said=_still_known(queries, said),
        aboard=None if aboard in (None, NOTHING) else now("thing", str(aboard)),
    )
    if now.gone:
        raise MisfitError(
            f"The world no longer has {listed(list(dict.fromkeys(now.gone)))}."
            " Its author can say what became of that under [renames]."
        )
    _check_places(queries, state)
    if state.aboard and not _can_be_aboard(queries, state, state.aboard):
        state = state._replace(aboard=None)
    counters = {name: (c.start, c.max) for name, c in queries.adventure.counters.items()}
    trust = {name: (c.trust, c.max_trust) for name, c in queries.characters.items()}
    return state._replace(
        counters=_bounded(state.counters, counters), trust=_bounded(state.trust, trust)
    )


def _can_be_aboard(queries: WorldQueries, state: State, name: str) -> bool:
    """An edit may have moved the thing, or made it a plain one. The player then stands."""
    return bool(queries.things[name].enterable) and queries.is_at(state, name, state.room)


def _bounded(values: Mapping[str, int], written: Mapping[str, tuple[int, int]]) -> dict[str, int]:
    """Sparse and in range, for each start and maximum as the world has them now."""
    bounded = {name: min(max(value, 0), written[name][1]) for name, value in values.items()}
    return {name: value for name, value in bounded.items() if value != written[name][0]}


def _still_known(queries: WorldQueries, said: _Said) -> Said:
    """The memory of what was said never stops a save from loading."""
    subjects = said.subject in queries.objects or said.subject in queries.adventure.intents
    return Said(
        {key: take for key, take in said.takes.items() if take > 0},
        said.it if said.it in queries.things else None,
        said.subject if subjects else None,
        said.previous if said.previous in queries.rooms else None,
        {key: times for key, times in said.told.items() if times > 0},
        said.answer,
        tuple(said.cues),
        said.topic,
        said.speaker,
        said.question,
        said.asking_rule,
        said.raised_at,
    )


def _check_places(queries: WorldQueries, state: State) -> None:
    for name, place in state.places.items():
        if name in queries.characters and place not in queries.rooms and place != NOWHERE:
            raise MisfitError(f'Its state puts "{name}" in "{place}", which is not a room.')
        if place in queries.things and not queries.things[place].holds:
            raise MisfitError(f'Its state puts "{name}" in "{place}", which holds nothing.')
        for depth, _ in enumerate(queries.holders(state, name)):
            if depth > len(queries.objects):
                raise MisfitError(f'Its state puts "{name}" inside itself.')
