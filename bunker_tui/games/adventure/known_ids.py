"""Checks that the ids in a condition, text or trigger name something."""

from collections.abc import Collection, Iterable, Mapping

from bunker_tui.engine.action import GO, OTHER, SAY
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.files.schema import Fault, Key
from bunker_tui.games.adventure import schema
from bunker_tui.games.adventure.action_args import exact
from bunker_tui.games.adventure.conversation.arguments import derived_flags
from bunker_tui.games.adventure.defaults import standard, verbs_of
from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.state import HERE, NOTHING, NOWHERE, PLAYER, WORN
from bunker_tui.games.adventure.suggestions import suggestion

_MOST_COMPARISONS = 100_000
_DECIDING_LIGHT = frozenset(["dark", "light"])


class KnownIds:
    def __init__(self, adventure: schema.Adventure) -> None:
        self.faults: list[Fault] = []
        self._adventure = a = adventure
        self._verbs = verbs_of(a)
        holders = [name for name, thing in a.things.items() if thing.holds]
        self._known: dict[str, Collection[str]] = {
            "room": a.rooms,
            "thing": a.things,
            "character": a.characters,
            "thing or character": {*a.things, *a.characters},
            "thing or room": {*a.things, *a.rooms},
            "subject": {*a.things, *a.characters, *a.rooms},
            "object": {*a.things, *a.characters, NOTHING},
            "room or direction": {*a.rooms, *DIRECTIONS},
            "room for a character": {*a.rooms, NOWHERE},
            "place that holds things": {*a.rooms, *holders, *a.characters, PLAYER, WORN, NOWHERE},
            "direction": DIRECTIONS,
            "enterable thing": {NOTHING, *(name for name, t in a.things.items() if t.enterable)},
            "flag": {*a.flags, *derived_flags(a)},
            "answer": {name for who in a.characters.values() for name in who.answers},
            "point": a.points,
            "counter": a.counters,
            "phase": {phase.id for phase in a.phase},
            "ending": a.endings,
            "intent": {*a.intents, *a.points, OTHER},
            "verb": {*standard().verbs, *a.verbs},
            "standard message": standard().messages,
            "locked exit": {
                exit_id(name, way)
                for name, room in a.rooms.items()
                for way, exit in room.exits.items()
                if exit.locked
            },
        }

    def _fault(self, key: Key, message: str) -> None:
        self.faults.append((key, message))

    def _need(self, kind: str, key: Key, names: str | Iterable[str] | None) -> None:
        known = self._known[kind]
        for name in [names] if isinstance(names, str) else names or ():
            if name not in known:
                # Finding the nearest name reads them all, which is too slow to do without end.
                is_quick = len(self.faults) * len(known) < _MOST_COMPARISONS
                advice = suggestion(kind, name, known) if is_quick else ""
                if kind == "place that holds things" and name in self._adventure.things:
                    advice = ' That thing needs holds = "in" or "on".'
                self._fault(key, f'There is no {kind} "{name}".{advice}')

    def _place_for(self, name: str) -> str:
        if name in self._adventure.characters:
            return "room for a character"
        return "room" if name == PLAYER else "place that holds things"

    def _moves(self, key: Key, moves: Mapping[str, str]) -> None:
        for name, place in moves.items():
            if name != PLAYER:
                self._need("thing or character", (*key, name), name)
            if place != HERE:
                self._need(self._place_for(name), (*key, name), place)

    def _triggers(self, key: Key, triggers: Iterable[schema.Trigger]) -> None:
        for number, trigger in enumerate(triggers):
            self._trigger((*key, number), trigger)

    def _trigger(self, key: Key, trigger: schema.Trigger) -> None:
        self._need("verb", (*key, "verb"), trigger.verb)
        self._need("intent", (*key, "intent"), trigger.intent)
        self._need("character", (*key, "actor"), trigger.actor)
        for verb in trigger.verb if trigger.text else ():
            if verb != SAY and verb in self._verbs and not self._verbs[verb].text:
                advice = f'Use "say", "type" or "set", or give [verbs.{verb}] text = true.'
                self._fault((*key, "text"), f'"{verb}" takes no exact words. {advice}')
        if not all(map(exact, trigger.text)):
            self._fault((*key, "text"), "This needs some letters or digits.")
        ways = self._known["room or direction"] if GO in trigger.verb or not trigger.verb else ()
        me = [PLAYER] if trigger.verb == ("examine",) else []
        kind = "room or direction" if trigger.verb == (GO,) else "object"
        self._need(
            kind,
            (*key, "target"),
            [name for name in trigger.target if name not in ways and name not in me],
        )
        seconds = [name for name in trigger.second if name not in self._adventure.rooms]
        self._need("object", (*key, "second"), seconds)

    def _texts(self, kind: str, key: Key, texts: Mapping[str, schema.Text]) -> None:
        for name, text in texts.items():
            self._need(kind, (*key, name), name)
            self._text((*key, name), text)

    def _text(self, key: Key, text: schema.Text) -> None:
        for number, variant in enumerate(text):
            self._condition((*key, number, "when"), variant.when, wording=True)

    def _condition(
        self, key: Key, when: schema.Condition | None, in_phase: bool = False, wording: bool = False
    ) -> None:
        if when is None or when is schema.ALWAYS:
            return
        for field, kind in _TESTED.items():
            if names := getattr(when, field):
                self._need(kind, (*key, field), names)
        for name, places in when.at.items():
            self._need(self._place_for(name), (*key, "at", name), places)
        self._states((*key, "state"), when.state)
        if (when.told or when.not_told) and not wording:
            self._fault(key, "What has been told can only choose wording. Use a flag here.")
        if when.dark is not None and (in_phase or not _DECIDING_LIGHT.isdisjoint(key[2:3])):
            self._fault((*key, "dark"), "Darkness may depend on this, so this can't depend on it.")
        if in_phase and when.phase:
            self._fault((*key, "phase"), "A phase can't depend on the phase. Use flags.")
        for number, either in enumerate(when.any):
            self._condition((*key, "any", number), either, in_phase, wording)
        self._condition((*key, "not"), when.not_, in_phase, wording)

    def _states(self, key: Key, states: Mapping[str, Iterable[str]]) -> None:
        for name, values in states.items():
            self._need("thing or room", (*key, name), name)
            if owner := self._adventure.things.get(name) or self._adventure.rooms.get(name):
                self._known[f"{name} state"] = owner.states
                self._need(f"{name} state", (*key, name), values)


_TESTED = {
    "flags": "flag",
    "not_flags": "flag",
    "told": "answer",
    "not_told": "answer",
    "phase": "phase",
    "room": "room",
    "visited": "room",
    "carrying": "thing",
    "here": "thing or character",
    "at": "thing or character",
    "unlocked": "locked exit",
    "counter": "counter",
    "trust": "character",
    "aboard": "enterable thing",
}
