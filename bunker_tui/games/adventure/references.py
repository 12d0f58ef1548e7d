"""Finds every id in an adventure that names nothing, and every rule that contradicts itself."""

from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.files.folders import bundled
from bunker_tui.files.limits import NESTING
from bunker_tui.files.schema import Fault, Key
from bunker_tui.games.adventure import schema
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.state import (
    CLOSED,
    HERE,
    LOCKED,
    NOTHING,
    NOWHERE,
    OFF,
    ON,
    PLAYER,
    WORN,
)
from bunker_tui.games.adventure.talk_references import ConversationReferences

_RESERVED = {PLAYER, WORN, NOWHERE, HERE, NOTHING, *DIRECTIONS}


class References(ConversationReferences):
    def check(self) -> list[Fault]:
        a = self._adventure
        self._need("room", ("story", "start"), a.story.start)
        self._text(("story", "opening"), a.story.opening)
        self._ids()
        self._player(a.player)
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
        self._conversation()
        return self.faults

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

    def _player(self, player: schema.Player) -> None:
        a = self._adventure
        self._text(("player", "description"), player.description)
        if player.aboard is not None:
            seat = a.things.get(player.aboard)
            if not (seat and seat.enterable and seat.in_ == a.story.start):
                self._fault(("player", "aboard"), "Name an enterable thing in the first room.")

    def _words(self) -> None:
        a = self._adventure
        self._texts("standard message", ("messages",), a.messages)
        for name, verb in a.verbs.items():
            for key in ("alone", "on_thing", "on_character"):
                self._text(("verbs", name, key), getattr(verb, key))
        for name, intent in a.intents.items():
            self._condition(("intents", name, "topic_when"), intent.topic_when)
            self._condition(("intents", name, "when"), intent.when)
            self._need("flag", ("intents", name, "secret_until"), intent.secret_until)
        for name, ending in a.endings.items():
            self._text(("endings", name, "epilogue"), ending.epilogue)
            self._text(("endings", name, "details"), ending.details)
        for name, counter in a.counters.items():
            if counter.start > counter.max:
                self._fault(("counters", name, "start"), "This is more than max.")

    def _room(self, key: Key, room: schema.Room) -> None:
        for field in ("description", "dark_description", "details", "art"):
            self._text((*key, field), getattr(room, field))
        self._condition((*key, "dark"), room.dark)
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
        self._features(key, thing)
        chain = [name]
        while chain[-1] in self._adventure.things and len(chain) <= NESTING:
            chain.append(self._adventure.things[chain[-1]].in_)
            if chain[-1] == name:
                self._fault((*key, "in"), f"This is inside itself: {' in '.join(chain)}.")
                return
        if len(set(chain) & self._adventure.things.keys()) > NESTING:
            self._fault((*key, "in"), f"Things may be nested at most {NESTING} deep.")

    def _features(self, key: Key, thing: schema.Thing) -> None:
        self._condition((*key, "light"), thing.light)
        if thing.switchable and not {ON, OFF}.issubset(thing.states):
            self._fault((*key, "states"), 'A switchable thing needs the states "off" and "on".')
        if thing.settable and not thing.states:
            self._fault((*key, "settable"), 'Give it its settings, as states = ["1", "2", "3"].')
        if thing.capacity is not None and not thing.holds:
            self._fault((*key, "capacity"), 'A thing with a capacity needs holds = "in" or "on".')
        if thing.enterable and thing.also_in:
            self._fault((*key, "also_in"), "A thing in several rooms can't be enterable.")

    def _character(self, key: Key, character: schema.Character) -> None:
        self._text((*key, "description"), character.description)
        self._need("room for a character", (*key, "in"), character.in_)
        self._condition((*key, "heard"), character.heard)
        self._condition((*key, "follows"), character.follows)
        self._condition((*key, "obeys"), character.obeys)
        self._text((*key, "declines"), character.declines)
        if wanders := character.wanders:
            self._need("room", (*key, "wanders", "rooms"), wanders.rooms)
            self._condition((*key, "wanders", "when"), wanders.when)
            if len(set(wanders.rooms)) < len(wanders.rooms):
                self._fault((*key, "wanders", "rooms"), "Name each room once.")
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
        self._triggers((*key, "except"), rule.except_)
        self._condition((*key, "when"), rule.when)
        self._text((*key, "say"), rule.say)
        for field, kind in _CHANGED.items():
            self._need(kind, (*key, field), getattr(rule, field))
        self._moves((*key, "move"), rule.move)
        self._states((*key, "state"), {name: [value] for name, value in rule.state.items()})
        for answer in ("yes", "no") if rule.ask else ():
            if move := getattr(rule.ask, answer):
                values = {field: (value,) for field, value in move if value}
                self._trigger((*key, "ask", answer), schema.Trigger.model_construct(None, **values))
        if bool(rule.on) == rule.every_turn:
            self._fault(key, 'A rule needs either "on" or "every_turn = true".')
        if rule.refuse and (changes_of(rule) or rule.after or rule.every_turn or not rule.say):
            self._fault((*key, "refuse"), 'A refusal needs "on" and "say", and changes nothing.')


_CHANGED = {
    "set": "flag",
    "clear": "flag",
    "unlock": "locked exit",
    "lock": "locked exit",
    "count": "counter",
    "reset": "counter",
    "trust": "character",
    "end": "ending",
    "aboard": "enterable thing",
}
