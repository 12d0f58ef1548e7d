"""How long `bunker check` and hints take, and what a world ten times the size costs.

Run it with `python benchmarks/worlds.py`. Times are CPU time, but for the check's wall time.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import tomli_w

from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch
from bunker_tui.client.session import Session
from bunker_tui.client.walkthrough import Typist
from bunker_tui.engine.chance import Chance
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.settings import Settings
from bunker_tui.files.world_files import read_world_files
from bunker_tui.games.loader import find_world, load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech
from bunker_tui.match.loader import Request

WORLD = "relay"
COPIES = 10
REPEATS = 5
WANDERINGS = 10
MOVING = ("go", "take", "drop", "put", "close", "lock")
FREE_LINE = "so tell me, what do you reckon became of everybody out here"

COPIED = ("rooms", "things", "characters", "flags", "counters", "intents")
KEYED_BY_ID = {*COPIED, "move", "state", "at", "count", "counter", "trust"}
KEYED_BY_ID |= {"replies", "more", "about"}
NOT_IDS = {"name", "aliases", "label", "verb", "states", "synonyms", "examples", "group", "end"}


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure_check() -> list[str]:
    """In a new process, with nothing cached. Returns the lines that win."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "bunker_tui", "check", WORLD, "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    seconds, used = time.perf_counter() - start, os.times()
    print(f"check {WORLD}: complete {report['complete']}, {report['states']:,} states")
    print(f"  {seconds:.1f} s, {used.children_user + used.children_system:.1f} s of CPU")
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"  {peak / 1024 ** (2 if sys.platform == 'darwin' else 1):.0f} MB at most")
    lines: list[str] = report["endings"]["success"]
    return lines


def rambled(world: AnyWorld, state: Any, chance: Chance, turns: int) -> Any:
    """After random legal actions, half of them ones that move things about. None ends the game."""
    rules = world.rules
    for _ in range(turns):
        legal = rules.legal(rules.view(state, "player"))
        moves = [action for action in legal if action.verb in MOVING]
        if choices := moves if chance.happens(50) else legal:
            after, _ = rules.execute(state, chance.pick(choices))
            state = state if after.ending else after
    return state


def wandering(world: AnyWorld, parser: Parser, setup: Setup) -> Iterator[tuple[bool, float]]:
    """Follows hints from a random state to the end, now and then straying. Yields whether the
    player has just strayed, and how long the hint took."""
    rules, chance = world.rules, Chance(setup.seed, "wandering")
    typist = Typist(world, parser)
    state, strayed = rambled(world, rules.start(setup), chance, 20 * setup.seed), True
    while not (view := rules.view(state, "player")).over:
        start = time.process_time()
        action = world.guide.advise(state, typist.can_type).action if world.guide else None
        assert action, "the hints gave out"
        command = typist.line(view, action).text
        yield strayed, time.process_time() - start
        state, _ = rules.execute(state, parser.read(command, view).actions[0])
        strayed = chance.happens(25)
        state = rambled(world, state, chance, 6 * strayed)


def measure_hints(name: str, **options: str) -> None:
    firsts, strayed, following = [], [], []
    for seed in range(WANDERINGS):
        world = load_world(name)
        parser = Parser(world, Speech(world.vocabulary))
        first, *rest = wandering(world, parser, Setup(seed, options))
        firsts.append(first[1])
        for has_strayed, seconds in rest:
            (strayed if has_strayed else following).append(seconds)
    name = " ".join([name, *options.values()])
    for when, times in (("first", firsts), ("after straying", strayed), ("following", following)):
        ms = sorted(1000 * seconds for seconds in times)
        print(
            f"hint in {name}, {when}: median {statistics.median(ms):.0f} ms,"
            f" 95th percentile {ms[len(ms) * 95 // 100]:.0f} ms, worst {ms[-1]:.0f} ms,"
            f" of {len(ms)}"
        )


def renamed(value: Any, ids: dict[str, str], under: str = "") -> Any:
    if isinstance(value, list):
        return [renamed(item, ids, under) for item in value]
    if isinstance(value, dict) and under in KEYED_BY_ID:
        inner = "states" if under == "state" else ""
        return {ids.get(key, key): renamed(item, ids, inner) for key, item in value.items()}
    if under in NOT_IDS or not isinstance(value, str | dict):
        return value
    if isinstance(value, dict):
        return {key: renamed(item, ids, key) for key, item in value.items()}
    name, dot, direction = value.partition(".")
    return ids[name] + dot + direction if name in ids else value


def write_larger(folder: Path) -> None:
    """The world and nine renamed copies of it: rooms, things, people, intents, rules and hints."""
    document = read_world_files(find_world(WORLD)).merged
    names = [name for table in COPIED for name in document.get(table, ()) if name != "other"]
    names += [rule["id"] for rule in document["rule"] if "id" in rule]
    (folder / "world.toml").write_text(tomli_w.dumps(document), encoding="utf-8")
    for number in range(1, COPIES):
        tables = {key: document[key] for key in (*COPIED, "rule", "hint") if key in document}
        copy = renamed(tables, {name: f"{name}_{number}" for name in names})
        copy["intents"].pop("other", None)
        for character in copy["characters"].values():
            character.pop("answers", None)
            character.pop("unknown", None)
        for thing in copy["things"].values():
            if thing.get("in") in ("player", "worn"):
                thing["in"] = f"{document['story']['start']}_{number}"
        (folder / f"z{number}.toml").write_text(tomli_w.dumps(copy), encoding="utf-8")


def turn_times(world: AnyWorld, lines: Sequence[str], saves: Path) -> dict[str, float]:
    """For a line of the walkthrough, typed into a game, and for one of free speech. The first
    game indexes the world's words, in the first turns that need them."""
    launch = Launch(saves, Settings(download=False), saving=False)
    session = Session(
        launch, lambda library: library.start(world, Request()), FrontEndCapabilities()
    )
    session.open()
    seconds = {}
    for game in ("first", "second"):
        turns = [timed(partial(session.type, line)) for line in lines]
        seconds[f"median turn, {game} game"] = statistics.median(turns)
        seconds[f"mean turn, {game} game"] = statistics.mean(turns)
        assert session.view.ending and session.view.ending.wins, "the lines no longer win"
        for _ in range(session.view.turn):
            session.type("undo")
    speaking = [timed(lambda: session.type(FREE_LINE)) for _ in range(21)]
    session.close()
    return seconds | {"turn of free speech": statistics.median(speaking)}


def measure_scale(lines: Sequence[str], scratch: Path) -> None:
    larger = scratch / "larger"
    larger.mkdir()
    write_larger(larger)

    def times(folder: Path) -> dict[str, float]:
        loading = timed(lambda: load_world(folder))
        return {"load": loading} | turn_times(load_world(folder), lines, scratch / "saves")

    pairs = [(times(find_world(WORLD)), times(larger)) for _ in range(REPEATS)]
    for name in pairs[0][0]:
        small, large = (statistics.median(pair[n][name] for pair in pairs) for n in range(2))
        print(
            f"{name}: {1000 * small:.2f} ms, and {1000 * large:.2f} ms at {COPIES} times the size:"
            f" {large / small:.1f} times"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["BUNKER_CACHE"] = str(Path(temporary) / "cache")
        winning = measure_check()
        # Or idle threads of numpy would be counted as time spent on a turn.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        for adventure in ("bunker", WORLD):
            measure_hints(adventure)
        measure_hints("bunker", haven="stubborn")
        measure_scale(winning, Path(temporary))
