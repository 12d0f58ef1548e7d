"""Hints: a way to win is found from the present state, and its next step is put into words."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.guide import Advice, CanType
from bunker_tui.engine.outcome import Event
from bunker_tui.games.adventure.action_args import actor_of
from bunker_tui.games.adventure.rulebook import matches
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.schema import Hint
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT, TooLargeError
from bunker_tui.games.adventure.solver.domains import written_flags
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, SearchNode
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.typeable import Typeable
from bunker_tui.games.adventure.solver.variables import OVER
from bunker_tui.games.adventure.state import HERE, State

HINT_WORK = 500_000
"""For each of learning the rules and searching them: a second or two."""

Label = Callable[[State, Action], str]


class _Plan(NamedTuple):
    """A way to win. Hints keep to it for as long as the player does, so they can't loop."""

    planner: Planner
    onward: Mapping[tuple[int, ...], SearchNode]
    """For each state on the way, the next one."""

    def covers(self, state: State) -> bool:
        variables = self.planner.model.variables
        return not variables.strays(state) and variables.row(state) in self.onward

    def next_step(self, state: State) -> list[SearchNode]:
        """From the state, as far as the first step that is more than walking."""
        way = [self.planner.start(state)]
        while way[-1].row in self.onward:
            planned = self.onward[way[-1].row]
            assert planned.action
            outcomes = self.planner.outcomes(way[-1], planned.action)
            way.append(next(node for node in outcomes if node.row == planned.row))
            if not self.planner.only_walked(way[-2], way[-1]):
                break
        return way


def _winning(planner: Planner, state: State) -> _Plan | None:
    """On to the epilogue, where a winning ending plays on and can be finished."""
    model = planner.model
    model.forest.work_left = HINT_WORK
    won = model.won()
    end = planner.reach(state, model.forest.both(won, model.where(OVER, [True])))
    if end is None and state.ending is None:
        end = planner.reach(state, won)
    if end is None:
        return None
    return _Plan(planner, {node.previous.row: node for node in end.way() if node.previous})


class Adviser:
    """Gives the hints of one world, and keeps what it has learned of it from one to the next."""

    def __init__(self, rules: AdventureRules, label: Label) -> None:
        self._rules = rules
        self._queries = rules.queries
        self._book = rules.book
        self._label = label
        self._planners: dict[bool, Planner] = {}
        """By whether they are tidy."""
        self._strays: list[tuple[str, str]] = []
        self._plan: _Plan | None = None
        self._too_large: set[bool] = set()
        """The planners that could not be built, and are not worth another wait."""
        self._written_flags = written_flags(rules.queries.adventure)
        self._setting: frozenset[str] = frozenset()
        """The flags that options have set for good. The planners hold only for these."""
        self._last: tuple[State, Advice] | None = None

    def advise(self, state: State, can_type: CanType) -> Advice:
        """The three steps of one hint cost one search, even if it finds nothing."""
        if self._last is None or self._last[0] != state:
            self._last = state, self._worked_out(state, can_type)
        return self._last[1]

    def _worked_out(self, state: State, can_type: CanType) -> Advice:
        if state.over:
            return self._plainly("over", state)
        if (setting := state.flags - self._written_flags) != self._setting:
            self._setting, self._planners, self._plan, self._too_large = setting, {}, None, set()
        try:
            if not (self._plan and self._plan.covers(state)):
                self._plan = self._new_plan(state, can_type)
        except CUT_SHORT:
            self._planners.pop(False, None)
            return self._plainly("hint_unsure", state)
        if self._plan is None:
            has_won = state.ending and self._queries.adventure.endings[state.ending].wins
            return self._plainly("hint_won" if has_won else "hint_lost", state)
        self._plan.planner.model.forest.work_left = sys.maxsize  # Wording a plan is no search.
        way = self._plan.next_step(state)
        return Advice(*self._words(self._plan.planner, way), way[1].action)

    def _new_plan(self, state: State, can_type: CanType) -> _Plan | None:
        """A tidy way is far quicker to look for, but finding none proves nothing."""
        with suppress(*CUT_SHORT):
            if plan := _winning(self._planner(state, can_type, tidy=True), state):
                return plan
        return _winning(self._planner(state, can_type, tidy=False), state)

    def _planner(self, state: State, can_type: CanType, tidy: bool) -> Planner:
        if not self._too_large.isdisjoint([tidy, True]):
            raise TooLargeError
        known = self._planners.get(tidy)
        if known is None or known.model.tracer.variables.strays(state):
            self._strays = list(dict.fromkeys([*self._strays, *state.places.items()]))
            try:
                tracer = Tracer(self._rules, [state], self._strays, tidy, HINT_WORK)
                typeable = known.model.typeable if known else Typeable(tracer, can_type)
                model = Model(
                    tracer, typeable, candidates=known.model.candidates if known else None
                )
            except CUT_SHORT:
                self._too_large.add(tidy)
                raise
            self._planners[tidy] = Planner(model)
        return self._planners[tidy]

    def _words(self, planner: Planner, way: list[SearchNode]) -> tuple[Event, Event]:
        now, there, action = way[0].state, way[-2].state, self._carried_out(way[-1])
        is_mislaid = self._kind(action) == "take" and self._is_mislaid(there, str(action.target))
        kind = "mislaid" if is_mislaid else self._kind(action)
        facts = {"action": self._label(there, action), "room": self._queries.name(there.room)}
        for key, name in (
            ("thing", action.target),
            ("second", action.second),
            ("actor", actor_of(action)),
        ):
            if name in self._queries.objects:
                facts[key] = self._queries.the(name)
        nudge = self._message(f"hint_{kind}", now, facts)
        name = "hint_talk_clue" if kind == "talk" else "hint_clue"
        clue = self._text(name if there.room == now.room else f"{name}_elsewhere", now)
        hint = None if is_mislaid else next(self._authored(planner, way), None)
        if hint:
            nudge, clue = nudge._replace(lines=(hint.nudge,)), hint.clue or clue
        return nudge, nudge._replace(lines=(clue,))

    def _authored(self, planner: Planner, way: list[SearchNode]) -> Iterator[Hint]:
        """Those for the step, for any other way of taking it, and then for the walk there."""
        now = way[0].state
        hints = [
            hint for hint in self._queries.adventure.hint if self._queries.holds(hint.when, now)
        ]
        alike = (node for node in planner.onward(way[-2]) if node.row == way[-1].row)
        for nodes in ([way[-1]], alike, way[-2:0:-1]):
            for action in map(self._carried_out, nodes):
                yield from (hint for hint in hints if any(matches(on, action) for on in hint.on))

    def _carried_out(self, node: SearchNode) -> Action:
        assert node.turn
        return node.turn.action

    def _is_mislaid(self, state: State, name: str) -> bool:
        """The player has moved it, so the author's words on where it is may be stale."""
        moves = {move for rule in self._book.rules for move in rule.move.items()}
        return any(
            thing in self._queries.things
            and self._queries.things[thing].portable
            and thing in state.places
            and moves.isdisjoint([(thing, state.places[thing]), (thing, HERE)])
            for thing in (name, *self._queries.holders(state, name))
        )

    def _kind(self, action: Action) -> str:
        if actor_of(action):
            return "order"
        if action.verb in (GO, SAY, "take") and action.target:
            return {GO: "go", SAY: "talk", "take": "take"}[action.verb]
        if action.target is None:
            return "alone"
        return "together" if action.second else "thing"

    def _plainly(self, name: str, state: State) -> Advice:
        event = self._message(name, state, {})
        return Advice(event, event, None)

    def _message(self, name: str, state: State, facts: Mapping[str, str]) -> Event:
        return Event("hinted", (self._text(name, state),), facts=facts)

    def _text(self, name: str, state: State) -> str:
        text = self._queries.messages[name]
        return text[self._queries.variant(text, state) or 0].text[0]
