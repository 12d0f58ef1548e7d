"""How quickly The Bunker's reader gets ready and reads a line, and the memory that it takes.

python benchmarks/reading_speed.py

Each stage runs in a process of its own, with a cache that starts empty.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.rules import Setup
from bunker_tui.games.loader import load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech

LINES = Path(__file__).parents[1] / "tests" / "data" / "bunker-speech-test.tsv"
WORDS, FIRST, EDITED = "by words", "by meaning, the first time", "by meaning, after an edit"


def measure(stage: str) -> None:
    world = load_world("bunker")
    intents = dict(world.vocabulary.intents)
    if stage == EDITED:
        examples = (*intents[OTHER].examples, "a sentence that is new")
        intents[OTHER] = intents[OTHER]._replace(examples=examples)
    speech = Speech(world.vocabulary._replace(intents=intents))
    wall, cpu = time.perf_counter(), time.process_time()
    speech.warm()
    if stage != WORDS and not speech.use_sentence_model():
        sys.exit("The sentence model is missing. Run `bunker download`.")
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    count = sum(len(intent.examples) for intent in intents.values())
    print(f"{stage}: {count:,} examples ready in {cpu:.1f} s of CPU time ({wall:.1f} s in all)")

    rules, parser, times = world.rules, Parser(world, speech), []
    view = rules.view(rules.start(Setup(0, rules.options({}))), "player")
    for row in LINES.read_text(encoding="utf-8").splitlines():
        start = time.thread_time()
        parser.read(row.partition("\t")[2], view)
        times.append(1000 * (time.thread_time() - start))
    times.sort()
    median, slow = times[len(times) // 2], times[len(times) * 95 // 100]
    print(f"  a line: median {median:.1f} ms, 95th percentile {slow:.1f} ms; {_peak_memory()}")


def _peak_memory() -> str:
    if sys.platform == "win32":
        return "memory is not measured on Windows"
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20:.0f} MB"


def main() -> None:
    with TemporaryDirectory() as cache:
        env = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "BUNKER_CACHE": cache}
        for stage in (WORDS, FIRST, EDITED):
            if subprocess.run([sys.executable, __file__, stage], env=env).returncode:
                sys.exit(1)


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
