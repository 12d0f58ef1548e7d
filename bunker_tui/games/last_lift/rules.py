"""Last Lift's rules. Choices are sealed, and the last one resolves them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bunker_tui.engine.action import BOT, BY, SAY, Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.last_view import LastView
from bunker_tui.engine.outcome import Event, Outcome
from bunker_tui.engine.rules import MODEL_SEATS, Rules, Setup
from bunker_tui.games.common.deltas import to_delta
from bunker_tui.games.common.options import OneOf, SomeOf, parse_options
from bunker_tui.games.last_lift import saving
from bunker_tui.games.last_lift.actions import to_action, to_move
from bunker_tui.games.last_lift.bots import learning
from bunker_tui.games.last_lift.layout import lay_out
from bunker_tui.games.last_lift.legality import legal_moves, refusal
from bunker_tui.games.last_lift.resolving import clock, deals, decisions, moves, promises, words
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove, State
from bunker_tui.games.last_lift.terms import CAPACITY, LEARN, LiftStep, Reason
from bunker_tui.games.last_lift.text import looking, narration
from bunker_tui.games.last_lift.verbs import WORDS
from bunker_tui.games.last_lift.view import AnyView, LiftView, resident_view, waiting, watch_view


class LiftRules(Rules[State, AnyView]):
    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema
        self._view = LastView(partial(resident_view, schema))

    def options(self, given: Mapping[str, str]) -> dict[str, Any]:
        seats = SomeOf(list(self.schema.resident))
        return parse_options(given, {CAPACITY: OneOf((1, 2)), LEARN: seats, MODEL_SEATS: seats})

    def seats(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(self.schema.resident)

    def start(self, setup: Setup) -> State:
        schema = self.schema
        state = lay_out(schema, setup.seed, setup.options.get(CAPACITY, 1))
        state.drawn = setup.drawn
        state.models = tuple(setup.options.get(MODEL_SEATS, ()))
        for seat in setup.options.get(LEARN, ()):
            state.minds[seat] = learning.read_mind(schema, setup.memory.get(seat, {}))
            state.lessons[seat] = learning.lessons(schema, state.minds[seat])
        state.progress = clock.progress_hash(state)
        clock.begin_round(Ledger(schema, state))
        return state

    def opening(self, state: State) -> Sequence[Event]:
        return narration.opening(self.schema, state)

    def waiting(self, state: State) -> tuple[str, ...]:
        return waiting(state)

    def view(self, state: State, seat: str) -> AnyView:
        if seat in state.people:
            return self._view.of(state, seat)
        return watch_view(self.schema, state)

    def legal(self, view: AnyView) -> Sequence[Action]:
        if not isinstance(view, LiftView):
            return ()
        return [to_action(view.seat, move) for move in legal_moves(self.schema, view)]

    def execute(self, state: State, action: Action) -> tuple[State, Outcome]:
        schema, seat = self.schema, action.seat
        if seat not in state.people:
            return state, narration.unseated(schema)
        view = self._view.of(state, seat)
        move = to_move(schema, view, action)
        after = state.copy(seat)
        after.people[seat].turns += 1
        if action.verb in looking.LOOKS:
            return after, looking.look(schema, view, action)
        if action.verb == SAY:
            return after, narration.chat(schema, state, view, action)
        if move is None:
            return after, narration.refused(schema, view, None, Reason.UNKNOWN_MOVE)
        if reason := refusal(schema, view, move):
            return after, narration.refused(schema, view, move, reason)
        self._note_mover(after, view, move, action.args.get(BY))
        self._make(after, view, move)
        return after, Outcome(narration.TurnEvents(schema, view, state, after, action.words))

    def delta(self, state: State) -> Delta:
        return to_delta(state)

    def restore(self, delta: Delta, setup: Setup) -> State:
        state = saving.restore(self.schema, delta)
        state.drawn = setup.drawn
        return state

    def _make(self, state: State, view: LiftView, move: LiftMove) -> None:
        """Words and answers to pacts take effect at once. Anything else is sealed."""
        seat, pact = view.seat, view.decision if state.proposals else None
        if not pact and move.verb not in WORDS:
            state.sealed[seat] = move
            if len(state.sealed) < len(state.asked()):
                return
        for other in view.others:
            state.people[other] = state.people[other].copy()
        ledger = Ledger(self.schema, state)
        if pact:
            words.answer_pact(ledger, pact, move)
        elif move.verb in WORDS:
            words.say(ledger, seat, move)
        else:
            self._resolve(ledger)

    def _note_mover(self, state: State, view: LiftView, move: LiftMove, by: object) -> None:
        """Records who moves in the seat, and what a learner has tried."""
        seat = view.seat
        if seat not in state.models:
            state.people[seat].attended |= by != BOT
        elif by == BOT:
            state.people[seat].fallbacks += (state.round,)
        if seat in state.minds:
            # A person or a model follows no plan, so their result says nothing about one.
            if by == BOT and not state.people[seat].tried:
                plan = learning.plan(self.schema, state.minds[seat]).move
                state.people[seat].tried = (f"{learning.PLAN}/{plan}",)
            key = learning.key(learning.situation(self.schema, view), move.verb, move.item)
            if key not in state.people[seat].tried:
                state.people[seat].tried += (key,)

    def _resolve(self, ledger: Ledger) -> None:
        state = ledger.state
        chosen, state.sealed = state.sealed, {}
        for seat, move in chosen.items():
            if cost := self.schema.move[move.verb].air:
                ledger.air(seat, -cost)
        if state.step == LiftStep.MOVE:
            state.moved = True
            moves.carry_out(ledger, chosen)
        else:
            decisions.settle(ledger, chosen)
        deals.bring_up(ledger)
        if state.moved and state.step == LiftStep.MOVE:
            clock.end_round(ledger)
        promises.fall_due(ledger)
