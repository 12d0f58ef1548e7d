"""The actions worth trying: of all that a player could type, one for each thing it could do."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rulebook import Rulebook, matches, verbs_of
from bunker_tui.games.adventure.schema import Trigger
from bunker_tui.games.adventure.solver.variables import Kind, Variable
from bunker_tui.games.adventure.state import LOCKED, NOTHING, OPEN

_IDLE_VERBS = ("wait", "look", "inventory", "exits")


class Repertoire:
    def __init__(self, queries: WorldQueries, book: Rulebook, tidy: bool) -> None:
        self._queries = queries
        self._book = book
        self._tidy = tidy
        self._holders = [name for name, thing in queries.things.items() if thing.holds]
        self.firing = cache(self._firing)
        self._rules = cache(self._triggered)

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
        if kind is Kind.UNLOCKED:
            rooms = self._queries.rooms.values()
            doors = [e.door for room in rooms for e in room.exits.values() if e.door and e.key]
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

    def _firing(self, number: int) -> list[Action]:
        """Those that may fire a rule. Later rules can't tell two of them apart."""
        rule = self._book.rules[number]
        actions = (action for trigger in rule.on for action in self._matching(trigger))
        return self._distinct(actions, by_usual=rule.after, last_rule=number)

    def idling(self) -> list[Action]:
        """Those that may let a turn pass. One is enough, if no rule can get in its way."""
        free = [verb for verb in _IDLE_VERBS if not self._rules(Action(verb))]
        if free and self._queries.verbs[free[0]].target != "needed":
            return [Action(free[0])]
        return self._distinct(self._matching(Trigger()), by_usual=True)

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
            if not any(other <= at_hand for other in others):
                others.append(at_hand)
                found.append(action)
        return found

    def _oddness(self, action: Action) -> int:
        """A trigger that takes any second object takes a thing with itself, and that covers all."""
        if action.second is None or action.second in self._queries.characters:
            return 0
        named = (on.second for n in self._rules(action) for on in self._book.rules[n].on)
        if any(action.second in seconds for seconds in named):
            return 0
        return 1 if action.second == action.target else 2

    def _triggered(self, action: Action) -> tuple[int, ...]:
        """The rules whose triggers match."""
        book = self._book
        numbers = book.candidates(action.verb, action.target or NOTHING)
        return tuple(n for n in numbers if any(matches(on, action) for on in book.rules[n].on))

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
            if name not in self._queries.characters:
                continue
            answered = self._book.answers[name]
            intents = [i for i in (*self._queries.adventure.intents, OTHER) if i in answered]
            seconds = self._seconds(SAY, name, trigger, needed=False)
            for second, intent in product(seconds, trigger.intent or intents):
                # "Ask about the thing" is speech of no other intent.
                if second is None or intent == OTHER:
                    yield Action(SAY, name, intent, second)

    def _doing(self, name: str, trigger: Trigger) -> Iterator[Action]:
        queries, verb = self._queries, self._queries.verbs[name]
        for target in _filled(trigger.target or (NOTHING, *queries.objects), verb.target):
            if target and not self._can_be_typed(name, target):
                continue
            slot = verb.second if target else "none"
            seconds = self._seconds(name, target, trigger, needed=slot == "needed")
            for second in _filled(seconds, slot):
                yield Action(name, target, second=second)

    def _can_be_typed(self, verb: str, target: str) -> bool:
        """Not if the thing has that verb read as another."""
        synonyms = self._queries.things[target].synonyms if target in self._queries.things else {}
        return target in self._queries.objects and (
            verb not in synonyms or verb in synonyms.values()
        )

    def _seconds(
        self, verb: str, target: str | None, trigger: Trigger, needed: bool
    ) -> list[str | None]:
        """Where a second object is optional, only those that some rule tells apart."""
        names: Sequence[str] = trigger.second
        if not names:
            rules = (self._book.rules[n] for n in self._book.candidates(verb, target or NOTHING))
            named = [name for rule in rules for on in rule.on for name in on.second]
            names = [NOTHING, *(self._queries.objects if needed or NOTHING in named else named)]
        return [None if name == NOTHING else name for name in dict.fromkeys(names)]


def _filled(names: Iterable[str | None], slot: str) -> list[str | None]:
    """The names that a verb's slot allows, with None for leaving it empty."""
    found = [None if name == NOTHING else name for name in names]
    return [name for name in found if slot != ("needed" if name is None else "none")]
