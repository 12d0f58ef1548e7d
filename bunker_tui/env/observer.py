"""Turns a seat's view into what an agent is given: numbers, data and text."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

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


T = TypeVar("T")


class LegalActions(NamedTuple):
    by_number: Mapping[int, Action]
    mask: NDArray[np.int8]
    listed: Mapping[int, Json]
    """Each as JSON, with a label."""
    text: str


class Observation(NamedTuple):
    """Shared by every visit to one position, so nothing in it may be changed."""

    vector: NDArray[np.float32]
    data: Json
    text: str
    legal: LegalActions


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
        self._no_actions = LegalActions({}, np.zeros(self.action_count, np.int8), {}, "")
        self._observations: dict[Hashable, Observation] = {}
        self._legal: dict[Hashable, LegalActions] = {}

    def observe(self, state: Any, seat: str, moves: bool) -> Observation:
        """`moves` is whether it is the seat's turn. If not, it has no actions."""
        position = self.world.encoding.position(state)
        key = None if position is None else (position, seat, moves)
        known = self._observations.get(key)
        return known or _kept(self._observations, key, self._observation(state, seat, moves))

    def _observation(self, state: Any, seat: str, moves: bool) -> Observation:
        world, legal = self.world, self._no_actions
        view = world.rules.view(state, seat)
        panels, features = world.presenter.panels(view), world.encoding.features(view)
        if moves:
            key = world.encoding.reach(view)
            legal = self._legal.get(key) or _kept(self._legal, key, self._legal_actions(view))
        vector = np.fromiter(features.values(), np.float32, len(self.feature_names))
        data = observation_json(view, panels, features)
        return Observation(vector, data, panels_text(panels) + legal.text, legal)

    def _legal_actions(self, view: View) -> LegalActions:
        legal = self.world.rules.legal(view)
        actions = self._numbered([it if it.seat else replace(it, seat=view.seat) for it in legal])
        mask = np.zeros(self.action_count, np.int8)
        mask[list(actions)] = 1
        listed = {
            number: {"label": self._label(view, action), "action": action_json(action)}
            for number, action in actions.items()
        }
        lines = [f"{number}. {each['label']}" for number, each in listed.items()]
        return LegalActions(actions, mask, listed, "\n".join(["\n\nActions", *lines]))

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


def _kept(cache: dict[Hashable, T], key: Hashable | None, value: T) -> T:
    """Adds the value, unless it has no key, in place of the oldest if the cache is full."""
    if key is not None:
        if len(cache) >= _POSITIONS_KEPT:
            del cache[next(iter(cache))]
        cache[key] = value
    return value
