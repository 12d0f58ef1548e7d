"""Says why a room is out of reach or a rule can never fire, by finding what it needs in vain."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.files.schema import Key
from bunker_tui.files.text import listed
from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.rulebook import Rulebook, is_set_off, verbs_of
from bunker_tui.games.adventure.schema import Condition, DerivedRule, Exit, Range, Rule
from bunker_tui.games.adventure.solver.diagrams import ALL, CUT_SHORT, Node
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.variables import ROOM, Kind, Variable
from bunker_tui.games.adventure.state import CLOSED, LOCKED, OPEN, PLAYER

_RIVALS_NAMED = 3


class Reason(NamedTuple):
    text: str
    causes: Sequence[Key] = ()
    """Rooms and rules that would explain it, if they too are out of reach."""


class _Need(NamedTuple):
    states: Node
    """In the tracer's forest."""
    told: str
    """What to say if play never comes to one of them."""
    about: str = ""
    """The room, thing or character that has to be got to."""


def rule_key(book: Rulebook, number: int) -> Key:
    """Where a rule is written: in the list of rules, or as the table that it is derived from."""
    rule = book.rules[number]
    return rule.source if isinstance(rule, DerivedRule) else ("rule", number)


class Reasons:
    """Explains, in an author's terms, what is out of reach in a model."""

    def __init__(
        self, model: Model, never: Callable[[Node], bool], rule_name: Callable[[int], str]
    ) -> None:
        """`never` says whether play is known not to come to a set from the tracer's forest."""
        self._model = model
        self._queries = model.tracer.queries
        self._conditions = model.tracer.conditions
        self._forest = model.tracer.forest
        self._rules = model.book.rules
        self._never = never
        self._rule_name = rule_name

    def for_room(self, name: str, unreached: Container[str]) -> Reason:
        ways = [
            (start, way, exit)
            for start, room in self._queries.rooms.items()
            for way, exit in room.exits.items()
            if exit.to == name and start != name
        ]
        for start, way, exit in ways:
            if start not in unreached:
                lack = self._lack(self._of_exit(start, way, exit)) or Reason("can never be taken.")
                return lack._replace(text=f'The way in, "{exit_id(start, way)}", {lack.text}')
        if ways:
            text = f'The way in is from "{ways[0][0]}", which is out of reach too.'
            return Reason(text, [("rooms", start) for start, _, _ in ways])
        if movers := [("rule", n) for n, r in enumerate(self._rules) if r.move.get(PLAYER) == name]:
            return Reason("No rule that moves the player here can fire.", movers)
        return Reason("No exit leads here. An exit goes one way, so write one in another room.")

    def for_rule(self, number: int) -> Reason:
        rule = self._rules[number]
        if any(on.intent and SAY not in verbs_of(on) for on in rule.on):
            return Reason('Only speech has an intent, so leave out "verb".')
        if action := self._model.candidates.untypeable(number):
            return Reason(self._untypeable(action))
        if lack := self._lack((*self._of_objects(rule), *self._of_condition(rule.when))):
            return lack._replace(text=f"It {lack.text}")
        if any(GO in on.verb and name in DIRECTIONS for on in rule.on for name in on.target):
            return Reason(
                'For "go", the target is the room walked into, wherever there is an exit.'
            )
        named = (name for on in rule.on for name in (*on.target, *on.second))
        causes = [key for name in named for key in self._ways_to(name, set())]
        causes += self._writers(self._conditions.holds(rule.when))
        if rule.every_turn:
            return Reason('Its "when" never holds.', causes)
        rivals = listed([*map(self._rule_name, self._rivals(number)[:_RIVALS_NAMED])], "or")
        if next(self._model.firings(number), None):
            otherwise = f", or else {rivals} comes first" if rivals else ""
            return Reason(f'Its "when" never holds with its objects in reach{otherwise}.', causes)
        if rivals:
            return Reason(f"An earlier rule always comes first: {rivals}. Put this one before it.")
        return Reason('Its "on" or its "when" is impossible.')

    def _untypeable(self, action: Action) -> str:
        if action.verb == SAY:
            return (
                f'Nothing typed is read as "{action.intent}" at all times. Give it examples of its'
                ' own, or have a rule offer it with "ask".'
            )
        named = " ".join(filter(None, (action.verb, action.target, action.second)))
        return (
            f'Nothing typed is read as "{named}". Another verb, a synonym or one of the'
            " program's own commands has its words, so give the verb more phrases."
        )

    def _rivals(self, number: int) -> list[int]:
        """The earlier rules that take an action from this one, somewhere that it holds."""
        holds = self._conditions.holds(self._rules[number].when)
        cases = (c for by in self._model.causes_of(number) for c in self._model.cases(by))
        winners = {case.rule for case in cases if self._forest.both(case.guard, holds)}
        return [earlier for earlier in range(number) if earlier in winners]

    def _lack(self, needs: Iterable[_Need]) -> Reason | None:
        with suppress(*CUT_SHORT):
            for states, told, about in needs:
                if self._never(states):
                    where = f" {self._whereabouts(about)}" if about in self._queries.homes else ""
                    causes = [*self._writers(states), *self._ways_to(about, set())]
                    return Reason(f"{told}{where}", causes)
        return None

    def _writers(self, states: Node) -> list[Key]:
        tested = (v for v in self._model.tested(states) if v != ROOM)
        return [("rule", n) for variable in tested for n in self._model.writers.get(variable, ())]

    def _ways_to(self, name: str | None, seen: set[str]) -> Iterator[Key]:
        """The room that a thing starts in, and what moves it, its holders and their keys."""
        if name in self._queries.rooms:
            yield ("rooms", name)
        elif name in self._queries.homes and name not in seen:
            seen.add(name)
            yield from (("rule", n) for n, rule in enumerate(self._rules) if name in rule.move)
            yield from self._ways_to(self._queries.homes[name], seen)
            if thing := self._queries.things.get(name):
                yield from self._ways_to(thing.key, seen)

    def _of_exit(self, start: str, way: str, exit: Exit) -> Iterator[_Need]:
        name, conditions, forest = exit_id(start, way), self._conditions, self._forest
        there = conditions.one_of(ROOM, (start,))
        if exit.locked:
            unlocked = conditions.one_of(Variable(Kind.UNLOCKED, name), (True,))
            if exit.key:
                key = self._having(exit.key)
                opens = forest.either(unlocked, key.states)
                yield key._replace(states=opens)
                told = f'needs "{exit.key}", which can be had, but never brought back to it.'
                yield _Need(forest.both(there, opens), told)
            else:
                yield _Need(unlocked, f'needs a key, or a rule with unlock = "{name}" that fires.')
        yield from self._of_condition(exit.visible)
        yield from self._of_condition(exit.when)
        for number in self._replacing(GO, exit.to):
            holds = conditions.holds(self._rules[number].when)
            passed = forest.both(there, forest.without(ALL, holds))
            yield _Need(passed, f"is always stopped by {self._stopping(number)}")

    def _of_objects(self, rule: Rule) -> Iterator[_Need]:
        """Those that every one of its triggers needs."""
        needed = [[n[0] for n in (on.target, on.second) if len(n) == 1] for on in rule.on]
        for name in needed[0] if needed else ():
            if name in self._queries.objects and all(name in names for names in needed):
                told = f'needs "{name}", which is never in reach.'
                yield _Need(self._conditions.in_reach(name), told, name)

    def _of_condition(self, when: Condition) -> Iterator[_Need]:
        conditions = self._conditions
        for flag in when.flags:
            told = f'needs the flag "{flag}", which is never set.'
            yield _Need(conditions.one_of(Variable(Kind.FLAG, flag), (True,)), told)
        yield from map(self._having, when.carrying)
        for name in when.here:
            yield _Need(conditions.present(name), f'needs "{name}", which is never here.', name)
        rooms = {room: conditions.one_of(ROOM, when.room) for room in when.room[:1]}
        rooms |= {r: conditions.one_of(Variable(Kind.VISITED, r), (True,)) for r in when.visited}
        for room, states in rooms.items():
            yield _Need(states, f'needs the room "{room}", which is out of reach.', room)
        for kind, allowed in ((Kind.STATE, when.state), (Kind.PLACE, when.at)):
            for name, values in allowed.items():
                being = "be in" if kind is Kind.PLACE else "be"
                told = f'needs "{name}" to {being} "{values[0]}", and it never is.'
                yield _Need(conditions.one_of(Variable(kind, name), values), told)
        for kind, ranges in ((Kind.COUNTER, when.counter), (Kind.TRUST, when.trust)):
            for name, bounds in ranges.items():
                what = "the counter" if kind is Kind.COUNTER else "the trust of"
                told = f'needs {what} "{name}" to be {_worded(bounds)}, and it never is.'
                yield _Need(conditions.between(Variable(kind, name), bounds), told)

    def _having(self, name: str) -> _Need:
        states = self._conditions.carried(name)
        told = f'needs "{name}", which the player can never get.'
        if not self._queries.things[name].portable:
            return _Need(states, f"{told} It lacks portable = true.")
        for number in self._replacing("take", name):
            if not self._never(self._conditions.in_reach(name)):
                return _Need(states, f"{told} Taking it is stopped by {self._stopping(number)}")
        return _Need(states, told, name)

    def _whereabouts(self, name: str) -> str:
        home = self._queries.homes[name]
        box = self._queries.things.get(home)
        shut = self._conditions.one_of(Variable(Kind.STATE, home), (CLOSED, LOCKED))
        stays_shut = box and self._never(self._forest.without(ALL, shut))
        if not (box and stays_shut) or self._never(self._conditions.in_reach(home)):
            return f'It starts in "{home}".'
        if OPEN not in box.states:
            why = f' It lacks the state "{OPEN}".'
        elif stoppers := self._replacing("open", home):
            why = f" Opening it is stopped by {self._stopping(stoppers[0])}"
        elif box.states[0] == LOCKED:
            why = f' Its key is "{box.key}".' if box.key else " It is locked, and has no key."
        else:
            why = ""
        return f'It starts in "{home}", which never opens.{why}'

    def _replacing(self, verb: str, target: str) -> list[int]:
        """The rules that take an action's place, and don't do its work."""
        return [
            number
            for number, rule in enumerate(self._rules)
            if is_set_off(rule, Action(verb, target))
            and not rule.after
            and (PLAYER if verb == GO else target) not in (*rule.move, *rule.state)
        ]

    def _stopping(self, number: int) -> str:
        how = "which refuses it" if self._rules[number].refuse else "which lacks after = true"
        return f"{self._rule_name(number)}, {how}."


def _worded(bounds: Range) -> str:
    ends = (("at least", bounds.min), ("at most", bounds.max))
    return " and ".join(f"{words} {end}" for words, end in ends if end is not None)
