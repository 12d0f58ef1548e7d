"""Finds every id in an adventure that names nothing, and every rule that contradicts itself."""

from collections.abc import Collection, Iterable, Mapping

from bunker_tui.engine.action import GO, OTHER
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.files.folders import bundled
from bunker_tui.files.limits import NESTING
from bunker_tui.files.schema import Fault, Key
from bunker_tui.games.adventure import schema
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.defaults import standard
from bunker_tui.games.adventure.queries import exit_id
from bunker_tui.games.adventure.state import CLOSED, HERE, LOCKED, NOTHING, NOWHERE, PLAYER, WORN
from bunker_tui.games.adventure.suggestions import suggestion

_MOST_COMPARISONS = 100_000
_RESERVED = {PLAYER, WORN, NOWHERE, HERE, NOTHING, *DIRECTIONS}


class References:
    def __init__(self, adventure: schema.Adventure) -> None:
        self.faults: list[Fault] = []
        self._adventure = a = adventure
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
            "flag": a.flags,
            "counter": a.counters,
            "phase": {phase.id for phase in a.phase},
            "ending": a.endings,
            "intent": {*a.intents, OTHER},
            "verb": {*standard().verbs, *a.verbs},
            "standard message": standard().messages,
            "locked exit": {
                exit_id(name, way)
                for name, room in a.rooms.items()
                for way, exit in room.exits.items()
                if exit.locked
            },
        }

    def check(self) -> list[Fault]:
        a = self._adventure
        self._need("room", ("story", "start"), a.story.start)
        self._text(("story", "opening"), a.story.opening)
        self._ids()
        for name, room in a.rooms.items():
            self._room(("rooms", name), room)
        for name, thing in a.things.items():
            self._thing(("things", name), name, thing)
        for name, character in a.characters.items():
            self._character(("characters", name), character)
        for number, rule in enumerate(a.rule):
            self._rule(("rule", number), rule)
        for number, phase in enumerate(a.phase):
            self._phase(("phase", number), phase)
        for number, hint in enumerate(a.hint):
            self._triggers(("hint", number, "on"), hint.on)
            self._condition(("hint", number, "when"), hint.when)
        self._words()
        return self.faults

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

    def _ids(self) -> None:
        seen: dict[str, str] = {}
        for table in ("rooms", "things", "characters"):
            for name, entry in getattr(self._adventure, table).items():
                if name in _RESERVED:
                    self._fault((table, name), f'"{name}" has a meaning of its own. Rename it.')
                elif seen.setdefault(name, table) != table:
                    self._fault((table, name), f"This id is also in [{seen[name]}]. Rename one.")
                if not entry.name.strip():
                    self._fault((table, name, "name"), "A name can't be blank.")

    def _words(self) -> None:
        a = self._adventure
        self._texts("standard message", ("messages",), a.messages)
        for name, verb in a.verbs.items():
            for key in ("alone", "on_thing", "on_character"):
                self._text(("verbs", name, key), getattr(verb, key))
        for name, intent in a.intents.items():
            self._condition(("intents", name, "topic_when"), intent.topic_when)
            self._need("flag", ("intents", name, "secret_until"), intent.secret_until)
        for name, ending in a.endings.items():
            self._text(("endings", name, "epilogue"), ending.epilogue)
        for name, counter in a.counters.items():
            if counter.start > counter.max:
                self._fault(("counters", name, "start"), "This is more than max.")

    def _room(self, key: Key, room: schema.Room) -> None:
        for field in ("description", "details", "art"):
            self._text((*key, field), getattr(room, field))
        self._texts("verb", (*key, "verbs"), room.verbs)
        for way, exit in room.exits.items():
            at = (*key, "exits", way)
            self._need("direction", at, way)
            self._need("room", (*at, "to"), exit.to)
            self._need("thing", (*at, "key"), exit.key)
            self._need("thing", (*at, "door"), exit.door)
            self._condition((*at, "visible"), exit.visible)
            self._condition((*at, "when"), exit.when)
            self._text((*at, "blocked"), exit.blocked)
            self._text((*at, "say"), exit.say)
            if exit.key and not exit.locked:
                self._fault((*at, "key"), "An exit with a key needs locked = true.")

    def _thing(self, key: Key, name: str, thing: schema.Thing) -> None:
        self._text((*key, "description"), thing.description)
        self._need("place that holds things", (*key, "in"), thing.in_)
        self._need("room", (*key, "also_in"), thing.also_in)
        self._need("thing", (*key, "key"), thing.key)
        self._condition((*key, "visible"), thing.visible)
        self._texts("verb", (*key, "verbs"), thing.verbs)
        self._need("verb", (*key, "synonyms"), [*thing.synonyms, *thing.synonyms.values()])
        self._need("verb", (*key, "requests"), thing.requests)
        self._need("intent", (*key, "requests"), thing.requests.values())
        if thing.key and not {LOCKED, CLOSED}.issubset(thing.states):
            self._fault((*key, "key"), 'A thing with a key needs the states "locked" and "closed".')
        if thing.also_in and (thing.portable or thing.holds):
            self._fault((*key, "also_in"), "A thing in several rooms can't be portable or hold.")
        chain = [name]
        while chain[-1] in self._adventure.things and len(chain) <= NESTING:
            chain.append(self._adventure.things[chain[-1]].in_)
            if chain[-1] == name:
                self._fault((*key, "in"), f"This is inside itself: {' in '.join(chain)}.")
                return
        if len(set(chain)) > NESTING:
            self._fault((*key, "in"), f"Things may be nested at most {NESTING} deep.")

    def _character(self, key: Key, character: schema.Character) -> None:
        self._text((*key, "description"), character.description)
        self._need("room for a character", (*key, "in"), character.in_)
        self._condition((*key, "heard"), character.heard)
        self._condition((*key, "follows"), character.follows)
        self._texts("intent", (*key, "replies"), character.replies)
        self._texts("intent", (*key, "more"), character.more)
        self._texts("subject", (*key, "about"), character.about)
        self._texts("verb", (*key, "verbs"), character.verbs)
        if character.trust > character.max_trust:
            self._fault((*key, "trust"), "This is more than max_trust.")

    def _phase(self, key: Key, phase: schema.Phase) -> None:
        self._condition((*key, "when"), phase.when, in_phase=True)
        self._need("character", (*key, "prompts"), phase.prompts)
        if phase.prompts and "bundled prompt" not in self._known:
            folder = bundled("prompts")
            paths = (path.relative_to(folder) for path in folder.rglob("*.md"))
            self._known["bundled prompt"] = {path.with_suffix("").as_posix() for path in paths}
        for prompt in phase.prompts.values():
            self._need("bundled prompt", (*key, "prompts"), prompt)

    def _rule(self, key: Key, rule: schema.Rule) -> None:
        self._triggers((*key, "on"), rule.on)
        self._condition((*key, "when"), rule.when)
        self._text((*key, "say"), rule.say)
        for field, kind in _CHANGED.items():
            self._need(kind, (*key, field), getattr(rule, field))
        for name, place in rule.move.items():
            if name != PLAYER:
                self._need("thing or character", (*key, "move", name), name)
            if place != HERE:
                self._need(self._place_for(name), (*key, "move", name), place)
        self._states((*key, "state"), {name: [value] for name, value in rule.state.items()})
        for answer in ("yes", "no") if rule.ask else ():
            if move := getattr(rule.ask, answer):
                values = {field: (value,) for field, value in move if value}
                self._trigger((*key, "ask", answer), schema.Trigger.model_construct(None, **values))
        if bool(rule.on) == rule.every_turn:
            self._fault(key, 'A rule needs either "on" or "every_turn = true".')
        if rule.refuse and (changes_of(rule) or rule.after or rule.every_turn or not rule.say):
            self._fault((*key, "refuse"), 'A refusal needs "on" and "say", and changes nothing.')

    def _place_for(self, name: str) -> str:
        if name in self._adventure.characters:
            return "room for a character"
        return "room" if name == PLAYER else "place that holds things"

    def _triggers(self, key: Key, triggers: Iterable[schema.Trigger]) -> None:
        for number, trigger in enumerate(triggers):
            self._trigger((*key, number), trigger)

    def _trigger(self, key: Key, trigger: schema.Trigger) -> None:
        self._need("verb", (*key, "verb"), trigger.verb)
        self._need("intent", (*key, "intent"), trigger.intent)
        ways = self._known["room or direction"] if GO in trigger.verb or not trigger.verb else ()
        kind = "room or direction" if trigger.verb == (GO,) else "object"
        self._need(kind, (*key, "target"), [name for name in trigger.target if name not in ways])
        seconds = [name for name in trigger.second if name not in self._adventure.rooms]
        self._need("object", (*key, "second"), seconds)

    def _texts(self, kind: str, key: Key, texts: Mapping[str, schema.Text]) -> None:
        for name, text in texts.items():
            self._need(kind, (*key, name), name)
            self._text((*key, name), text)

    def _text(self, key: Key, text: schema.Text) -> None:
        for number, variant in enumerate(text):
            self._condition((*key, number, "when"), variant.when)

    def _condition(self, key: Key, when: schema.Condition | None, in_phase: bool = False) -> None:
        if when is None or when is schema.ALWAYS:
            return
        for field, kind in _TESTED.items():
            self._need(kind, (*key, field), getattr(when, field))
        for name, places in when.at.items():
            self._need(self._place_for(name), (*key, "at", name), places)
        self._states((*key, "state"), when.state)
        if in_phase and when.phase:
            self._fault((*key, "phase"), "A phase can't depend on the phase. Use flags.")
        for number, either in enumerate(when.any):
            self._condition((*key, "any", number), either, in_phase)
        self._condition((*key, "not"), when.not_, in_phase)

    def _states(self, key: Key, states: Mapping[str, Iterable[str]]) -> None:
        for name, values in states.items():
            self._need("thing or room", (*key, name), name)
            if owner := self._adventure.things.get(name) or self._adventure.rooms.get(name):
                self._known[f"{name} state"] = owner.states
                self._need(f"{name} state", (*key, name), values)


_CHANGED = {
    "set": "flag",
    "clear": "flag",
    "unlock": "locked exit",
    "lock": "locked exit",
    "count": "counter",
    "reset": "counter",
    "trust": "character",
    "end": "ending",
}
_TESTED = {
    "flags": "flag",
    "not_flags": "flag",
    "phase": "phase",
    "room": "room",
    "visited": "room",
    "carrying": "thing",
    "here": "thing or character",
    "at": "thing or character",
    "unlocked": "locked exit",
    "counter": "counter",
    "trust": "character",
}
