"""The part of a world that can matter to a question, as steps between sets of states.

It starts from the variables asked about, takes in every action and rule that may change one, then
the variables that decide whether they do, and so on until nothing is added. What is left out
can't affect what is kept.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.solver.candidate_actions import Repertoire
from bunker_tui.games.adventure.solver.diagrams import ALL, NONE, Forest, Node
from bunker_tui.games.adventure.solver.estimates import Cause, Step
from bunker_tui.games.adventure.solver.ordering import ordered
from bunker_tui.games.adventure.solver.tracing import Tracer, written_by
from bunker_tui.games.adventure.solver.variables import ENDING, OVER, ROOM, Variable, Variables

_Merged = dict[tuple[Cause, tuple[tuple[Variable, int], ...]], Node]
"""The states in which each cause has each of its effects."""


class Model:
    def __init__(
        self,
        tracer: Tracer,
        book: Rulebook,
        variables: Iterable[Variable] = (),
        rules: Collection[int] = (),
        like: "Model | None" = None,
    ) -> None:
        """Covers the room, the ending, these variables, and whether these rules fire. `like` is
        an earlier model, as tidy as this one, that has listed the actions worth trying."""
        self.tracer = tracer
        self.book = book
        self._repertoire: Repertoire = (
            like._repertoire if like else Repertoire(tracer.queries, book, tracer.tidy)
        )
        self.writers: dict[Variable, list[int]] = {}
        """The rules that may set each variable."""
        for number, rule in enumerate(book.rules):
            for variable in (
                written_by(tracer.queries, changes) if (changes := changes_of(rule)) else ()
            ):
                self.writers.setdefault(variable, []).append(number)
        self._walks = self._repertoire.walking()
        self.idlers: list[Action] = []
        """Actions that let a turn pass, if any rule that runs every turn matters."""
        self.causes: dict[Cause, None] = dict.fromkeys(self._walks)
        self._kept: dict[Variable, None] = {}
        self._taken_in: set[int] = set()
        for number in rules:
            self._take_in(number)
        asked = [v for n in rules for _, g in self.firings(n) for v in self.tested(g)]
        merged = self._cone([OVER, ENDING, ROOM, *variables, *asked])
        order = ordered(tracer, self._kept, _steps(merged, tracer.variables, lambda guard: guard))
        self.variables = Variables({v: tracer.variables.domains[v] for v in order})
        self.forest = Forest(self.variables.sizes, tracer.work)
        self._moved_over = cache(self._move_over)
        self.steps = _steps(merged, self.variables, self._moved_over)

    def where(self, variable: Variable, values: Collection[Any]) -> Node:
        return self._moved_over(self.tracer.truths.one_of(variable, tuple(values)))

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
        any_of, cases = self.tracer.forest.any_of, self.tracer.cases
        for cause in self.causes_of(number):
            if guard := any_of(case.guard for case in cases(cause) if case.rule == number):
                yield cause, guard

    def causes_of(self, number: int) -> Sequence[Cause]:
        return [number] if self.book.rules[number].every_turn else self._repertoire.firing(number)

    def _cone(self, wanted: list[Variable]) -> _Merged:
        while True:
            for variable in wanted:
                self._keep(variable)
            merged = self._merged()
            tested = dict.fromkeys(v for guard in merged.values() for v in self.tested(guard))
            wanted = [variable for variable in tested if variable not in self._kept]
            if not wanted:
                return merged

    def _keep(self, variable: Variable) -> None:
        if variable not in self._kept:
            self._kept[variable] = None
            self.causes |= dict.fromkeys(self._repertoire.changing(variable))
            for number in self.writers.get(variable, ()):
                self._take_in(number)

    def _take_in(self, number: int) -> None:
        if number not in self._taken_in:
            self._taken_in.add(number)
            self.causes |= dict.fromkeys(self.causes_of(number))
            if self.book.rules[number].every_turn and not self.idlers:
                self.idlers = self._repertoire.idling()
                self.causes |= dict.fromkeys(self.idlers)

    def _merged(self) -> _Merged:
        """Cases that do the same to what is kept are one, whatever else sets them apart."""
        merged: _Merged = {}
        idlers = set(self.idlers)
        for cause in self.causes:
            for case in self.tracer.cases(cause):
                effects = tuple(sorted(e for e in case.effects.items() if e[0] in self._kept))
                if effects or (case.accepted and cause in idlers):
                    known = merged.get((cause, effects), NONE)
                    merged[cause, effects] = self.tracer.forest.either(known, case.guard)
        return merged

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


def _steps(merged: _Merged, variables: Variables, convert: Callable[[Node], Node]) -> list[Step]:
    return [
        Step(cause, convert(guard), {variables.levels[v]: value for v, value in effects})
        for (cause, effects), guard in merged.items()
    ]
