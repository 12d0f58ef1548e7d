"""Says why a room is out of reach or a rule can never fire, by finding what it needs in vain."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress

from bunker_tui.engine.action import GO, SAY
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.games.adventure.atlas import exit_id
from bunker_tui.games.adventure.rulebook import verbs_of
from bunker_tui.games.adventure.schema import Condition, Exit, Rule
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT, Node
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.variables import ROOM, Kind, Variable
from bunker_tui.games.adventure.state import PLAYER

Need = tuple[Node, str]
"""A set of states in the tracer's forest, and what to say if play never comes to one."""


class Reasons:
    def __init__(self, model: Model, can_reach: Callable[[Node], bool]) -> None:
        self._model = model
        self._atlas = model.tracer.atlas
        self._truths = model.tracer.truths
        self._can_reach = can_reach

    def for_room(self, name: str, unreached: Container[str]) -> str:
        ways = [
            (start, way, exit)
            for start, room in self._atlas.rooms.items()
            for way, exit in room.exits.items()
            if exit.to == name and start != name
        ]
        for start, way, exit in ways:
            if start not in unreached:
                lack = self._lack(self._of_exit(exit_id(start, way), exit))
                return f'The way in, "{exit_id(start, way)}", {lack or "can never be taken."}'
        if ways:
            return f'The way in is from "{ways[0][0]}", which is out of reach too.'
        if any(rule.move.get(PLAYER) == name for rule in self._model.book.rules):
            return "No rule that moves the player here can fire."
        return "No exit leads here. An exit goes one way, so write one in another room."

    def for_rule(self, rule: Rule) -> str | None:
        """None if no one thing is to blame."""
        if any(on.intent and SAY not in verbs_of(on) for on in rule.on):
            return 'Only speech has an intent, so leave out "verb".'
        if lack := self._lack((*self._of_objects(rule), *self._of_condition(rule.when))):
            return f"It {lack}"
        if any(GO in on.verb and name in DIRECTIONS for on in rule.on for name in on.target):
            return 'For "go", the target is the room walked into, wherever there is an exit.'
        return None

    def _lack(self, needs: Iterable[Need]) -> str | None:
        with suppress(*CUT_SHORT):
            for states, told in needs:
                if (goal := self._model.covering(states)) is not None and not self._can_reach(goal):
                    return f"needs {told}"
        return None

    def _of_exit(self, name: str, exit: Exit) -> Iterator[Need]:
        if exit.locked:
            unlocked = self._truths.one_of(Variable(Kind.UNLOCKED, name), (True,))
            if exit.key:
                either = self._model.tracer.forest.either
                yield either(unlocked, self._truths.carried(exit.key)), self._not_had(exit.key)
            else:
                yield unlocked, f'a key, or a rule with unlock = "{name}" that can fire.'
        yield from self._of_condition(exit.visible)
        yield from self._of_condition(exit.when)

    def _of_objects(self, rule: Rule) -> Iterator[Need]:
        for names in (rule.on[0].target, rule.on[0].second) if len(rule.on) == 1 else ():
            if len(names) == 1 and names[0] in self._atlas.objects:
                told = f'"{names[0]}", which is never in reach. {self._whereabouts(names[0])}'
                yield self._truths.in_reach(names[0]), told

    def _of_condition(self, when: Condition) -> Iterator[Need]:
        truths = self._truths
        for flag in when.flags:
            told = f'the flag "{flag}", which is never set.'
            yield truths.one_of(Variable(Kind.FLAG, flag), (True,)), told
        for name in when.carrying:
            yield truths.carried(name), self._not_had(name)
        if when.room:
            told = f'the room "{when.room[0]}", which is out of reach.'
            yield truths.one_of(ROOM, when.room), told
        for kind, allowed in ((Kind.STATE, when.state), (Kind.PLACE, when.at)):
            for name, values in allowed.items():
                being = "be in" if kind is Kind.PLACE else "be"
                told = f'"{name}" to {being} "{values[0]}", and it never is.'
                yield truths.one_of(Variable(kind, name), values), told
        for kind, ranges in ((Kind.COUNTER, when.counter), (Kind.TRUST, when.trust)):
            for name, bounds in ranges.items():
                what = "the counter" if kind is Kind.COUNTER else "the trust of"
                told = f'{what} "{name}" to be in a range that it never is in.'
                yield truths.between(Variable(kind, name), bounds), told

    def _not_had(self, name: str) -> str:
        told = f'"{name}", which the player can never get.'
        if not self._atlas.things[name].portable:
            return f"{told} It lacks portable = true."
        for rule in self._model.book.rules:
            takes = any("take" in on.verb and name in on.target for on in rule.on)
            if takes and not (rule.after or rule.refuse or name in rule.move):
                return f'{told} A rule on "take" stops the taking, unless it has after = true.'
        return f"{told} {self._whereabouts(name)}"

    def _whereabouts(self, name: str) -> str:
        return f'It starts in "{self._atlas.homes[name]}".'
