"""Answers the questions about a state that no condition has a say in, such as where things are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bunker_tui.games.adventure.schema import Adventure, Character, Thing
from bunker_tui.games.adventure.state import CLOSED, LOCKED, PLAYER, WORN, State


def exit_id(room: str, direction: str) -> str:
    return f"{room}.{direction}"


class Placement:
    """The world as written, indexed so that no question costs more in a larger world."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.rooms = adventure.rooms
        self.things = adventure.things
        self.characters = adventure.characters
        self.objects: dict[str, Thing | Character] = {**self.characters, **self.things}
        self._names = {name: it.name for name, it in self.objects.items()}
        self._names |= {name: room.name for name, room in self.rooms.items()}
        self.homes = {name: item.in_ for name, item in self.objects.items()}
        self.first_states = {name: r.states[0] for name, r in self.rooms.items() if r.states} | {
            name: thing.states[0] for name, thing in self.things.items() if thing.states
        }
        self.points = {name: flag.points for name, flag in adventure.flags.items() if flag.points}
        best = sum(max(points, 0) for points in self.points.values())
        self.max_score = best if adventure.story.max_score is None else adventure.story.max_score
        self.capacities = {n: t.capacity for n, t in self.things.items() if t.capacity is not None}
        if adventure.player.capacity is not None:
            self.capacities[PLAYER] = adventure.player.capacity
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

    def holders(self, state: State, name: str) -> Iterator[str]:
        """What a thing is in, then what that is in, out to a room, the player or nowhere."""
        while name in self.homes:
            name = self.place(state, name)
            yield name

    def holders_of(self, state: State, names: Iterable[str]) -> dict[str, str]:
        """For those that are directly in or on a thing or character, which it is."""
        places, homes = state.places, self.homes
        return {name: at for name in names if (at := places.get(name) or homes[name]) in homes}

    def is_at(self, state: State, name: str, *places: str) -> bool:
        return self.place(state, name) in places

    def inside(self, state: State, name: str, holder: str) -> bool:
        """At any depth. A thing counts as inside itself."""
        return name == holder or holder in self.holders(state, name)

    def keeper(self, state: State, name: str) -> str | None:
        """The character who has a thing."""
        return next((h for h in self.holders(state, name) if h in self.characters), None)

    def outermost(self, state: State, name: str) -> str:
        while name in self.homes:
            name = self.place(state, name)
        return name

    def carried(self, state: State, name: str) -> bool:
        return self.outermost(state, name) in (PLAYER, WORN)

    def present(self, state: State, name: str) -> bool:
        """In the player's room or on their person, whether or not it can be seen."""
        return self.outermost(state, name) in (state.room, PLAYER, WORN) or (
            name not in state.places and name in self._written.get(state.room, ())
        )

    def shut(self, state: State, name: str) -> bool:
        return self.state_of(state, name) in (CLOSED, LOCKED)

    def written_in(self, place: str) -> list[str]:
        return self._written.get(place, [])

    def locked(self, state: State, room: str, direction: str) -> bool:
        exit = self.rooms[room].exits[direction]
        return exit.locked and exit_id(room, direction) not in state.unlocked

    def name(self, name: str) -> str:
        return self._names[name]

    def the(self, name: str) -> str:
        common = name in self.things and not self.things[name].proper
        return f"the {self.name(name)}" if common else self.name(name)

    def score(self, state: State) -> int:
        return sum(points for flag, points in self.points.items() if flag in state.flags)

    def is_full(self, state: State, holder: str) -> bool:
        """Whether a thing that holds, or the player's hands, can take no more."""
        if holder not in self.capacities:
            return False
        names = {*self.written_in(holder), *state.places}
        return sum(self.is_at(state, name, holder) for name in names) >= self.capacities[holder]

    def exposed(self, state: State, name: str) -> bool:
        """Present, and not shut inside anything."""
        holders = (holder for holder in self.holders(state, name) if holder in self.things)
        return self.present(state, name) and not any(self.shut(state, each) for each in holders)
