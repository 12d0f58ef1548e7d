"""Bots play many games, on several cores, with the same results on any number of them."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context, parent_process
from pathlib import Path
from threading import Thread
from types import MappingProxyType
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Memory, Study, Times
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import load_world

Record = dict[str, Any]
"""A game as its study records it, or `seed` and `error` for one that broke."""

AGENTS = "seated_agents"
"""The key of a record under which each agent of the caller's has its result."""

Decider = Callable[[Any, int], Action]
"""Picks an action from a view and the seed, as a world's bot does."""

_NONE: Mapping[str, Any] = MappingProxyType({})
_MOST_TURNS = 20_000
_GAMES_IN_A_TASK = 25
_TASKS_FOR_A_WORKER = 3
_MOST_WORKERS = 61  # Windows allows no more.


def play_game(world: AnyWorld, setup: Setup, deciders: Mapping[str, Decider] = _NONE) -> Any:
    """The last state of one game. The world's bot holds every seat that has no decider."""
    rules, bot = world.rules, world.bot
    assert bot is not None
    state = rules.start(setup)
    for _ in range(_MOST_TURNS):
        waiting = rules.waiting(state)
        if not waiting:
            return state
        seat = waiting[0]
        action = deciders.get(seat, bot)(rules.view(state, seat), setup.seed)
        state, outcome = rules.execute(state, action)
        if not outcome.ok:
            raise RuntimeError(f"seat {seat} was refused {action.verb}: {outcome.refusal}")
    raise RuntimeError(f"the game had not ended after {_MOST_TURNS:,} turns")


class Batch:
    """A run of games with one set of options. `memory` is what the bots know so far."""

    def __init__(
        self,
        world: AnyWorld,
        options: Mapping[str, Any],
        memory: Memory = _NONE,
        deciders: Mapping[str, Decider] = _NONE,
    ) -> None:
        self.world = world
        self.study = study_of(world)
        self.options = dict(options)
        self.memory = memory
        self.deciders = deciders
        self.learns = self.study.learns(options)

    def records(self, seeds: range, jobs: int = 1) -> Generator[Record]:
        """One for each seed, in order. Games that learn, or ask a decider, are played in turn."""
        workers = min(jobs, len(seeds) // _GAMES_IN_A_TASK, _MOST_WORKERS)
        if workers < 2 or self.learns or self.deciders:
            yield from map(self._record, seeds)
        else:
            yield from self._shared_out(seeds, workers)

    def _record(self, seed: int) -> Record:
        setup = Setup(seed, self.options, self.memory)
        try:
            state = play_game(self.world, setup, self.deciders)
            record = self.study.record(state, setup, Times())
            if self.learns:
                self.memory = self.study.learn(self.memory, state)
        except Exception as error:  # One broken game must not cost the rest of the run.
            return {"seed": seed, "error": f"{type(error).__name__}: {error}"}
        return record

    def _shared_out(self, seeds: range, workers: int) -> Iterator[Record]:
        # Spawned on every system: forking is unsafe beside the progress bar's thread.
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
        job = (self.world.identity.folder, self.options, dict(self.memory))
        tasks: deque[Future[list[Record]]] = deque()
        try:
            for start in range(0, len(seeds), _GAMES_IN_A_TASK):
                tasks.append(pool.submit(_task, *job, seeds[start : start + _GAMES_IN_A_TASK]))
                if len(tasks) >= workers * _TASKS_FOR_A_WORKER:
                    yield from tasks.popleft().result()
            while tasks:
                yield from tasks.popleft().result()
        except BrokenExecutor as error:
            raise BunkerError("A worker process died. Try again with fewer --jobs.") from error
        finally:
            pool.shutdown(cancel_futures=True)


def study_of(world: AnyWorld) -> Study[Any]:
    if world.bot is None or world.study is None:
        raise BunkerError(
            f"{world.identity.title} is an adventure, and has no bots to play it."
            " `bunker check` searches an adventure, and `bunker worlds` lists the group games."
        )
    return world.study


def _start_worker() -> None:
    """Leaves Ctrl+C to the parent, and ends when the parent does, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


_world_in = cache(load_world)


def _task(folder: Path, options: dict[str, Any], memory: Memory, seeds: range) -> list[Record]:
    return list(Batch(_world_in(folder), options, memory).records(seeds))
