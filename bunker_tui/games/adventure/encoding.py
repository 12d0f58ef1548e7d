"""An adventure in numbers."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.encoding import Encoding, one_hot
from bunker_tui.games.adventure.conversation.arguments import disputed
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.schema import Condition, Variant
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.view import AdventureView

_MAPPINGS = (dict, MappingProxyType)
_lasting = attrgetter(*(name for name in State._fields if name not in ("turn", "said")))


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
        plain = [tuple(it.items()) if type(it) in _MAPPINGS else it for it in _lasting(state)]
        return *plain, frozenset(state.said.told) if self._shows_what_was_told else None

    @cached_property
    def _noted_flags(self) -> list[str]:
        """Those that the panes show. Any other flag may be the world's own secret."""
        adventure = self._queries.adventure
        points = [name for name, point in adventure.points.items() if point.note]
        objected = [disputed(name) for name in points if adventure.points[name].objection]
        noted = [name for name, flag in adventure.flags.items() if flag.note]
        return [*noted, *points, *objected, *adventure.positions]

    @cached_property
    def _shows_what_was_told(self) -> bool:
        """Whether any text in the panes depends on the answers that have been given."""
        adventure = self._queries.adventure
        texts = [adventure.story.goal, *adventure.messages.values()]
        for room in adventure.rooms.values():
            texts += [value for _, value in room if isinstance(value, tuple)]
        variants = [it for text in texts for it in text if isinstance(it, Variant)]
        return any(_names_an_answer(variant.when) for variant in variants)


def _names_an_answer(when: Condition) -> bool:
    inner = [*when.any, *([when.not_] if when.not_ else [])]
    return bool(when.told or when.not_told) or any(map(_names_an_answer, inner))
