"""How fast the game starts, answers and resumes, as ratios measured in one run. POSIX only.

    python -m benchmarks.speed [start] [throughput] [environment] [long] [memory]

Each figure is a median, and what is compared is run in turns, so that noise falls on both sides.
`throughput` and `environment` install TextWorld in `.venv-textworld` the first time.
"""

import compileall
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from bunker_tui.env import make
from tests.tui.terminal import Terminal

ROOT = Path(__file__).resolve().parents[1]
BUNKER = [sys.executable, "-m", "bunker_tui"]
ROUNDS = 9
LONG, SHORT, SAMPLE = 3_000, 24, 96
WALK = ["go east", "examine console", "go east", "look", "go west", "inventory", "go west", "look"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("first frame")
Empty().run()
"""


def report(name: str, figure: float, baseline: float, unit: str = "ms") -> None:
    scale = 1_000 if unit == "ms" else 1
    measured = f"{figure * scale:,.1f} against {baseline * scale:,.1f} {unit}"
    print(f"{name:<44}{figure / baseline:5.2f}×  {measured}", flush=True)


def in_turns(*runs: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    results = [[run() for run in runs] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def children_cpu() -> float:
    """The CPU seconds of the processes that this one has started and seen end."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def seconds_until(text: str, *args: str, keys: str = "", **command: list[str]) -> dict[str, float]:
    wall, cpu = time.perf_counter(), children_cpu()
    with closing(Terminal(*args, **command)) as terminal:
        terminal.send(keys)
        terminal.wait_for(text)
        wall = time.perf_counter() - wall
    return {"wall": wall, "CPU": children_cpu() - cpu}


def start() -> None:
    rounds = [
        (
            seconds_until("first frame", command=[sys.executable, "-c", EMPTY_APP]),
            seconds_until("New game"),
            seconds_until("turn 0", "play"),
            seconds_until("\n> ", "play", "--plain"),
            seconds_until("west (", "play", "--plain", keys="east\r"),
        )
        for _ in range(ROUNDS)
    ]
    for clock in ("wall", "CPU"):
        empty, title, room, prompt, answer = (
            median(run[clock] for run in runs) for runs in zip(*rounds, strict=True)
        )
        print(f"Start, against an empty Textual app's first frame, in {clock} time")
        report("  the title screen", title, empty)
        report("  `bunker play`, to the first room", room, empty)
        report("  plain mode, to the first prompt", prompt, empty)
        report("  plain mode, to the first answered line", answer, empty)


def requests(count: int) -> list[bytes]:
    return [json.dumps({"text": line}).encode() + b"\n" for line in islice(cycle(WALK), count)]


def piped(*args: str, lines: Iterable[bytes] = ()) -> float:
    """The seconds for the whole process, its start included."""
    start = time.perf_counter()
    done = subprocess.run([*BUNKER, *args], input=b"".join(lines), capture_output=True, check=True)
    seconds = time.perf_counter() - start
    assert json.loads(done.stdout.splitlines()[-1])["error"] is None
    return seconds


def textworld_python() -> Path:
    folder = ROOT / ".venv-textworld"
    if not (folder / "bin" / "tw-play").exists():
        venv.create(folder, with_pip=True)
        subprocess.run([folder / "bin" / "pip", "install", "-q", "textworld==1.7.*"], check=True)
    return folder / "bin" / "python"


def textworld_rate(clock: str, steps: int = 4_000) -> float:
    script = ROOT / "benchmarks" / "textworld_steps.py"
    return float(subprocess.check_output([textworld_python(), script, str(steps), clock]))


def commands_a_cpu_second(commands: int) -> float:
    before = children_cpu()
    piped("play", "--json", "--no-save", lines=requests(commands))
    return commands / (children_cpu() - before)


def throughput(commands: int = 20_000) -> None:
    ours, theirs = in_turns(
        lambda: commands_a_cpu_second(commands),
        lambda: textworld_rate("process_time"),
        rounds=3,
    )
    print("Plain commands through `play --json --no-save`, start included, in CPU time")
    report("  against TextWorld's steps in-process", ours, theirs, "a second")


def environment_rate(choose: Callable[[dict], int], steps: int = 20_000) -> float:
    """Steps for each second of CPU time in a new environment, each with its observation."""
    env = make("bunker")
    env.reset(seed=0)
    start = time.process_time()
    for _ in range(steps):
        _, _, terminated, truncated, info = env.last()
        if terminated or truncated:
            env.reset()
            info = env.last()[-1]
        env.step(choose(info["actions"]))
    return steps / (time.process_time() - start)


def walker() -> Callable[[dict], int]:
    """Chooses the commands of WALK in turn, by their numbers."""
    env = make("bunker")
    env.reset(seed=0)
    numbers = []
    for command in WALK:
        labels = {
            it["label"].replace(" the ", " "): n for n, it in env.last()[-1]["actions"].items()
        }
        numbers.append(labels[command])
        env.step(numbers[-1])
    walk = cycle(numbers)
    return lambda actions: next(walk)


def environment() -> None:
    pick = random.Random(0).choice
    walking, at_random, theirs = in_turns(
        lambda: environment_rate(walker()),
        lambda: environment_rate(lambda actions: pick(list(actions))),
        lambda: textworld_rate("process_time"),
        rounds=3,
    )
    print("The Bunker's environment, against TextWorld's steps, in CPU time")
    report("  the same walk", walking, theirs, "a second")
    report("  random legal actions, with resets", at_random, theirs, "a second")


class JsonGame:
    def __init__(self, name: str) -> None:
        command = [*BUNKER, "play", "--json", "--name", name]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._process.stdout.readline()
        self._requests = cycle(requests(len(WALK)))

    def turn(self) -> float:
        start = time.perf_counter()
        self._process.stdin.write(next(self._requests))
        self._process.stdin.flush()
        reply = self._process.stdout.readline()
        seconds = time.perf_counter() - start
        assert json.loads(reply)["saved"]
        return seconds

    def close(self) -> None:
        self._process.communicate()


class ScreenGame:
    def __init__(self, name: str) -> None:
        self._terminal = Terminal("play", "--name", name)
        self._terminal.wait_for("turn 0")
        self._turns = enumerate(cycle(WALK), 1)

    def turn(self) -> float:
        number, line = next(self._turns)
        self._terminal.output = b""
        start = time.perf_counter()
        self._terminal.send(line + "\r")
        self._terminal.wait_for(f"turn {number} ")
        return time.perf_counter() - start

    def close(self) -> None:
        self._terminal.close()


def late_and_early(kind: type[JsonGame | ScreenGame]) -> list[float]:
    """Two games are open at once: one near its start, and one that has been played for long."""
    name = kind.__name__
    with closing(kind(f"{name}-long")) as old, closing(kind(f"{name}-young")) as young:
        for game, turns in ((old, LONG - SAMPLE), (young, len(WALK))):
            for _ in range(turns):
                game.turn()
        return in_turns(old.turn, young.turn, rounds=SAMPLE)


def long() -> None:
    print(f"A game of {LONG:,} turns, against a short one")
    report("  a saved turn, by JSON", *late_and_early(JsonGame))
    report("  a saved turn, on the screen", *late_and_early(ScreenGame))
    piped("play", "--json", "--name", "short", lines=requests(SHORT))
    resumes = in_turns(
        lambda: piped("resume", "JsonGame-long", "--json"),
        lambda: piped("resume", "short", "--json"),
    )
    report("  resuming", *resumes)


def memory() -> None:
    """On Linux, with the sentence model in use: first while it is fitted, then from the cache."""
    print("Peak memory on the screen, with the sentence model")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["BUNKER_CACHE"], kept = cache, os.environ["BUNKER_CACHE"]
        for name in ("the first run", "later runs"):
            with closing(Terminal("play", "--no-save")) as terminal:
                terminal.wait_for("turn 0")
                terminal.send("/debug\r")
                while b"meaning" not in terminal.output:
                    terminal.output = b""
                    terminal.send("roughly how much is there left to eat in here\r")
                    terminal.wait_for("supplies")
                    time.sleep(1)
                status = Path(f"/proc/{terminal.process.pid}/status").read_text()
            peak = int(status.partition("VmHWM:")[2].split()[0]) / 1_024
            print(f"  {name:<42}{peak:4.0f} MB", flush=True)
        os.environ["BUNKER_CACHE"] = kept


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (start, throughput, environment, long, memory)}
    compileall.compile_dir(ROOT / "bunker_tui", quiet=1)  # As pip does, for Textual too.
    with tempfile.TemporaryDirectory() as home:
        for name in ("SAVES", "CONFIG", "CACHE"):
            os.environ[f"BUNKER_{name}"] = f"{home}/{name.lower()}"
        subprocess.run([*BUNKER, "download"], check=True, capture_output=True)
        for name in names or parts:
            parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
