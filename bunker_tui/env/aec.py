"""A game behind PettingZoo's interface for agents that take turns."""

from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from bunker_tui.client.observation import Json, action_json
from bunker_tui.engine.world import AnyWorld
from bunker_tui.env.episode import Episode, agent_options
from bunker_tui.env.lines import LineReader
from bunker_tui.env.observer import Observer
from bunker_tui.files.errors import BunkerError
from bunker_tui.match.setup import held_seats

_LARGEST = np.finfo(np.float32).max
_RENDER_MODES = ["ansi", "human"]


class BunkerEnv(AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        world: AnyWorld,
        given: Mapping[str, str],
        bots: str,
        max_moves: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise BunkerError('render_mode is "ansi", "human" or None.')
        if not isinstance(max_moves, int) or max_moves < 1:
            raise BunkerError("max_moves is a whole number, 1 or more.")
        self._observer = observer = Observer(world, agent_options(world, given))
        self._lines = LineReader(world)
        self._max_moves = max_moves
        self._seeds = Random()
        self._episode: Episode | None = None
        self.render_mode = render_mode
        name = world.identity.id
        self.metadata = {"name": name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = _agents(observer, bots)
        self.feature_names = list(observer.feature_names)
        self.action_spaces = {
            seat: spaces.Discrete(observer.action_count) for seat in self.possible_agents
        }
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (len(self.feature_names),)),
                action_mask=spaces.Box(0, 1, (observer.action_count,), np.int8),
            )
            for seat in self.possible_agents
        }

    @property
    def action_table(self) -> list[Json]:
        """The action that each number stands for, but for the spare numbers at the end."""
        return list(map(action_json, self._observer.action_table))

    @property
    def infos(self) -> dict[str, Json]:
        """Worked out when asked for, since most steps need only one seat's."""
        return {seat: self._game.info(seat) for seat in self.agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Without a seed, the next is drawn from the last that was given. `options` is unused."""
        if seed is not None:
            self._seeds.seed(seed := index(seed))
        seed = self._seeds.getrandbits(32) if seed is None else seed
        self.agents = list(self.possible_agents)
        self._episode = Episode(self._observer, self._lines, seed, self.agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._pass_turn(self.agents[0])

    def observe(self, agent: str) -> Json:
        return self._game.observe(agent)

    def last(self, observe: bool = True) -> tuple[Json | None, int, bool, bool, Json]:
        game, seat = self._game, self.agent_selection
        return (
            game.observe(seat) if observe else None,
            self._cumulative_rewards[seat],
            self.terminations[seat],
            self.truncations[seat],
            game.info(seat),
        )

    def step(self, action: object) -> None:
        """Raises ValueError, and changes nothing, for a number that is not in the mask."""
        game = self._game
        if not self.agents:
            raise RuntimeError("The game is over. Call reset() for another.")
        seat = self.agent_selection
        if self.terminations[seat] or self.truncations[seat]:
            self._was_dead_step(action)
            return
        game.step(action)
        self._pass_turn(seat)

    def render(self) -> str | None:
        """The text of the agent whose turn it is."""
        text: str = self._game.info(self.agent_selection)["text"]
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    @property
    def _game(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("Call reset() first.")
        return self._episode

    def _pass_turn(self, moved: str) -> None:
        game = self._game
        self.agent_selection = game.to_move or moved
        if game.to_move is None:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = {seat: game.reward(seat) for seat in self.agents}
            self._accumulate_rewards()
        elif game.moves[moved] >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


def _agents(observer: Observer, bots: str) -> list[str]:
    world = observer.world
    if bots and not world.has_bots:
        raise BunkerError(f"{world.identity.title} is an adventure, and has no bots.")
    of_bots = held_seats(world, observer.options, bots) if bots else ()
    if len(of_bots) == len(observer.seats):
        raise BunkerError("Leave at least one seat out of `bots`, for an agent.")
    return [seat for seat in observer.seats if seat not in of_bots]
