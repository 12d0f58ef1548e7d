"""An adventure behind the engine's rules protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.outcome import Event, Outcome, Style
from bunker_tui.engine.rules import Rules, Setup
from bunker_tui.games.adventure.conversation.answers import AnswerIndex
from bunker_tui.games.adventure.conversation.replying import Exchange
from bunker_tui.games.adventure.legal import legal_actions
from bunker_tui.games.adventure.options import checked_options, starting_flags
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.saved import delta_of, state_from
from bunker_tui.games.adventure.state import PLAYER, State
from bunker_tui.games.adventure.telling import Telling
from bunker_tui.games.adventure.turn import take_turn
from bunker_tui.games.adventure.view import AdventureView, Viewer


class AdventureRules(Rules[State, AdventureView]):
    def __init__(self, queries: WorldQueries) -> None:
        self.queries = queries
        self.book = Rulebook(queries)
        self.answers = AnswerIndex(queries)
        self._viewer = Viewer(queries, self.book.answers, self.answers, self.book.questions)

    def options(self, given: Mapping[str, str]) -> dict[str, Any]:
        return checked_options(self.queries.adventure, given)

    def seats(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        return (PLAYER,)

    def start(self, setup: Setup) -> State:
        start = self.queries.adventure.story.start
        flags = starting_flags(self.queries.adventure, setup.options)
        aboard = self.queries.adventure.player.aboard
        return self._seeded(State(start, frozenset([start]), flags=flags, aboard=aboard), setup)

    def opening(self, state: State) -> Sequence[Event]:
        telling = Telling(self.queries, state.said)
        telling.line("opened", Narration("opening", self.queries.adventure.story.opening), state)
        telling.room(state, Style.SURVEY, Style.SURVEY)
        return telling.events

    def waiting(self, state: State) -> tuple[str, ...]:
        return () if state.over else (PLAYER,)

    def view(self, state: State, seat: str) -> AdventureView:
        return self._viewer.view(state, seat)

    def legal(self, view: AdventureView) -> Sequence[Action]:
        return legal_actions(self.queries, self.book, view)

    def execute(self, state: State, action: Action) -> tuple[State, Outcome]:
        turn = take_turn(self.queries, self.book, state, action)
        (action, beats), after, refusal = turn, turn.after, turn.refusal
        telling = Telling(self.queries, state.said, action)
        exchange = Exchange(self.queries, self.answers, state, action)
        for beat in beats if refusal else exchange.worded(beats):
            telling.beat(beat)
        answered = exchange.said.answer == action.args.get("answer", "")
        if not refusal and (raised := exchange.raised(beats)):
            telling.line("raised", raised, after)
        fired = [self.book.rules[number] for number in turn.fired]
        asking = turn.open_question(self.book)
        asks = any(rule.ask for rule in fired) and not after.over
        ending = after.ending if after.ending != state.ending else None
        outcome = Outcome(
            telling.events,
            refusal,
            destination=after.room if after.room != state.room else None,
            question=self.book.questions[asking] if asking and asks else None,
            confirm=self.queries.adventure.endings[ending].confirm if ending else "",
            ends_line=exchange.concludes,
            brief=" ".join([rule.brief for rule in fired if rule.brief]),
            decided=beats[0].result.rule is not None and not answered,
            rule=", ".join([self.book.names[number] for number in turn.fired]),
        )
        said = telling.said(exchange.said, state, after, action, accepted=refusal is None)
        said = said._replace(asking_rule=asking)
        return after._replace(turn=state.turn + 1, said=said), outcome

    def delta(self, state: State) -> Delta:
        return delta_of(self.queries, state)

    def restore(self, delta: Delta, setup: Setup) -> State:
        return self._seeded(state_from(self.queries, delta), setup)

    def _seeded(self, state: State, setup: Setup) -> State:
        return state._replace(seed=setup.seed) if self.book.has_chance else state
