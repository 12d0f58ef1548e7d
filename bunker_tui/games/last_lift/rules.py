"""The rules protocol for the escape game. Choices are sealed, and the last one resolves them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bunker_tui.engine.action import BOT, BY, Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.last_view import LastView
from bunker_tui.engine.outcome import Event, Outcome
from bunker_tui.engine.rules import MODEL_SEATS, Rules, Setup
from bunker_tui.games.last_lift import saving
from bunker_tui.games.last_lift.actions import to_action, to_move
from bunker_tui.games.last_lift.bots import learning
from bunker_tui.games.last_lift.layout import lay_out
from bunker_tui.games.last_lift.legality import legal_moves, refusal
from bunker_tui.games.last_lift.options import CAPACITY, LEARN, checked_options
from bunker_tui.games.last_lift.resolving import clock, matters, moves
from bunker_tui.games.last_lift.resolving.ledger import Ledger
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Move, State
from bunker_tui.games.last_lift.terms import Reason, Step, Verb
from bunker_tui.games.last_lift.text import looking, telling
from bunker_tui.games.last_lift.view import AnyView, LiftView, resident_view, waiting, watch_view

_GIVING_UP = (Verb.BACK, Verb.STAY)


class LiftRules(Rules[State, AnyView]):
    def __init__(self, book: WorldSchema) -> None:
        self.book = book
        self._view = LastView(partial(resident_view, book))

    def options(self, given: Mapping[str, str]) -> dict[str, Any]:
        return checked_options(given, list(self.book.resident))

    def seats(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(self.book.resident)

    def start(self, setup: Setup) -> State:
        book = self.book
        state = lay_out(book, setup.seed, setup.options.get(CAPACITY, 1))
        state.models = tuple(setup.options.get(MODEL_SEATS, ()))
        for seat in setup.options.get(LEARN, ()):
            state.minds[seat] = learning.read_mind(book, setup.memory.get(seat, {}))
            state.lessons[seat] = learning.lessons(book, state.minds[seat])
        state.progress = clock.progress_hash(state)
        clock.begin_round(Ledger(book, state))
        return state

    def opening(self, state: State) -> Sequence[Event]:
        return telling.opening(self.book, state)

    def waiting(self, state: State) -> tuple[str, ...]:
        return waiting(state)

    def view(self, state: State, seat: str) -> AnyView:
        if seat in state.people:
            return self._view.of(state, seat)
        return watch_view(self.book, state)

    def legal(self, view: AnyView) -> Sequence[Action]:
        if not isinstance(view, LiftView):
            return ()
        return [to_action(view.seat, move) for move in legal_moves(self.book, view)]

    def execute(self, state: State, action: Action) -> tuple[State, Outcome]:
        book, seat = self.book, action.seat
        if seat not in state.people:
            return state, telling.unseated(book)
        view = self._view.of(state, seat)
        move = to_move(book, view, action)
        last = len(view.waiting) == 1
        after = state.copy(*state.people) if last else state.copy(seat)
        after.people[seat].turns += 1
        if action.verb in looking.LOOKS:
            return after, looking.look(book, view, action)
        if move is None:
            return after, telling.refused(book, view, None, Reason.UNKNOWN_MOVE)
        if reason := refusal(book, view, move):
            return after, telling.refused(book, view, move, reason)
        self._seal(after, view, move, action.args.get(BY))
        if last:
            self._resolve(after)
        confirm = book.story.confirm if move.verb in _GIVING_UP else ""
        return after, Outcome(telling.Telling(book, view, state, after), confirm=confirm)

    def delta(self, state: State) -> Delta:
        delta: Delta = saving.plain(state)
        return delta

    def restore(self, delta: Delta, setup: Setup) -> State:
        return saving.restore(self.book, delta)

    def _seal(self, state: State, view: LiftView, move: Move, by: object) -> None:
        seat = view.seat
        state.sealed[seat] = move
        if seat not in state.models:
            state.people[seat].attended |= by != BOT
        elif by == BOT:
            state.people[seat].fallbacks += (state.round,)
        if seat in state.minds:
            # A person or a model follows no plan, so their result says nothing about one.
            if by == BOT and not state.people[seat].tried:
                plan = learning.plan(self.book, state.minds[seat]).move
                state.people[seat].tried = (f"{learning.PLAN}/{plan}",)
            key = learning.key(learning.situation(self.book, view), move.verb, move.item)
            if key not in state.people[seat].tried:
                state.people[seat].tried += (key,)

    def _resolve(self, state: State) -> None:
        ledger = Ledger(self.book, state)
        chosen, state.sealed = state.sealed, {}
        for seat, move in chosen.items():
            if cost := self.book.move[move.verb].air:
                ledger.air(seat, -cost)
        if state.step == Step.MOVE:
            state.moved = True
            moves.carry_out(ledger, chosen)
        else:
            matters.settle(ledger, chosen)
        matters.bring_up(ledger)
        if state.moved and state.step == Step.MOVE:
            clock.end_round(ledger)
