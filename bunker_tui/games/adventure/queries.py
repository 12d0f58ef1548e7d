"""Answers questions about a state: where things are, what is in reach, which conditions hold."""

from collections import defaultdict
from collections.abc import Iterator

from bunker_tui.games.adventure.defaults import messages_of, verbs_of
from bunker_tui.games.adventure.schema import (
    ALWAYS,
    Adventure,
    Character,
    Condition,
    Exit,
    Range,
    Text,
    Thing,
)
from bunker_tui.games.adventure.state import CLOSED, LOCKED, PLAYER, WORN, State

_FLAG_KEYS = frozenset(["flags", "not_flags"])


def exit_id(room: str, direction: str) -> str:
    return f"{room}.{direction}"


class WorldQueries:
    """The world as written, indexed so that no question costs more in a larger world."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.rooms = adventure.rooms
        self.things = adventure.things
        self.characters = adventure.characters
        self.verbs = verbs_of(adventure)
        self.messages = messages_of(adventure)
        self.objects: dict[str, Thing | Character] = {**self.characters, **self.things}
        self.homes = {name: item.in_ for name, item in self.objects.items()}
        self.first_states = {name: r.states[0] for name, r in self.rooms.items() if r.states} | {
            name: thing.states[0] for name, thing in self.things.items() if thing.states
        }
        self._phases = [(phase.id, phase.when) for phase in adventure.phase]
        self._last_phase: tuple[State | None, str] = (None, "")
        self.scenery = {name for name, thing in self.things.items() if thing.scenery}
        self._heard = {n: c.heard for n, c in self.characters.items() if c.heard is not None}
        self._follows = {n: c.follows for n, c in self.characters.items() if c.follows is not None}
        self._hidden = {n: t.visible for n, t in self.things.items() if t.visible is not ALWAYS}
        self._holders = {name for name, thing in self.things.items() if thing.holds}
        self._holders.update(self.characters)
        self._written: dict[str, list[str]] = defaultdict(list)
        for name, item in self.objects.items():
            for place in (item.in_, *(item.also_in if isinstance(item, Thing) else ())):
                self._written[place].append(name)

    def place(self, state: State, name: str) -> str:
        return state.places.get(name) or self.homes[name]

    def state_of(self, state: State, name: str) -> str | None:
        return state.states.get(name) or self.first_states.get(name)

    def counter(self, state: State, name: str) -> int:
        return state.counters.get(name, self.adventure.counters[name].start)

    def trust(self, state: State, name: str) -> int:
        return state.trust.get(name, self.characters[name].trust)

    def phase(self, state: State) -> str:
        asked_in, phase = self._last_phase  # Many of a turn's conditions ask in the same state.
        if state is not asked_in:
            phase = self._first_phase(state)
            self._last_phase = (state, phase)
        return phase

    def _first_phase(self, state: State) -> str:
        for name, condition in self._phases:
            if self.holds(condition, state):
                return name
        return "play"

    def holders(self, state: State, name: str) -> Iterator[str]:
        """What a thing is in, then what that is in, out to a room, the player or nowhere."""
        while name in self.homes:
            name = self.place(state, name)
            yield name

    def is_at(self, state: State, name: str, *places: str) -> bool:
        return self.place(state, name) in places

    def inside(self, state: State, name: str, holder: str) -> bool:
        """At any depth. A thing counts as inside itself."""
        return name == holder or holder in self.holders(state, name)

    def keeper(self, state: State, name: str) -> str | None:
        """The character who has a thing."""
        return next((h for h in self.holders(state, name) if h in self.characters), None)

    def known_room_of(self, state: State, name: str) -> str | None:
        """Where a thing lies in plain sight, if the player knows that room. Only for wording."""
        if name not in self.things or not self.visible(state, name):
            return None
        place = self.place(state, name)
        is_known = place in state.visited or (place in self.rooms and self.rooms[place].known)
        return place if is_known else None

    def outermost(self, state: State, name: str) -> str:
        while name in self.homes:
            name = self.place(state, name)
        return name

    def carried(self, state: State, name: str) -> bool:
        return self.outermost(state, name) in (PLAYER, WORN)

    def wields(self, state: State, name: str) -> bool:
        """Carried and at hand: a key in a locked box comes along with it, but opens nothing."""
        return self.carried(state, name) and self.in_reach(state, name)

    def present(self, state: State, name: str) -> bool:
        """In the player's room or on their person, whether or not it can be seen."""
        return self.outermost(state, name) in (state.room, PLAYER, WORN) or (
            name not in state.places and name in self._written.get(state.room, ())
        )

    def shut(self, state: State, name: str) -> bool:
        return self.state_of(state, name) in (CLOSED, LOCKED)

    def visible(self, state: State, name: str) -> bool:
        return name not in self._hidden or self.holds(self._hidden[name], state)

    def written_in(self, place: str) -> list[str]:
        return self._written.get(place, [])

    def contents(self, state: State, place: str) -> list[str]:
        """What is directly there and not hidden, whether or not the place is shut."""
        found, places, hidden = self._written.get(place, []), state.places, self._hidden
        if places:
            found = [name for name in found if name not in places]
            # Sorted, since a resumed game's places are not in the order that they were moved in.
            found += sorted([name for name, at in places.items() if at == place])
        if hidden.keys().isdisjoint(found):
            return found.copy()
        return [name for name in found if name not in hidden or self.holds(hidden[name], state)]

    def seen_in(self, state: State, place: str) -> list[str]:
        """The contents of a place, and of whatever is open there."""
        contents = self.contents(state, place)
        if self._holders.isdisjoint(contents):
            return contents
        seen = []
        for name in contents:
            seen.append(name)
            if name in self._holders and not self.shut(state, name):
                seen += self.seen_in(state, name)
        return seen

    def in_reach(self, state: State, name: str) -> bool:
        if name not in self.homes:
            return False
        if name in self._heard and self.holds(self._heard[name], state):
            return True
        if not self.visible(state, name):
            return False
        place = self.place(state, name)
        if place in self.homes:
            at_hand = place in self.things or self.present(state, place)
            return at_hand and not self.shut(state, place) and self.in_reach(state, place)
        return self.present(state, name)

    def listeners(self, state: State) -> list[str]:
        """Those met face to face come before those who are heard everywhere."""
        here = [n for n in self.contents(state, state.room) if n in self.characters]
        heard = [n for n, when in self._heard.items() if self.holds(when, state)]
        return [name for name in here if name not in heard] + heard

    def followers(self, state: State) -> list[str]:
        """Those who would leave the room with the player."""
        return [
            name
            for name, when in self._follows.items()
            if self.holds(when, state) and self.is_at(state, name, state.room)
        ]

    def exits(self, state: State) -> dict[str, Exit]:
        """By direction, without the hidden ones."""
        exits = self.rooms[state.room].exits
        return {way: exit for way, exit in exits.items() if self.holds(exit.visible, state)}

    def locked(self, state: State, room: str, direction: str) -> bool:
        exit = self.rooms[room].exits[direction]
        return exit.locked and exit_id(room, direction) not in state.unlocked

    def name(self, name: str) -> str:
        return self.rooms[name].name if name in self.rooms else self.objects[name].name

    def the(self, name: str) -> str:
        common = name in self.things and not self.things[name].proper
        return f"the {self.name(name)}" if common else self.name(name)

    def variant(self, text: Text, state: State) -> int | None:
        """The index of the first variant that holds."""
        for index, variant in enumerate(text):
            if variant.when is ALWAYS or self.holds(variant.when, state):
                return index
        return None

    def holds(self, when: Condition, state: State) -> bool:
        if when is ALWAYS:
            return True
        if not (state.flags.issuperset(when.flags) and state.flags.isdisjoint(when.not_flags)):
            return False
        # Most conditions name only flags.
        return when.model_fields_set <= _FLAG_KEYS or (
            (not when.room or state.room in when.room)
            and (not when.phase or self.phase(state) in when.phase)
            and state.visited.issuperset(when.visited)
            and state.unlocked.issuperset(when.unlocked)
            and (not when.carrying or all(self.carried(state, n) for n in when.carrying))
            and (not when.here or all(self.present(state, n) for n in when.here))
            and (not when.at or all(self.place(state, n) in at for n, at in when.at.items()))
            and (not when.state or all(self.state_of(state, n) in s for n, s in when.state.items()))
            and (
                not when.counter
                or all(within(self.counter(state, n), r) for n, r in when.counter.items())
            )
            and (
                not when.trust
                or all(within(self.trust(state, n), r) for n, r in when.trust.items())
            )
            and all(name in state.said.told for name in when.told)
            and state.said.told.keys().isdisjoint(when.not_told)
            and (not when.any or any(self.holds(either, state) for either in when.any))
            and (when.not_ is None or not self.holds(when.not_, state))
        )


def within(value: int, bounds: Range) -> bool:
    return (bounds.min is None or bounds.min <= value) and (
        bounds.max is None or value <= bounds.max
    )
