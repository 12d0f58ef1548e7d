"""An adventure's guide. The solver is not even imported until it is first asked for."""

from collections.abc import Mapping
from threading import Lock
from types import MappingProxyType
from typing import TYPE_CHECKING

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Advice, CanType, Guide, Proof
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.presenter import AdventurePresenter
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.state import PLAYER, State

if TYPE_CHECKING:
    from bunker_tui.games.adventure.solver.advice import Adviser


class AdventureGuide(Guide[State]):
    def __init__(
        self, rules: AdventureRules, presenter: AdventurePresenter, files: WorldFiles
    ) -> None:
        self._rules = rules
        self._presenter = presenter
        self._files = files
        self._advising = Lock()
        self._adviser: Adviser | None = None

    def prove(self, can_type: CanType, options: Mapping[str, str] = MappingProxyType({})) -> Proof:
        from bunker_tui.games.adventure.solver.verdict import prove

        given = {
            key: value for key, value in self._rules.options(options).items() if key in options
        }
        return prove(self._rules, self._files, can_type, given)

    def advise(self, state: State, can_type: CanType) -> Advice:
        from bunker_tui.games.adventure.solver.advice import Adviser

        with self._advising:
            self._adviser = self._adviser or Adviser(self._rules, self._label)
            return self._adviser.advise(state, can_type)

    def _label(self, state: State, action: Action) -> str:
        return self._presenter.label(self._rules.view(state, PLAYER), action)
