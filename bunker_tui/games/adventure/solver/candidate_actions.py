"""The actions worth trying: of all that a player can type, one for each thing it could do."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.games.adventure.action_args import actor_of, text_of
from bunker_tui.games.adventure.rulebook import is_set_off
from bunker_tui.games.adventure.schema import ALWAYS, Thing, Trigger
from bunker_tui.games.adventure.solver.matching_actions import matching_actions
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.typeable import Typeable
from bunker_tui.games.adventure.solver.variables import QUESTION, Kind, Variable
from bunker_tui.games.adventure.state import LOCKED, NOTHING, OPEN
from bunker_tui.games.adventure.verbs.boarding import BOARDING
from bunker_tui.games.adventure.verbs.orders import CARRYING

_IDLE_VERBS = ("wait", "look", "inventory", "exits")


class CandidateActions:
    """Lists the actions that may fire a rule, change a variable, or let a turn pass."""

    def __init__(self, tracer: Tracer, typeable: Typeable) -> None:
        self._queries = queries = tracer.queries
        self._book = tracer.book
        self._tidy = tracer.tidy
        self._typeable = typeable
        self._holders = [name for name, thing in queries.things.items() if thing.holds]
        self._helpers = [name for name, who in queries.characters.items() if who.obeys is not None]
        self._matching = partial(matching_actions, queries, self._book)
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
        if kind is Kind.ABOARD:
            seats = [name for name, thing in self._queries.things.items() if thing.enterable]
            leaving = self._usual(("get_off", "stand"), [NOTHING]) + self._usual([GO], ["out"])
            return self._usual((*BOARDING, "get_off", "use"), seats) + leaving
        if kind is Kind.PLACE and name in self._helpers:
            return self._usual([GO], list(DIRECTIONS), actor=[name])
        if thing and kind is Kind.STATE:
            return self._working(name, thing)
        return self._carrying(name, thing) if thing and kind is Kind.PLACE else []

    def _working(self, name: str, thing: Thing) -> list[Action]:
        opening = [] if {OPEN, LOCKED}.isdisjoint(thing.states) else ["open", "close"]
        switching = ["switch_on", "switch_off"] if thing.switchable else []
        own = ["unlock", "lock"] * bool(opening) + ["light", "use"] * thing.switchable
        found = self._usual([*opening, *switching, *own], [name])
        found += self._usual(["set"] * thing.settable, [name], text=thing.states)
        return found + self._ordered([*opening, *switching], name)

    def _carrying(self, name: str, thing: Thing) -> list[Action]:
        verbs = ["take"] * thing.portable + ["wear"] * thing.wearable + ["remove"]
        found = self._usual(verbs, [name]) + self._ordered(CARRYING * thing.portable, name)
        if thing.portable and not self._tidy:
            found += self._usual(["drop"], [name])
            found += self._usual(["put"] * bool(self._holders), [name], second=self._holders)
        return found

    def _ordered(self, verbs: Sequence[str], name: str) -> list[Action]:
        return self._usual(verbs, [name], actor=self._helpers) if self._helpers else []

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
        rule = self._book.rules[number]
        actions = (action for trigger in rule.on for action in self._matching(trigger))
        return (action for action in actions if is_set_off(rule, action))

    def _usual(self, verbs: Sequence[str], targets: Sequence[str], **more: Any) -> list[Action]:
        """For the sake of their usual results. `more` holds other keys of a trigger."""
        trigger = Trigger.model_construct(verb=verbs, target=targets, **more)
        return self._distinct(self._matching(trigger), by_usual=True) if verbs and targets else []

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
            usual = (
                replace(action, second=needed, intent=None)
                if by_usual or action.verb == GO
                else None
            )
            second = action.second if action.verb != SAY else None
            at_hand = {None, action.target, second, actor_of(action)}
            others = kept.setdefault((rules, usual, self._reading(action)), [])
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
        if action.args:
            return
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

    def _reading(self, action: Action) -> object:
        """Sets apart the actions that the rules may take for others before trying a trigger."""
        intent = self._queries.adventure.intents.get(action.intent or "")
        if intent and intent.when is not ALWAYS:
            return action.intent
        if action.target is None:  # The rules may fill one in, and other triggers then match.
            likely = self._book.text_targets if text_of(action) is not None else []
            filled = (self._rules(replace(action, target=name)) for name in likely)
            if action.verb in (SAY, "talk", "get_off") or any(
                r != self._rules(action) for r in filled
            ):
                return action
        return self._request(action)

    def _request(self, action: Action) -> str | None:
        thing = self._queries.things.get(action.target or "")
        return thing.requests.get(action.verb) if thing else None
