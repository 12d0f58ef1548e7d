"""Finds the author's rule for an action, without looking at rules that can't match."""

from collections import defaultdict
from itertools import product

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.outcome import Question
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Line, Result
from bunker_tui.games.adventure.schema import Ask, Move, Rule, Trigger
from bunker_tui.games.adventure.state import NOTHING, State


def verbs_of(trigger: Trigger) -> tuple[str, ...]:
    """The verbs that a trigger matches. Empty means any verb."""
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
    """A world's rules, indexed by verb, target and intent. A rule's number is its position."""

    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        self.rules = queries.adventure.rule
        self.names = [rule.id or f"rule {n}" for n, rule in enumerate(self.rules, 1)]
        self.results = [self._result(number, rule) for number, rule in enumerate(self.rules)]
        self.every_turn = [number for number, rule in enumerate(self.rules) if rule.every_turn]
        self.questions = {
            name: _question(rule.ask)
            for name, rule in zip(self.names, self.rules, strict=True)
            if rule.ask
        }
        """The yes-or-no questions, by the name of the rule that asks each."""
        self._index: dict[tuple[str | None, ...], set[int]] = defaultdict(set)
        answered = {name: {OTHER, *who.replies} for name, who in queries.characters.items()}
        for number, rule in enumerate(self.rules):
            for trigger in rule.on:
                keys = (verbs_of(trigger), trigger.target, trigger.intent)
                for key in product(*(values or (None,) for values in keys)):
                    self._index[key].add(number)
                for name in (trigger.target or answered) if SAY in keys[0] else ():
                    answered.get(name, set()).update(trigger.intent)
        self.answers = {name: frozenset(intents) for name, intents in answered.items()}
        """For each character, the intents that they have an answer to."""

    def first(self, state: State, action: Action) -> Result | None:
        """The result of the first rule that matches the action and holds."""
        for number in self.matching(action):
            if self._queries.holds(self.rules[number].when, state):
                return self.results[number]
        return None

    def matching(self, action: Action) -> list[int]:
        """The rules with a trigger that matches the action, in order."""
        candidates = self.candidates(action)
        return [n for n in candidates if any(matches(on, action) for on in self.rules[n].on)]

    def candidates(self, action: Action) -> list[int]:
        """The rules for the action's verb, target and intent, whatever else they ask of it."""
        keys = product((action.verb, None), (action.target or NOTHING, None), {action.intent, None})
        return sorted({number for key in keys for number in self._index.get(key, ())})

    def _result(self, number: int, rule: Rule) -> Result:
        lines = (Line(self.names[number], rule.say),)
        refusal = "refused_by_rule" if rule.refuse else None
        return Result(lines, changes_of(rule), refusal, rule=rule, rule_number=number)


def _question(ask: Ask) -> Question:
    return Question(_action(ask.yes), _action(ask.no) if ask.no else None)


def _action(move: Move) -> Action:
    return Action(move.verb, move.target, move.intent, move.second)
