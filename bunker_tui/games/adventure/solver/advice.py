"""Hints: a way to win is found from the present state, and its next step is put into words."""

from collections.abc import Callable, Iterator, Mapping

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.engine.guide import Advice
from bunker_tui.engine.outcome import Event
from bunker_tui.games.adventure.atlas import Atlas
from bunker_tui.games.adventure.rulebook import Rulebook, matches
from bunker_tui.games.adventure.schema import Hint
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, Spot
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.variables import ENDING, OVER, Kind, Variable
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.turn import take_turn

HINT_WORK = 1_000_000

Label = Callable[[State, Action], str]


class Adviser:
    def __init__(self, atlas: Atlas, book: Rulebook, label: Label) -> None:
        self._atlas = atlas
        self._book = book
        self._label = label
        self._model: Model | None = None
        self._plan: dict[tuple[int, ...], Action] = {}
        """The next action at each state of the last way found. Keeping to it, hints can't loop."""

    def advise(self, state: State) -> Advice:
        if state.over:
            return self._plainly("over", state)
        try:
            way = self._way(state)
        except CUT_SHORT:
            self._model = None
            return self._plainly("hint_unsure", state)
        if way is None:
            has_won = state.ending and self._atlas.adventure.endings[state.ending].wins
            return self._plainly("hint_won" if has_won else "hint_lost", state)
        return Advice(*self._words(way), way[1].action)

    def _way(self, state: State) -> list[Spot] | None:
        """As far as the first step that is more than walking."""
        model = self._model_for(state)
        planner = self._planner
        way = [planner.start(state)]
        if way[0].row not in self._plan:
            model.forest.work_left = HINT_WORK
            endings = self._atlas.adventure.endings
            won = model.where(ENDING, [name for name, ending in endings.items() if ending.wins])
            end = planner.reach(state, model.forest.both(won, model.where(OVER, [True])))
            if end is None and state.ending is None:
                end = planner.reach(state, won)
            if end is None:
                return None
            self._plan = {s.previous.row: s.action for s in end.way() if s.previous and s.action}
        while way[-1].row in self._plan and (len(way) == 1 or planner.only_walked(*way[-2:])):
            way.append(planner.after(way[-1], self._plan[way[-1].row]))
        return way

    def _model_for(self, state: State) -> Model:
        domains = self._model.tracer.variables.domains if self._model else {}
        if not self._model or any(
            place not in domains[Variable(Kind.PLACE, name)] for name, place in state.places.items()
        ):
            self._model = Model(Tracer(self._atlas, strays=state.places), self._book)
            self._planner, self._plan = Planner(self._model), {}
        return self._model

    def _words(self, way: list[Spot]) -> tuple[Event, Event]:
        now, there, action = way[0].state, way[-2].state, self._carried_out(way[-1])
        is_mislaid = action.verb == "take" and self._is_mislaid(there, str(action.target))
        kind = "mislaid" if is_mislaid else self._kind(action)
        facts = {"action": self._label(there, action), "room": self._atlas.name(there.room)}
        for key, name in (("thing", action.target), ("second", action.second)):
            if name in self._atlas.objects:
                facts[key] = self._atlas.the(name)
        nudge = self._message(f"hint_{kind}", now, facts)
        clue = "talk_clue" if kind == "talk" else "clue"
        clue = self._text(
            f"hint_{clue}" if there.room == now.room else f"hint_{clue}_elsewhere", now
        )
        hint = None if is_mislaid else next(self._authored(way), None)
        if hint:
            nudge, clue = nudge._replace(lines=(hint.nudge,)), hint.clue or clue
        return nudge, nudge._replace(lines=(clue,))

    def _authored(self, way: list[Spot]) -> Iterator[Hint]:
        """Those for the step, for any other way of taking it, and then for the walk there."""
        now = way[0].state
        hints = [hint for hint in self._atlas.adventure.hint if self._atlas.holds(hint.when, now)]
        alike = (spot for spot in self._planner.onward(way[-2]) if spot.row == way[-1].row)
        for spots in ([way[-1]], alike, way[-2:0:-1]):
            for action in map(self._carried_out, spots):
                yield from (hint for hint in hints if any(matches(on, action) for on in hint.on))

    def _carried_out(self, spot: Spot) -> Action:
        assert spot.previous and spot.action
        return take_turn(self._atlas, self._book, spot.previous.state, spot.action).action

    def _is_mislaid(self, state: State, name: str) -> bool:
        """The player has moved it, so the author's words on where it is may be stale."""
        moves = {move for rule in self._book.rules for move in rule.move.items()}
        return any(
            thing in self._atlas.things
            and self._atlas.things[thing].portable
            and thing in state.places
            and moves.isdisjoint([(thing, state.places[thing]), (thing, "here")])
            for thing in (name, *self._atlas.holders(state, name))
        )

    def _kind(self, action: Action) -> str:
        if action.verb in (GO, SAY, "take"):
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
        text = self._atlas.messages[name]
        return text[self._atlas.variant(text, state) or 0].text[0]
