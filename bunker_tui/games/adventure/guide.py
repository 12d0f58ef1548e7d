"""An adventure's guide. The solver is not even imported until it is first asked for."""

from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Advice, Finding, Guide, Proof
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

    def prove(self) -> Proof:
        from bunker_tui.games.adventure.solver.lint import remarks
        from bunker_tui.games.adventure.solver.proof import Prover

        proof = Prover(self._rules.queries, self._rules.book, self._files).prove()
        slips = map(Finding, remarks(self._rules.queries.adventure, self._files))
        return proof._replace(findings=[*proof.findings, *slips])

    def advise(self, state: State) -> Advice:
        with self._advising:
            return self._adviser.advise(state)

    @cached_property
    def _adviser(self) -> "Adviser":
        from bunker_tui.games.adventure.solver.advice import Adviser

        return Adviser(self._rules.queries, self._rules.book, self._label)

    def _label(self, state: State, action: Action) -> str:
        return self._presenter.label(self._rules.view(state, PLAYER), action)
