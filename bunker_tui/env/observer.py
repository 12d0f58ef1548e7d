"""Turns a seat's view into what an agent is given: numbers, data and text."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bunker_tui.client.observation import Json, action_json, observation_json
from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.narrator.plain import panels_text

SPARE_ACTIONS = 64
"""Numbers at the end of the action space, for legal actions that have none of their own."""
_POSITIONS_KEPT = 1_024


class Observation(NamedTuple):
    """Shared by every visit to one position, so nothing in it may be changed."""

    vector: NDArray[np.float32]
    mask: NDArray[np.int8]
    actions: Mapping[int, Action]
    """The legal ones, by number."""
    listed: Mapping[int, Json]
    """The same, as JSON with a label."""
    data: Json
    panels: str
    menu: str


class Observer:
    """For one world with one set of options."""

    def __init__(self, world: AnyWorld, options: Mapping[str, Any]) -> None:
        self.world = world
        self.options = options
        self.seats = world.rules.seats(options)
        first = world.rules.view(world.rules.start(Setup(0, options)), self.seats[0])
        self.feature_names = list(world.encoding.features(first))
        table = {world.encoding.action_key(it): it for it in world.encoding.action_table(first)}
        self.action_table = list(table.values())
        self.action_count = len(table) + SPARE_ACTIONS
        self._numbers = {key: number for number, key in enumerate(table)}
        self._known: dict[Hashable, Observation] = {}

    def observe(self, state: Any, seat: str, moves: bool) -> Observation:
        """`moves` is whether it is the seat's turn. If not, it has no actions."""
        position = self.world.encoding.position(state)
        key = (position, seat, moves)
        if (observation := self._known.get(key)) is None:
            observation = self.observe_afresh(self.world.rules.view(state, seat), moves)
            if len(self._known) >= _POSITIONS_KEPT:
                del self._known[next(iter(self._known))]
            if position is not None:
                self._known[key] = observation
        return observation

    def observe_afresh(self, view: View, moves: bool) -> Observation:
        world = self.world
        panels, features = world.presenter.panels(view), world.encoding.features(view)
        actions = self._numbered(world.rules.legal(view) if moves else ())
        mask = np.zeros(self.action_count, np.int8)
        mask[list(actions)] = 1
        labels = {number: self._label(view, action) for number, action in actions.items()}
        return Observation(
            np.fromiter(features.values(), np.float32, len(self.feature_names)),
            mask,
            actions,
            {n: {"label": labels[n], "action": action_json(it)} for n, it in actions.items()},
            observation_json(view, panels, features),
            panels_text(panels),
            "\n".join([f"{number}. {label}" for number, label in labels.items()]),
        )

    def _numbered(self, legal: Sequence[Action]) -> dict[int, Action]:
        numbered: dict[int, Action] = {}
        spare = iter(range(len(self.action_table), self.action_count))
        for action in legal:
            number = self._numbers.get(self.world.encoding.action_key(action))
            if number is None or number in numbered:
                number = next(spare, None)
            if number is not None:
                numbered[number] = action
        return numbered

    def _label(self, view: View, action: Action) -> str:
        """Speech is labelled by an example of it, since many intents may share one label."""
        intent = self.world.vocabulary.intents.get(action.intent or "")
        if action.verb == SAY and intent and intent.examples:
            return f'say to {action.target}: "{intent.examples[0]}"'
        return self.world.presenter.label(view, action)
