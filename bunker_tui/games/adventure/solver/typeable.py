"""Which actions a player can type, found by asking the real parser."""

from dataclasses import replace
from functools import cache, cached_property

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.guide import CanType
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.state import PLAYER, State
from bunker_tui.games.adventure.view import AdventureView

_STATES_TRIED = 4


class Typeable:
    """Asks about each action once, and remembers the answer."""

    def __init__(self, tracer: Tracer, can_type: CanType) -> None:
        self._tracer = tracer
        self._can_type = can_type
        self.allows = cache(self._allows)

    @cached_property
    def only_as_answers(self) -> dict[Action, tuple[str, ...]]:
        """The actions that only a yes or a no gives, with the rules whose questions offer each."""
        found: dict[Action, tuple[str, ...]] = {}
        for name, question in self._tracer.book.questions.items():
            for action in question:
                if action and not self.allows(action):
                    found[action] = (*found.get(action, ()), name)
        return found

    def _allows(self, action: Action) -> bool:
        """Asked in states where the action does something, since its objects are then in sight."""
        if action == Action(GO, action.target) and action.target in self._tracer.queries.rooms:
            return True  # By its direction, whatever the room is called.
        cases = self._tracer.cases(action)
        states = [case.example for case in cases if case.accepted or case.rule is not None]
        if intent := self._tracer.queries.adventure.intents.get(action.intent or ""):
            states = [state for state in states if self._tracer.queries.holds(intent.when, state)]
        views = map(self._view, states[:_STATES_TRIED])
        return not states or any(self._can_type(view, action) for view in views)

    def _view(self, state: State) -> AdventureView:
        """Without the answers that exist only at times, since the search does not follow those."""
        view = self._tracer.rules.view(state, PLAYER)
        return replace(view, context=view.context._replace(available=frozenset()))
