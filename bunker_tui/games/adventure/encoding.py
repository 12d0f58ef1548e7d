"""An adventure in numbers."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType

from pydantic import BaseModel

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.encoding import Encoding, one_hot
from bunker_tui.games.adventure.conversation.arguments import disputed
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.schema import Adventure, Character, Condition
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.view import AdventureView

_MAPPINGS = (dict, MappingProxyType)
_FLEETING = ("turn", "said", "counters", "seed")
_lasting = attrgetter(*(name for name in State._fields if name not in _FLEETING))
_OF_A_TURN: Mapping[type, tuple[str, ...]] = {
    Adventure: ("rule", "hint", "intents", "endings"),
    Character: ("answers", "replies", "about", "more", "unknown", "follow_ups", "facts"),
}


class AdventureEncoding(Encoding[State, AdventureView]):
    def __init__(self, rules: AdventureRules) -> None:
        self._rules = rules
        self._queries = rules.queries

    def action_table(self, view: AdventureView) -> Iterator[Action]:
        """What could be tried with every room next door, and every thing at hand."""
        queries = self._queries
        things, characters = tuple(queries.things), tuple(queries.characters)
        portable = tuple(name for name in things if queries.things[name].portable)
        doors = [exit.door for room in queries.rooms.values() for exit in room.exits.values()]
        everywhere = replace(view, seen=things, listeners=characters, over=False)
        yield from (Action(GO, room) for room in queries.rooms)
        yield from self._rules.legal(replace(everywhere, held=(), worn=()))
        yield from self._rules.legal(replace(everywhere, held=portable, worn=portable))
        yield from (Action(verb, door) for door in doors if door for verb in ("unlock", "lock"))

    def features(self, view: AdventureView) -> Mapping[str, int]:
        queries = self._queries
        return {
            **one_hot("room", queries.rooms, view.room),
            **one_hot("visited", queries.rooms, *view.visited),
            **one_hot("sees", [*queries.things, *queries.characters], *view.seen),
            **one_hot("holds", [n for n, it in queries.things.items() if it.portable], *view.held),
            **one_hot("noted", self._noted_flags, *view.flags),
            **{f"trust.{name}": view.trust.get(name, 0) for name in queries.characters},
            "score": view.score or 0,
        }

    def position(self, state: State) -> Hashable:
        """Most turns change only the turn count, what has been said, and hidden counters."""
        counters, answers = self._named
        return (
            *[tuple(it.items()) if type(it) in _MAPPINGS else it for it in _lasting(state)],
            *[state.counters.get(name) for name in counters],
            *[name in state.said.told for name in answers],
        )

    def reach(self, view: AdventureView) -> Hashable:
        things = view.seen, view.held, view.worn, view.aboard
        return view.room, view.over, view.listeners, tuple(view.exits.items()), things

    @cached_property
    def _noted_flags(self) -> list[str]:
        """Those that the panes show. Any other flag may be the world's own secret."""
        adventure = self._queries.adventure
        points = [name for name, point in adventure.points.items() if point.note]
        objected = [disputed(name) for name in points if adventure.points[name].objection]
        noted = [name for name, flag in adventure.flags.items() if flag.note]
        return [*noted, *points, *objected, *adventure.positions]

    @cached_property
    def _named(self) -> tuple[list[str], list[str]]:
        """The counters and the answers that anything in sight may depend on."""
        parts = list(_parts_of(self._queries.adventure))
        conditions = [part for part in parts if isinstance(part, Condition)]
        texts = " ".join(part for part in parts if isinstance(part, str)).lower()
        counters = {name for when in conditions for name in when.counter}
        counters |= {n for n in self._queries.adventure.counters if f"{{counter.{n}}}" in texts}
        answers = {name for when in conditions for name in (*when.told, *when.not_told)}
        return sorted(counters), sorted(answers)


def _parts_of(value: object) -> Iterator[object]:
    """A world's tables and values at any depth, but for those that only a turn reads."""
    yield value
    if isinstance(value, BaseModel):
        skipped = _OF_A_TURN.get(type(value), ())
        value = [part for name, part in value if name not in skipped]
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _parts_of(part)
