"""The part of a world that can matter to a question, as transitions between sets of states.

It starts from the variables asked about, takes in every action and rule that may change one, then
the variables that decide whether they do, and so on until nothing is added. What is left out
can't affect what is kept.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.rulebook import is_random
from bunker_tui.games.adventure.solver.candidate_actions import CandidateActions
from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node
from bunker_tui.games.adventure.solver.estimates import Cause, Transition
from bunker_tui.games.adventure.solver.ordering import ordered
from bunker_tui.games.adventure.solver.tracing import Case, Tracer, written_by
from bunker_tui.games.adventure.solver.typeable import Typeable
from bunker_tui.games.adventure.solver.variables import (
    ENDING,
    OVER,
    QUESTION,
    ROOM,
    Kind,
    Variable,
    Variables,
)
from bunker_tui.games.adventure.wandering import wanderer_of

_Merged = dict[tuple[tuple[tuple[Variable, int], ...], bool, bool], Node]
"""For one cause: the states in which it has each of its effects, whether a turn passes, and
whether a loss is intended."""


class Model:
    """The variables that can matter to a question, and the transitions that change them."""

    def __init__(
        self,
        tracer: Tracer,
        typeable: Typeable,
        variables: Iterable[Variable] = (),
        rules: Collection[int] = (),
        candidates: CandidateActions | None = None,
    ) -> None:
        """Covers the room, the ending, these variables, and whether these rules fire. An earlier
        model's `candidates` save listing the actions again."""
        self.tracer = tracer
        self.book = tracer.book
        self.typeable = typeable
        self.candidates = candidates or CandidateActions(tracer, typeable)
        self.writers: dict[Variable, list[int]] = {}
        """The rules that may set each variable."""
        for number, rule in enumerate(self.book.rules):
            changes = changes_of(rule)
            written = list(written_by(tracer.queries, changes)) if changes else []
            if wanderer := wanderer_of(rule):
                written = [Variable(Kind.PLACE, wanderer)]
            for variable in (*written, *[QUESTION] * bool(rule.ask)):
                self.writers.setdefault(variable, []).append(number)
        self.idlers: set[Cause] = set()
        """Actions that let a turn pass, if any rule that runs every turn matters."""
        self.causes: dict[Cause, _Merged] = {}
        self._kept: dict[Variable, None] = {}
        self._causes_setting: dict[Variable, dict[Cause, None]] = {}
        self._stale: dict[Cause, None] = {}
        """The causes whose cases have to be merged again."""
        self._add_causes([*self.candidates.walking(), *typeable.only_as_answers])
        for number in rules:
            self._add_rule(number)
        asked = [v for n in rules for _, g in self.firings(n) for v in self.tested(g)]
        self._keep_all([OVER, ENDING, ROOM, *variables, *asked])
        order = ordered(tracer, self._kept, self._transitions(tracer.variables, lambda g: g))
        self.variables = Variables({v: tracer.variables.domains[v] for v in order})
        self.forest = Forest(self.variables.sizes, tracer.work)
        self._moved_over = cache(self._move_over)
        self.transitions = self._transitions(self.variables, self._moved_over)

    def cases(self, cause: Cause) -> list[Case]:
        """The tracer's, but an answer that can't be typed out waits for its question."""
        cases = self.tracer.cases(cause)
        if isinstance(cause, Action) and (rules := self.typeable.only_as_answers.get(cause)):
            asked = self.tracer.conditions.one_of(QUESTION, rules)
            return [c._replace(guard=self.tracer.forest.both(c.guard, asked)) for c in cases]
        return cases

    def where(self, variable: Variable, values: Collection[Any]) -> Node:
        return self._moved_over(self.tracer.conditions.one_of(variable, tuple(values)))

    def covering(self, states: Node) -> Node | None:
        """A set from the tracer's forest, or None if it depends on something left out here."""
        is_covered = all(variable in self._kept for variable in self.tested(states))
        return self._moved_over(states) if is_covered else None

    def shadow(self, states: Node) -> Node:
        """The states here that are in a set from the tracer's forest, for some value of whatever
        is left out. If play never comes to the shadow, it never comes to the set."""
        return self._moved_over(states)

    def won(self) -> Node:
        endings = self.tracer.queries.adventure.endings
        return self.where(ENDING, [name for name, ending in endings.items() if ending.wins])

    def firings(self, number: int) -> Iterator[tuple[Cause, Node]]:
        """The states in which each cause fires a rule, as sets in the tracer's forest."""
        any_of, cases = self.tracer.forest.any_of, self.cases
        for cause in self.causes_of(number):
            if guard := any_of(case.guard for case in cases(cause) if case.rule == number):
                yield cause, guard

    def causes_of(self, number: int) -> Sequence[Cause]:
        if self.book.rules[number].every_turn:
            return [number]
        return [*self.candidates.firing(number), *self.typeable.only_as_answers]

    def _keep_all(self, wanted: list[Variable]) -> None:
        """Keeps these variables, and all that decide what becomes of them."""
        while wanted:
            for variable in wanted:
                self._keep(variable)
            stale, self._stale = self._stale, {}
            self.causes |= {cause: self._merged(cause) for cause in stale}
            guards = (guard for cause in stale for guard in self.causes[cause].values())
            wanted = [v for guard in guards for v in self.tested(guard) if v not in self._kept]

    def _keep(self, variable: Variable) -> None:
        if variable not in self._kept:
            self._kept[variable] = None
            self._stale |= self._causes_setting.get(variable, {})
            changing = self.candidates.changing(variable)
            self._add_causes(changing, idle=variable == QUESTION)
            for number in self.writers.get(variable, ()):
                self._add_rule(number)

    def _add_rule(self, number: int) -> None:
        self._add_causes(self.causes_of(number))
        if self.book.rules[number].every_turn and not self.idlers:
            self._add_causes(self.candidates.idling(), idle=True)

    def _add_causes(self, causes: Sequence[Cause], idle: bool = False) -> None:
        if idle:
            self.idlers.update(causes)
            self._stale |= dict.fromkeys(causes)
        for cause in (cause for cause in causes if cause not in self.causes):
            self.causes[cause], self._stale[cause] = {}, None
            for variable in (variable for case in self.cases(cause) for variable in case.effects):
                self._causes_setting.setdefault(variable, {})[cause] = None

    def _merged(self, cause: Cause) -> _Merged:
        """Cases that do the same to what is kept are one, whatever else sets them apart."""
        merged: _Merged = {}
        rules = self.book.rules
        # Where a random rule may do something, it may also do nothing.
        is_idler = cause in self.idlers or (isinstance(cause, int) and is_random(rules[cause]))
        for case in self.cases(cause):
            effects = tuple(sorted(e for e in case.effects.items() if e[0] in self._kept))
            if effects or (case.accepted and is_idler):
                key = (
                    effects,
                    case.accepted,
                    case.rule is not None and rules[case.rule].intended_loss,
                )
                merged[key] = self.tracer.forest.either(merged.get(key, NONE), case.guard)
        return merged

    def _transitions(
        self, variables: Variables, convert: Callable[[Node], Node]
    ) -> list[Transition]:
        return [
            Transition(cause, convert(guard), {variables.levels[v]: n for v, n in effects}, *marks)
            for cause, merged in self.causes.items()
            for (effects, *marks), guard in merged.items()
        ]

    def tested(self, guard: Node) -> list[Variable]:
        return [self.tracer.variables.at[n] for n in sorted(self.tracer.forest.support(guard))]

    def _move_over(self, guard: Node) -> Node:
        """A set from the tracer's forest, in this one."""
        if guard <= ALL:
            return guard
        old, new = self.tracer.forest, self.forest
        level = self.variables.levels.get(self.tracer.variables.at[old.levels[guard]])
        return new.any_of(
            new.both(new.among(level, values) if level else ALL, self._moved_over(child))
            for values, child in old.branches(guard)
        )
