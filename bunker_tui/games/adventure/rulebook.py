"""Finds the author's rule for an action, without looking at rules that can't match."""

from collections import defaultdict

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Line, Result
from bunker_tui.games.adventure.schema import Rule, Trigger
from bunker_tui.games.adventure.state import NOTHING, State


def verbs_of(trigger: Trigger) -> tuple[str, ...]:
    """Empty means any verb."""
    return trigger.verb or ((SAY,) if trigger.intent else ())


def matches(trigger: Trigger, action: Action) -> bool:
    verbs = verbs_of(trigger)
    return (
        (not verbs or action.verb in verbs)
        and (not trigger.intent or action.intent in trigger.intent)
        and (not trigger.target or (action.target or NOTHING) in trigger.target)
        and (not trigger.second or (action.second or NOTHING) in trigger.second)
    )


class Rulebook:
    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        self.rules = queries.adventure.rule
        self._names = {id(rule): rule.id or f"rule {n}" for n, rule in enumerate(self.rules, 1)}
        self._results = [self._result(rule) for rule in self.rules]
        self.every_turn = [(r.rule, r) for r in self._results if r.rule and r.rule.every_turn]
        self._index: dict[tuple[str | None, str | None], set[int]] = defaultdict(set)
        for number, rule in enumerate(self.rules):
            for trigger in rule.on:
                for verb in verbs_of(trigger) or (None,):
                    for target in trigger.target or (None,):
                        self._index[verb, target].add(number)
        self.answers = {name: self._answers(name) for name in queries.characters}
        """For each character, the intents that they have an answer to."""

    def name(self, rule: Rule) -> str:
        return self._names[id(rule)]

    def first(self, state: State, action: Action) -> Result | None:
        """The result of the first rule that matches the action and holds."""
        for number in self.candidates(action.verb, action.target or NOTHING):
            rule = self.rules[number]
            triggered = any(matches(trigger, action) for trigger in rule.on)
            if triggered and self._queries.holds(rule.when, state):
                return self._results[number]
        return None

    def candidates(self, verb: str, target: str) -> list[int]:
        """The indexes of the rules that could match, in order."""
        keys = ((verb, target), (verb, None), (None, target), (None, None))
        return sorted({number for key in keys for number in self._index.get(key, ())})

    def _result(self, rule: Rule) -> Result:
        lines = (Line(self.name(rule), rule.say),)
        return Result(
            lines, changes_of(rule), "refused_by_rule" if rule.refuse else None, rule=rule
        )

    def _answers(self, name: str) -> frozenset[str]:
        intents = {OTHER, *self._queries.characters[name].replies}
        for number in self.candidates(SAY, name):
            for trigger in self.rules[number].on:
                if not trigger.target or name in trigger.target:
                    intents.update(trigger.intent)
        return frozenset(intents)
