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
from pathlib import Path
from typing import Any

import tomli_w

from bunker_tui.engine.chance import Chance
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.settings import Settings
from bunker_tui.files.world_files import read_world_files
from bunker_tui.games.loader import find_world, load_world
from bunker_tui.parser.parser import Parser
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.play.hints import hint_for
from bunker_tui.play.launch import Launch, Manner
from bunker_tui.play.library import Request

WORLD = "relay"
COPIES = 10
REPEATS = 7
WANDERINGS = 10

COPIED = ("rooms", "things", "characters", "flags", "counters", "intents")
KEYED_BY_ID = {*COPIED, "move", "state", "at", "count", "counter", "trust"}
KEYED_BY_ID |= {"replies", "more", "about"}
NOT_IDS = {"name", "aliases", "label", "verb", "states", "synonyms", "examples", "group", "end"}


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure_check() -> list[str]:
    """Returns the lines that win."""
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


def wandering(world: AnyWorld, parser: Parser, seed: int) -> Iterator[tuple[bool, float]]:
    """Follows hints to the end, now and then moving things about. Yields whether the player has
    just strayed, and how long the hint took."""
    rules, chance = world.rules, Chance(seed, "wandering")
    state, strayed = rules.start(Setup()), True
    while not (view := rules.view(state, "player")).over:
        start = time.process_time()
        command = hint_for(world, parser, state, view, seed).command
        yield strayed, time.process_time() - start
        state, _ = rules.execute(state, parser.read(str(command), view).actions[0])
        strayed = chance.happens(25)
        for _ in range(4 * strayed):
            legal = rules.legal(rules.view(state, "player"))
            moves = [a for a in legal if a.verb in ("go", "take", "drop", "put", "close", "lock")]
            after = rules.execute(state, chance.pick(moves))[0] if moves else state
            state = state if after.ending else after


def measure_hints() -> None:
    firsts, strayed, following = [], [], []
    for seed in range(WANDERINGS):
        world = load_world(WORLD)
        first, *rest = wandering(world, Parser(world, Speech(world.vocabulary.intents)), seed)
        firsts.append(first[1])
        for has_strayed, seconds in rest:
            (strayed if has_strayed else following).append(seconds)
    for name, times in (("first", firsts), ("after straying", strayed), ("following", following)):
        ms = sorted(1000 * seconds for seconds in times)
        print(
            f"hint, {name}: median {statistics.median(ms):.0f} ms,"
            f" 95th percentile {ms[len(ms) * 95 // 100]:.0f} ms, of {len(ms)}"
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
        for thing in copy["things"].values():
            if thing.get("in") in ("player", "worn"):
                thing["in"] = f"{document['story']['start']}_{number}"
        (folder / f"z{number}.toml").write_text(tomli_w.dumps(copy), encoding="utf-8")


def turn_times(world: AnyWorld, lines: Sequence[str], saves: Path) -> tuple[float, float]:
    """Of a line typed: in a first game, while the parser builds its indexes, and then again."""
    launch = Launch(saves, Settings(download=False), saving=False)
    session = launch.session(lambda library: library.start(world, Request()), Manner())
    session.open()
    seconds = []
    for _ in range(2):
        seconds.append(timed(lambda: [session.type(line) for line in lines]) / len(lines))
        assert session.view.ending and session.view.ending.wins, "the lines no longer win"
        for _ in range(session.view.turn):
            session.type("undo")
    session.close()
    return seconds[0], seconds[1]


def measure_scale(lines: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["BUNKER_CACHE"] = str(folder / "cache")
        write_larger(folder)
        folders = (find_world(WORLD), folder)
        worlds = [load_world(each) for each in folders]
        loads = [[timed(lambda f=f: load_world(f)) for f in folders] for _ in range(REPEATS)]
        games = [[turn_times(w, lines, folder / "saves") for w in worlds] for _ in range(REPEATS)]
    cold, warm = ([[times[n] for times in pair] for pair in games] for n in range(2))
    for name, pairs in (("load", loads), ("turn", warm), ("turn, with indexing", cold)):
        small, large = map(min, zip(*pairs, strict=True))
        print(
            f"{name}: {1000 * small:.2f} ms, and {1000 * large:.2f} ms at {COPIES} times the size:"
            f" {large / small:.1f} times"
        )


if __name__ == "__main__":
    winning = measure_check()
    measure_hints()
    measure_scale(winning)
