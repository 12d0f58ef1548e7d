"""Finds the author's rule for an action, without looking at rules that can't match."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.outcome import Question
from bunker_tui.games.adventure.action_args import actor_of, exact, text_of
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result
from bunker_tui.games.adventure.schema import ActionSpec, Ask, Condition, Rule, Trigger
from bunker_tui.games.adventure.state import NOTHING, State
from bunker_tui.games.adventure.wandering import wanderer_of

_ANSWERS_KEPT = 4_096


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
        and (not trigger.text or text_of(action) in [*map(exact, trigger.text)])
        and actor_of(action) in (trigger.actor or (None,))
    )


def is_set_off(rule: Rule, action: Action) -> bool:
    is_matched = any(matches(on, action) for on in rule.on)
    return is_matched and not any(matches(each, action) for each in rule.except_)


def triggers_of(rules: Iterable[Rule]) -> list[Trigger]:
    """All that these rules tell actions apart by."""
    return [trigger for rule in rules for trigger in (*rule.on, *rule.except_)]


def is_random(rule: Rule) -> bool:
    return rule.chance < 100 or wanderer_of(rule) is not None


class Rulebook:
    """A world's rules, indexed by verb, target and intent. A rule's number is its position."""

    def __init__(self, queries: WorldQueries) -> None:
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
        self.has_chance = any(map(is_random, self.rules))
        triggers = [trigger for trigger in triggers_of(self.rules) if trigger.text]
        self.text_targets = list(dict.fromkeys(name for on in triggers for name in on.target))
        """The things that some rule wants exact words typed on, or said to."""
        spoken = (on for on in triggers if SAY in (on.verb or [SAY]))
        self.passwords = list(dict.fromkeys(exact(text) for on in spoken for text in on.text))
        self._phases = queries.adventure.phase
        self.due = lru_cache(_ANSWERS_KEPT)(self._due)
        self._matching_plain = lru_cache(_ANSWERS_KEPT)(self._matching)

    def _due(self, room: str, flags: frozenset[str], first: int) -> tuple[int, ...]:
        """The rules of every turn, from this one on, that the room and the flags leave possible."""
        numbers = (number for number in self.every_turn if number >= first)
        return tuple([n for n in numbers if self._may_hold(self.rules[n].when, room, flags)])

    def _may_hold(self, when: Condition, room: str, flags: frozenset[str]) -> bool:
        phases = [
            it.when for it in self._phases if it.id in when.phase and "play" not in when.phase
        ]
        return (
            (not when.room or room in when.room)
            and flags.issuperset(when.flags)
            and flags.isdisjoint(when.not_flags)
            and (not phases or any(flags.issuperset(phase.flags) for phase in phases))
        )

    def first(self, queries: WorldQueries, state: State, action: Action) -> Result | None:
        """The result of the first rule that matches the action and holds."""
        for number in self.matching(action):
            if self.holds(queries, state, number):
                return self.results[number]
        return None

    def holds(self, queries: WorldQueries, state: State, number: int) -> bool:
        """Whether a rule's condition holds, and its chance comes up."""
        rule = self.rules[number]
        if not queries.holds(rule.when, state):
            return False
        odds = (100 - rule.chance, rule.chance)
        return rule.chance == 100 or bool(queries.draw(state, number, "holds", odds))

    def matching(self, action: Action) -> tuple[int, ...]:
        """The rules with a trigger that matches the action, in order."""
        # Arguments are left out of an action's hash, so many such keys would collide.
        return self._matching(action) if action.args else self._matching_plain(action)

    def _matching(self, action: Action) -> tuple[int, ...]:
        return tuple([n for n in self.candidates(action) if is_set_off(self.rules[n], action)])

    def candidates(self, action: Action) -> list[int]:
        """The rules for the action's verb, target and intent, whatever else they ask of it."""
        keys = product((action.verb, None), (action.target or NOTHING, None), {action.intent, None})
        return sorted({number for key in keys for number in self._index.get(key, ())})

    def _result(self, number: int, rule: Rule) -> Result:
        lines = (Narration(self.names[number], rule.say),)
        refusal = "refused_by_rule" if rule.refuse else None
        return Result(lines, changes_of(rule), refusal, rule=rule, rule_number=number)


def _question(ask: Ask) -> Question:
    return Question(_action(ask.yes), _action(ask.no) if ask.no else None)


def _action(move: ActionSpec) -> Action:
    return Action(move.verb, move.target, move.intent, move.second)
