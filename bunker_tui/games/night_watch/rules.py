"""The rules of the game, behind the engine's protocol."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bunker_tui.engine.action import BOT, BY, Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.last_view import LastView
from bunker_tui.engine.outcome import Event, Outcome, Style
from bunker_tui.engine.rules import MODEL_SEATS, Rules, Setup
from bunker_tui.files.text import clean, one_line
from bunker_tui.games.common.events import refusal
from bunker_tui.games.common.options import OneOf, SomeOf, parse_option, parse_options
from bunker_tui.games.night_watch.actions import RefusedError, to_action, to_move, verb_of
from bunker_tui.games.night_watch.board import Board, PhaseStep, phase_name
from bunker_tui.games.night_watch.deal import dealt
from bunker_tui.games.night_watch.legal_moves import legal_moves
from bunker_tui.games.night_watch.legality import check_targets, check_verb
from bunker_tui.games.night_watch.moves import SeatMove
from bunker_tui.games.night_watch.resolving import day, night
from bunker_tui.games.night_watch.resolving.deaths import next_phase
from bunker_tui.games.night_watch.roles import ASIDES, COUNTS, MoveType
from bunker_tui.games.night_watch.saving import from_delta, from_setup, state_delta
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import Name, Note, PhaseRecord, StandIn, State
from bunker_tui.games.night_watch.text.advice import Adviser
from bunker_tui.games.night_watch.text.announcer import Announcer, plain
from bunker_tui.games.night_watch.text.recall import recalled
from bunker_tui.games.night_watch.text.speech import newly_heard, statement_key
from bunker_tui.games.night_watch.text.turns import told
from bunker_tui.games.night_watch.view import SeatView, seat_view

NAME_CHARACTERS = 24
EMAIL_CHARACTERS = 254
NOTES = 100
_SEATS = OneOf(tuple(COUNTS), 7)
_GOOD_BOTS = OneOf(("reasoning", "random"))


class NightWatchRules(Rules[State, SeatView]):
    def __init__(self, world: WorldSchema) -> None:
        self.world = world
        self._view = LastView(partial(seat_view, world))

    def options(self, given: Mapping[str, str]) -> dict[str, Any]:
        seats = SomeOf(self.seats({"seats": parse_option(given, "seats", _SEATS)}))
        return parse_options(given, {"seats": _SEATS, "good": _GOOD_BOTS, MODEL_SEATS: seats})

    def seats(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        seats = int(_SEATS.parse("seats", str(options.get("seats", _SEATS.default))))
        return tuple(str(seat) for seat in range(1, seats + 1))

    def start(self, setup: Setup) -> State:
        seats = len(self.seats(setup.options))
        board = Board(seats, queue=tuple(range(1, seats + 1)))
        return State(dealt(setup.seed, seats), board, (PhaseRecord(),), **from_setup(setup))

    def opening(self, state: State) -> Sequence[Event]:
        return Announcer(self.world, state).opening()

    def waiting(self, state: State) -> tuple[str, ...]:
        return tuple(map(str, state.board.waiting))

    def view(self, state: State, seat: str) -> SeatView:
        return self._view.of(state, seat)

    def legal(self, view: SeatView) -> Sequence[Action]:
        return [to_action(move) for move in legal_moves(view)]

    def execute(self, state: State, action: Action) -> tuple[State, Outcome]:
        view = self.view(state, action.seat)
        try:
            if not view.me:
                raise RefusedError("no_such_seat", word=action.seat, seats=str(state.board.seats))
            check_verb(view, verb_of(view, action))
            move = to_move(self.world, view, action)
            check_targets(view, move)
            if move.verb in ASIDES:
                return self._aside(state, view, move, action)
            after = (
                self._registered(state, view, action) if move.verb is MoveType.REGISTER else state
            )
        except RefusedError as error:
            facts = {name: one_line(fact) for name, fact in error.facts.items()}
            outcome = refusal(error.reason, self.world.refusal[error.reason], action.seat, facts)
            return _counted_aside(state, view), outcome
        if view.of_model and action.args.get(BY) == BOT:
            after = _stood_in(after, move)
        words = _first_line(action.words)
        after = _advanced(_responded(after, move, words), move)
        after = _transcribed(after, newly_heard(self.world, state, after, move, words))
        return after, Outcome(list(told(Announcer(self.world, after), state, move, words)))

    def delta(self, state: State) -> Delta:
        return state_delta(state)

    def restore(self, delta: Delta, setup: Setup) -> State:
        return from_delta(delta, setup, len(self.seats(setup.options)))

    def _registered(self, state: State, view: SeatView, action: Action) -> State:
        name = one_line(str(action.args.get("name") or (action.target or "").title()))
        email = one_line(str(action.args.get("email", "")))
        if not name and not email:
            return state
        if len(name) > NAME_CHARACTERS or len(email) > EMAIL_CHARACTERS:
            raise RefusedError("name_too_long", limit=str(NAME_CHARACTERS))
        if name.isdecimal():
            raise RefusedError("name_is_number")
        taken = [other for seat, other in enumerate(view.names, 1) if seat != view.me]
        taken += [self.world.storyteller, *(role.name for role in self.world.role.values())]
        if name.casefold() in map(str.casefold, taken):
            raise RefusedError("name_taken", word=name)
        return state._replace(names={**state.names, str(view.me): Name(name, email)})

    def _aside(
        self, state: State, view: SeatView, move: SeatMove, action: Action
    ) -> tuple[State, Outcome]:
        announcer = Announcer(self.world, state)
        state = _counted_aside(state, view)
        if move.verb is MoveType.THINK:
            return state, Outcome(plain(Adviser(self.world, view).thoughts(), view.seat))
        if move.verb is MoveType.RECALL:
            lines = recalled(self.world, view, action.target or "circle")
            return state, Outcome(plain(["\n".join(lines)], view.seat, Style.NOTE))
        if len(view.notes) >= NOTES:
            raise RefusedError("notes_full", limit=str(NOTES))
        if not (text := one_line(str(action.args.get("text") or action.words))):
            raise RefusedError("empty_note")
        said = state.said._replace(notes=(*state.said.notes, Note(view.me, text)))
        return state._replace(said=said), Outcome([announcer.note("noted", view.me, text=text)])


def _first_line(words: str) -> str:
    return next((line for line in map(one_line, clean(words).splitlines()) if line), "")


def _counted_aside(state: State, view: SeatView) -> State:
    seat = str(view.me)
    return state._replace(asides={**state.asides, seat: state.asides.get(seat, 0) + 1})


def _stood_in(state: State, move: SeatMove) -> State:
    turn = StandIn(move.by, move.phase, state.moves + sum(state.asides.values()) + 1)
    return state._replace(said=state.said._replace(stand_ins=(*state.said.stand_ins, turn)))


def _responded(state: State, move: SeatMove, words: str) -> State:
    key = f"{phase_name(move.phase)}.{move.by}"
    if words or key in state.said.responses:
        said = {each: text for each, text in {**state.said.responses, key: words}.items() if text}
        state = state._replace(said=state.said._replace(responses=said))
    if words and (statement := statement_key(state.board, move)):
        typed = {**state.said.typed, statement: words}
        state = state._replace(said=state.said._replace(typed=typed))
    responses = {**state.now.responses, str(move.by): move}
    return state._replace(moves=state.moves + 1).with_now(responses=responses)


def _transcribed(state: State, lines: Mapping[str, str]) -> State:
    if not lines:
        return state
    return state._replace(said=state.said._replace(heard={**state.said.heard, **lines}))


def _advanced(state: State, move: SeatMove) -> State:
    board = state.board
    if board.round not in (PhaseStep.REGISTER, PhaseStep.NIGHT):
        return day.played(state, move)
    state = state.with_board(queue=tuple(seat for seat in board.queue if seat != move.by))
    if state.board.queue:
        return state
    return next_phase(night.resolved(state) if board.round is PhaseStep.NIGHT else state)
