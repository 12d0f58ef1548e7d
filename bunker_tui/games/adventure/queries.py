"""Answers questions about a state: what can be seen, what is in reach, which conditions hold."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from bunker_tui.engine.chance import Chance
from bunker_tui.games.adventure.defaults import feature_verbs, messages_of, verbs_of
from bunker_tui.games.adventure.placement import Placement
from bunker_tui.games.adventure.schema import (
    ALWAYS,
    Adventure,
    Condition,
    Exit,
    Range,
    Text,
)
from bunker_tui.games.adventure.state import NOTHING, OFF, State

FLAG_KEYS = frozenset(["flags", "not_flags"])


class WorldQueries(Placement):
    """Every question that the rules may ask of a state. The solver records which they do."""

    def __init__(self, adventure: Adventure) -> None:
        super().__init__(adventure)
        self.verbs = verbs_of(adventure)
        self.feature_verbs = feature_verbs(adventure)
        self.messages = messages_of(adventure)
        self.lights = {n: t.light for n, t in self.things.items() if t.light is not None}
        self.by_touch = [n for n, t in self.things.items() if t.by_touch or n in self.lights]
        self._phases = [(phase.id, phase.when) for phase in adventure.phase]
        self._last_phase: tuple[State | None, str] = (None, "")
        self.scenery = {name for name, thing in self.things.items() if thing.scenery}
        self._heard = {n: c.heard for n, c in self.characters.items() if c.heard is not None}
        self._follows = {n: c.follows for n, c in self.characters.items() if c.follows is not None}
        self._hidden = {n: t.visible for n, t in self.things.items() if t.visible is not ALWAYS}
        self._holders = {name for name, thing in self.things.items() if thing.holds}
        self._holders.update(self.characters)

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

    def known_room_of(self, state: State, name: str) -> str | None:
        """Where a thing lies in plain sight, if the player knows that room. Only for wording."""
        if name not in self.things or not self.visible(state, name):
            return None
        place = self.place(state, name)
        if place not in self.rooms or self.rooms[place].dark is not None:
            return None
        return place if place in state.visited or self.rooms[place].known else None

    def wields(self, state: State, name: str) -> bool:
        """Carried and at hand: a key in a locked box comes along with it, but opens nothing."""
        return self.carried(state, name) and self.in_reach(state, name)

    def visible(self, state: State, name: str) -> bool:
        return name not in self._hidden or self.holds(self._hidden[name], state)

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

    def in_sight(self, state: State) -> list[str]:
        """The things and characters in the room. In the dark, only what a hand would find."""
        seen = self.seen_in(state, state.room)
        if self.is_dark(state):
            return [n for n in seen if n in self.things and self._found_by_touch(state, n)]
        return seen

    def is_dark(self, state: State) -> bool:
        dark = self.rooms[state.room].dark
        if dark is None or not self.holds(dark, state):
            return False
        return not any(self._shines(state, name) for name in self.lights)

    def _shines(self, state: State, name: str) -> bool:
        is_off = self.things[name].switchable and self.state_of(state, name) == OFF
        return not is_off and self.exposed(state, name) and self.holds(self.lights[name], state)

    def _found_by_touch(self, state: State, name: str) -> bool:
        """So that nobody is stranded by switching off a lamp, or by shutting it in a chest."""
        if name in self.characters or name == state.aboard or self.carried(state, name):
            return True
        return any(self.inside(state, each, name) for each in self.by_touch)

    def in_reach(self, state: State, name: str) -> bool:
        if not self._at_hand(state, name):
            return False
        return not self.is_dark(state) or self._found_by_touch(state, name)

    def _at_hand(self, state: State, name: str) -> bool:
        if name not in self.homes:
            return False
        if name in self._heard and self.holds(self._heard[name], state):
            return True
        if not self.visible(state, name):
            return False
        place = self.place(state, name)
        if place in self.homes:
            at_hand = place in self.things or self.present(state, place)
            return at_hand and not self.shut(state, place) and self._at_hand(state, place)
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

    def is_open(self, state: State, room: str, direction: str) -> bool:
        """Whether someone with no key could take an exit."""
        exit = self.rooms[room].exits[direction]
        is_usable = self.holds(exit.visible, state) and self.holds(exit.when, state)
        return is_usable and not self.locked(state, room, direction)

    def draw(self, state: State, rule: int, purpose: str, odds: Sequence[int]) -> int:
        """For a rule, the index of one of several outcomes, each as likely as its odds say."""
        roll = Chance(state.seed, state.turn, rule, purpose).below(sum(odds))
        return bisect(list(accumulate(odds)), roll)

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
        return when.model_fields_set <= FLAG_KEYS or (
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
            and (not when.told or all(name in state.said.told for name in when.told))
            and state.said.told.keys().isdisjoint(when.not_told)
            and (when.score is None or within(self.score(state), when.score))
            and (when.dark is None or self.is_dark(state) == when.dark)
            and (not when.aboard or (state.aboard or NOTHING) in when.aboard)
            and (not when.any or any(self.holds(either, state) for either in when.any))
            and (when.not_ is None or not self.holds(when.not_, state))
        )


def within(value: int, bounds: Range) -> bool:
    return (bounds.min is None or bounds.min <= value) and (
        bounds.max is None or value <= bounds.max
    )
