"""How a game is put into numbers, for agents that learn."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import S, V


class Encoding(ABC, Generic[S, V]):
    """The table and the features' names depend on the world and its options, never on chance."""

    @abstractmethod
    def action_table(self, view: V) -> Iterable[Action]:
        """The actions that get a number of their own, in any game that starts with this view."""

    @abstractmethod
    def features(self, view: V) -> Mapping[str, int]:
        """What the seat knows, under the same names and in the same order for every view."""

    def action_key(self, action: Action) -> Hashable:
        """The same for actions that share a place in the table."""
        args = json.dumps(action.args, sort_keys=True) if action.args else ""
        return action.verb, action.target, action.second, action.intent, args

    def position(self, state: S) -> Hashable | None:
        """For a game that often comes back to where it was: a key that is the same only for
        states with the same panels, features and legal actions."""
        return None

    def reach(self, view: V) -> Hashable | None:
        """Likewise, a key that is the same only for views with the same legal actions."""
        return None


def one_hot(name: str, values: Iterable[object], *chosen: object) -> dict[str, int]:
    """A feature `name.value` for each value, which is 1 for those chosen."""
    return {f"{name}.{value}": int(value in chosen) for value in values}
