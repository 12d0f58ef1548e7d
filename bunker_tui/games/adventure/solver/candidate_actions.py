"""The actions worth trying: of all that a player can type, one for each thing it could do."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.games.adventure.rulebook import verbs_of
from bunker_tui.games.adventure.schema import Trigger
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.typeable import Typeable
from bunker_tui.games.adventure.solver.variables import QUESTION, Kind, Variable
from bunker_tui.games.adventure.state import LOCKED, NOTHING, OPEN

_IDLE_VERBS = ("wait", "look", "inventory", "exits")


class CandidateActions:
    def __init__(self, tracer: Tracer, typeable: Typeable) -> None:
        self._queries = queries = tracer.queries
        self._book = tracer.book
        self._tidy = tracer.tidy
        self._typeable = typeable
        self._holders = [name for name, thing in queries.things.items() if thing.holds]
        self.firing = cache(self._firing)
        self._rules = cache(self._book.matching)

    def walking(self) -> list[Action]:
        """By direction, as it is typed, and through each door."""
        exits = [exit for room in self._queries.rooms.values() for exit in room.exits.items()]
        doors = tuple(dict.fromkeys(exit.door for _, exit in exits if exit.door))
        ways = [Action(GO, way) for way in dict.fromkeys(way for way, _ in exits)]
        return ways + self._usual(("enter",), doors)

    def changing(self, variable: Variable) -> list[Action]:
        """Those whose usual result may change a variable. Walking is always tried."""
        kind, name = variable
        thing = self._queries.things.get(name)
        if variable == QUESTION:  # Looking lets a turn pass and leaves it open. Waiting closes it.
            return self.idling(_IDLE_VERBS[:1]) + self.idling(_IDLE_VERBS[1:])
        if kind is Kind.UNLOCKED:
            room, _, way = name.partition(".")
            exit = self._queries.rooms[room].exits[way]
            ends = (self._queries.rooms[end].exits.values() for end in (room, exit.to))
            doors = [e.door for exits in ends for e in exits if e.door and e.key]
            return self._usual(("unlock", "open", "lock"), tuple(dict.fromkeys(doors)))
        if thing and kind is Kind.STATE and not {OPEN, LOCKED}.isdisjoint(thing.states):
            return self._usual(("open", "close", "unlock", "lock"), (name,))
        if not thing or kind is not Kind.PLACE:
            return []
        verbs = ["take"] * thing.portable + ["wear"] * thing.wearable + ["remove"]
        if self._tidy or not thing.portable:
            return self._usual(verbs, [name])
        putting = self._usual(["put"], [name], self._holders) if self._holders else []
        return self._usual([*verbs, "drop"], [name]) + putting

    def idling(self, verbs: Sequence[str] = _IDLE_VERBS) -> list[Action]:
        """Those that may let a turn pass. One is enough, if no rule can get in its way."""
        for action in map(Action, verbs):
            stands_alone = self._queries.verbs[action.verb].target != "needed"
            if stands_alone and not self._rules(action) and self._typeable.allows(action):
                return [action]
        return self._distinct(self._matching(Trigger()), by_usual=True)

    def untypeable(self, number: int) -> Action | None:
        """An action that would fire a rule, if no line that can be typed is such an action."""
        if any(number in self._rules(action) for action in self.firing(number)):
            return None
        return next(self._triggering(number), None)

    def _firing(self, number: int) -> list[Action]:
        """Those that may fire a rule. Later rules can't tell two of them apart."""
        is_after = self._book.rules[number].after
        return self._distinct(self._triggering(number), by_usual=is_after, last_rule=number)

    def _triggering(self, number: int) -> Iterator[Action]:
        return (action for on in self._book.rules[number].on for action in self._matching(on))

    def _usual(
        self, verbs: Sequence[str], targets: Sequence[str], seconds: Sequence[str] = ()
    ) -> list[Action]:
        trigger = Trigger.model_construct(verb=verbs, target=targets, second=seconds)
        return self._distinct(self._matching(trigger), by_usual=True) if targets else []

    def _distinct(
        self, actions: Iterable[Action], by_usual: bool, last_rule: float = math.inf
    ) -> list[Action]:
        """Leaves out an action if another meets the same rules with no more things at hand.

        `by_usual` also keeps apart those whose usual results may differ.
        """
        kept: dict[object, list[set[str | None]]] = {}
        found = []
        for action in sorted(actions, key=self._oddness):
            rules = tuple(number for number in self._rules(action) if number <= last_rule)
            needed = action.second if self._queries.verbs[action.verb].second == "needed" else None
            usual = (action.verb, action.target, needed) if by_usual or action.verb == GO else None
            at_hand = {None, action.target, action.second if action.verb != SAY else None}
            others = kept.setdefault((rules, usual, self._request(action)), [])
            if any(other <= at_hand for other in others):
                continue
            if self._typeable.allows(action):
                others.append(at_hand)
                found.append(action)
            else:
                found += filter(self._typeable.allows, self._stand_ins(action))
        return found

    def _stand_ins(self, action: Action) -> Iterator[Action]:
        """The vague commands that the rules may take for an action."""
        thing = self._queries.things.get(action.target or "")
        if intent := self._request(action):
            yield Action(SAY, intent=intent)
        elif thing and action.verb in ("wear", "show"):
            yield Action("use", action.target, second=action.second)
        elif thing and action.verb == "take":
            yield Action("remove", action.target, second=action.second)
        elif thing and action.verb == "unlock":
            exits = (exit for room in self._queries.rooms.values() for exit in room.exits.values())
            keys = [thing.key, *(exit.key for exit in exits if exit.door == action.target)]
            yield from (Action("use", key, second=action.target) for key in keys if key)

    def _oddness(self, action: Action) -> int:
        """A trigger that takes any second object takes a thing with itself, and that covers all."""
        if action.second is None or action.second in self._queries.characters:
            return 0
        named = (on.second for n in self._rules(action) for on in self._book.rules[n].on)
        if any(action.second in seconds for seconds in named):
            return 0
        return 1 if action.second == action.target else 2

    def _request(self, action: Action) -> str | None:
        thing = self._queries.things.get(action.target or "")
        return thing.requests.get(action.verb) if thing else None

    def _matching(self, trigger: Trigger) -> Iterator[Action]:
        for verb in verbs_of(trigger) or self._queries.verbs:
            if verb == GO:
                yield from self._going(trigger)
            elif verb == SAY:
                yield from self._saying(trigger)
            elif not trigger.intent:
                yield from self._doing(verb, trigger)

    def _going(self, trigger: Trigger) -> Iterator[Action]:
        """A rule for a room is met by walking, but for a refusal, which may come from anywhere."""
        for target in trigger.target or DIRECTIONS:
            if target in DIRECTIONS or target in self._queries.rooms:
                yield Action(GO, target)

    def _saying(self, trigger: Trigger) -> Iterator[Action]:
        for name in trigger.target or self._queries.characters:
            for intent in trigger.intent or sorted(self._book.answers.get(name, ())):
                plain = Action(SAY, name, intent)
                for second in self._seconds(plain, trigger, needed=False):
                    if name in self._queries.characters:
                        yield Action(SAY, name, intent, second)

    def _doing(self, name: str, trigger: Trigger) -> Iterator[Action]:
        queries, verb = self._queries, self._queries.verbs[name]
        for target in _filled(trigger.target or (NOTHING, *queries.objects), verb.target):
            if target and target not in queries.objects:
                continue
            # "With the rope" may follow any target, whether or not the verb asks for it.
            slot = "none" if not target else "needed" if verb.second == "needed" else "optional"
            seconds = self._seconds(Action(name, target), trigger, needed=slot == "needed")
            for second in _filled(seconds, slot):
                yield Action(name, target, second=second)

    def _seconds(self, action: Action, trigger: Trigger, needed: bool) -> list[str | None]:
        """Where a second object is optional, only those that some rule tells apart."""
        names: Sequence[str] = trigger.second
        if not names:
            rules = (self._book.rules[number] for number in self._book.candidates(action))
            named = [name for rule in rules for on in rule.on for name in on.second]
            names = [NOTHING, *(self._queries.objects if needed or NOTHING in named else named)]
        return [None if name == NOTHING else name for name in dict.fromkeys(names)]


def _filled(names: Iterable[str | None], slot: str) -> list[str | None]:
    """The names that a verb's slot allows, with None for leaving it empty."""
    found = [None if name == NOTHING else name for name in names]
    return [name for name in found if slot != ("needed" if name is None else "none")]
