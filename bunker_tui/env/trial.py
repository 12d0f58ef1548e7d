"""Plays the caller's own agents among the bots, and the bots alone on the same seeds."""

import os
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from bunker_tui.engine.panels import Bars, Panel, Prose
from bunker_tui.engine.study import Summary, Times
from bunker_tui.engine.world import AnyWorld
from bunker_tui.env.episode import MAX_MOVES, Episode, IllegalMoveError, agent_options
from bunker_tui.env.lines import LineReader
from bunker_tui.env.observer import Observer
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import counted, one_line
from bunker_tui.games.common.summaries import caption, share
from bunker_tui.match.batch import AGENTS, Record
from bunker_tui.match.setup import held_seats

Agent = Callable[..., Any]
"""A function from an observation and its info to a move, or a class of such, made for each game."""

_FAULT_CHARACTERS = 300


class Trial:
    def __init__(self, world: AnyWorld, given: Mapping[str, str], specs: Iterable[str]) -> None:
        """Each spec is `SEAT=MODULE:NAME`. Raises BunkerError."""
        self._world = world
        self._observer = Observer(world, agent_options(world, given))
        self._lines = LineReader(world)
        self._agents: dict[str, Agent] = {}
        for spec in specs:
            chosen, _, source = spec.partition("=")
            module, _, name = (part.strip() for part in source.rpartition(":"))
            if not (module and name):
                raise BunkerError(f'--agent takes SEAT=MODULE:NAME, not "{one_line(spec)}".')
            seats = held_seats(world, self._observer.options, chosen)
            if not seats or not self._agents.keys().isdisjoint(seats):
                raise BunkerError(f'"{one_line(spec)}" has to name a seat that no other agent has.')
            self._agents |= dict.fromkeys(seats, _imported(module, name))

    def record(self, seed: int) -> Record:
        """The game as its study records it, with each agent's result added."""
        world = self._world
        game = Episode(self._observer, self._lines, seed, self._agents)
        with redirect_stdout(sys.stderr):  # What an agent prints must not run into the JSON.
            faults = self._play(game)
        alone = Episode(self._observer, self._lines, seed, ()) if world.has_bots else None
        results = {
            seat: {
                "reward": 0 if seat in faults else game.reward(seat),
                "bot_reward": alone and alone.reward(seat),
                "moves": game.moves[seat],
                "fault": faults.get(seat),
            }
            for seat in self._agents
        }
        ending = world.rules.view(game.state, self._observer.seats[0]).ending
        record: Record = {"ending": ending and ending.id}
        if world.study:
            record = world.study.record(game.state, game.setup, Times())
        return record | {"seed": seed, AGENTS: results}

    def _play(self, game: Episode) -> dict[str, str]:
        """Returns the fault of each agent that had one. The bot then plays out its seat."""
        faults: dict[str, str] = {}
        playing: dict[str, Agent] = {}
        while seat := game.to_move:
            if fault := self._move(game, seat, playing):
                faults[seat] = one_line(fault)[:_FAULT_CHARACTERS]
                if not self._world.has_bots:
                    break
                game.hand_to_bot(seat)
        return faults

    def _move(self, game: Episode, seat: str, playing: dict[str, Agent]) -> str | None:
        if game.moves[seat] >= MAX_MOVES:
            return f"had not finished after {MAX_MOVES:,} moves"
        agent, given = self._agents[seat], (game.observe(seat), game.info(seat))
        try:
            if seat not in playing:
                playing[seat] = agent() if isinstance(agent, type) else agent
            move = playing[seat](*given)
        except (Exception, SystemExit) as error:
            return f"raised {_described(error)}"
        try:
            refusal = game.step(move)
        except IllegalMoveError as error:
            return f"made an illegal move: {error}"
        # In an adventure, finding out what does not work is part of the game.
        if refusal and self._world.has_bots:
            return f"made an illegal move: {move!r:.100} was refused ({refusal})"
        return None


class TrialSummary(Summary):
    def __init__(self) -> None:
        self._games = 0
        self._counts: dict[str, Counter[str]] = {}

    def add(self, record: Mapping[str, Any]) -> None:
        self._games += 1
        for seat, result in record[AGENTS].items():
            counts = self._counts.setdefault(seat, Counter())
            counts.update(agent=result["reward"], faults=result["fault"] is not None)
            if result["bot_reward"] is not None:
                counts.update(bot=result["bot_reward"])

    def panels(self) -> Sequence[Panel]:
        return [self._panel(seat, counts) for seat, counts in self._counts.items()]

    def _panel(self, seat: str, counts: Counter[str]) -> Panel:
        rows = [("Your agent", counts["agent"])]
        rows += [("The bot, same seeds", counts["bot"])] if "bot" in counts else []
        bars = Bars(tuple(share(label, wins, self._games) for label, wins in rows))
        lost = f"Your agent forfeited {counted(counts['faults'], 'game')}, which count as lost."
        forfeits = [Prose(lost)] if counts["faults"] else []
        return Panel(f"Win rate in seat {seat}", (caption(self._games), bars, *forfeits))


def _imported(module: str, name: str) -> Agent:
    """The module is looked for in the current folder first. It may also be a path to a file."""
    path = Path(module)
    is_file = path.suffix == ".py"
    sys.path.insert(0, os.fspath((path.parent if is_file else Path()).resolve()))
    try:
        with redirect_stdout(sys.stderr):
            agent = reduce(
                getattr, name.split("."), import_module(path.stem if is_file else module)
            )
    except (Exception, SystemExit) as error:
        raise BunkerError(
            f"The agent {module}:{name} can't be loaded: {_described(error)}"
        ) from error
    if not callable(agent):
        raise BunkerError(f"The agent {module}:{name} is neither a function nor a class.")
    return agent


def _described(error: BaseException) -> str:
    """With the place where it was raised, if that is in the caller's own code."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_theirs = last.filename != __file__ and not last.filename.startswith("<")
    where = f" ({Path(last.filename).name}, line {last.lineno})" if is_theirs else ""
    return f"{type(error).__name__}: {error}{where}"
