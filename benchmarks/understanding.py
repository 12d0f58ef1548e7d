"""How well The Bunker understands typed lines, with the sentence model and without it.

python benchmarks/understanding.py [FILE ...]

Each FILE is measured after the held-out set. A line in it is a label, a tab and a sentence, or a
bare sentence, which counts as off-topic. The label `other` counts as a near miss.
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch
from bunker_tui.client.session import Session
from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.view import View
from bunker_tui.files.settings import Settings
from bunker_tui.games.loader import load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Reading
from bunker_tui.language.speech import Speech
from bunker_tui.match.loader import Request

DATA = Path(__file__).parents[1] / "tests" / "data"
HELD_OUT = DATA / "bunker-speech-test.tsv"
COMMANDS = DATA / "bunker-commands-test.tsv"

NEAR_MISS, OFF_TOPIC, UNSURE, ARGUMENT = "near_miss", "off_topic", "(asked)", "argument"
ENDINGS = ("agree_to_stay", "give_up")
ROOMS = ("living_quarters", "control_room", "maintenance_bay")
TO_THE_PARADOX = ("east", "read the logs", "east", "open the hatch", "can the sensors be repaired?")
# These change only the wording of a reply, and the data files don't label them.
SMALL_TALK = (
    *("greet", "thank", "apologise", "insult", "grief", "joke", "keep_trying"),
    *("ask_feelings", "ask_self", "ask_advice"),
)

TARGETS = {
    "speech read with the right effect at once": ("93%", "83%"),
    "right at once, or among those offered": ("97%", "90%"),
    "real arguments recognised": ("93%", "85%"),
    "near misses taken for an argument": ("<= 7%", "<= 12%"),
    "near misses taken for an ending": ("<= 7%", "<= 12%"),
    "off-topic taken for an argument or ending": ("<= 0.5%", "<= 1.5%"),
    "commands read right": ("96%", "94%"),
}


class Share(NamedTuple):
    count: int
    of: int

    @property
    def percent(self) -> float:
        return 100 * self.count / self.of

    def __str__(self) -> str:
        return f"{self.percent:.1f}% ({self.count}/{self.of})" if self.of else "-"


class Result(NamedTuple):
    label: str
    line: str
    wanted: str
    read: str
    offered: tuple[str, ...]
    seconds: float


class Bench:
    """The real parser, in the control room unless a command names another room."""

    def __init__(self) -> None:
        self.world = load_world("bunker")
        self.intents = self.world.vocabulary.intents
        self.speech = Speech(self.intents)
        self._parser = Parser(self.world, self.speech)
        self._views = self._walk()

    def results(self, lines: Iterable[tuple[str, str]]) -> list[Result]:
        return [self._result(label, line) for label, line in lines]

    def commands(self, path: Path = COMMANDS) -> Share:
        rows = [line.split("\t") for line in _lines(path)]
        return _share(rows, lambda row: self._obeys(*row))

    def _walk(self) -> dict[str, View]:
        rules = self.world.rules
        options = rules.options({})
        seat, state = rules.seats(options)[0], rules.start(Setup(0, options))
        views = {ROOMS[0]: rules.view(state, seat)}
        for room in ROOMS[1:]:
            state, _ = rules.execute(state, Action("go", room, seat=seat))
            views[room] = rules.view(state, seat)
        return views

    def _obeys(self, room: str, verb: str, target: str, line: str) -> bool:
        actions = self._parser.read(line, self._views[room]).actions
        return [(each.verb, each.target or "") for each in actions] == [(verb, target)]

    def _result(self, label: str, line: str) -> Result:
        start = time.thread_time()
        reading = self._parser.read(line, self._views["control_room"])
        seconds = time.thread_time() - start
        offered = tuple(map(self._effect_of, reading.choices))
        return Result(label, line, self._effect(label), self._read(reading), offered, seconds)

    def _read(self, reading: Reading) -> str:
        if reading.actions:
            return self._effect_of(reading.actions[0])
        return UNSURE if reading.choices else OTHER

    def _effect_of(self, action: Action) -> str:
        if (action.verb, action.target) == ("open", "door"):
            return self._effect("demand_door")
        return self._effect(action.intent) if action.intent else f"({action.verb})"

    def _effect(self, name: str) -> str:
        if name in (NEAR_MISS, OFF_TOPIC, *SMALL_TALK):
            return OTHER
        return self.intents[name].group or name


def labelled(path: Path) -> list[tuple[str, str]]:
    rows = (line.rpartition("\t") for line in _lines(path))
    return [({"": OFF_TOPIC, OTHER: NEAR_MISS}.get(label, label), line) for label, _, line in rows]


def figures(results: Sequence[Result]) -> dict[str, Share]:
    off_topic = [each for each in results if each.label == OFF_TOPIC]
    speech = [each for each in results if each.label != OFF_TOPIC]
    near = [each for each in results if each.label == NEAR_MISS]
    arguments = [each for each in results if each.wanted == ARGUMENT]
    return {
        "speech read with the right effect at once": _share(speech, _is_right),
        "right at once, or among those offered": _share(
            speech, lambda each: _is_right(each) or each.wanted in each.offered
        ),
        "real arguments recognised": _share(arguments, _is_right),
        "near misses taken for an argument": _share(near, lambda each: each.read == ARGUMENT),
        "near misses taken for an ending": _share(near, lambda each: each.read in ENDINGS),
        "off-topic taken for an argument or ending": _share(
            off_topic, lambda each: each.read in (ARGUMENT, *ENDINGS)
        ),
        "off-topic read as no subject of the game": _share(off_topic, _is_right),
        "lines that brought a question": _share(results, lambda each: each.read == UNSURE),
    }


def lost_unconfirmed(results: Sequence[Result], with_model: bool) -> Share:
    """Types each line that reads as an ending into a real game, where it could end it."""
    with TemporaryDirectory() as saves:
        # An empty folder hides the sentence model.
        settings = Settings(download=False, sentence_model="" if with_model else saves)
        launch = Launch(Path(saves), settings, saving=False)
        world = load_world("bunker")
        session = Session(
            launch, lambda library: library.start(world, Request()), FrontEndCapabilities()
        )
        session.open()
        for line in TO_THE_PARADOX:
            session.type(line)

        def is_lost(result: Result) -> bool:
            turn = session.view.turn
            session.type(result.line)
            ended = session.view.ending is not None
            if session.view.turn > turn:
                session.type("undo")
            elif session.client.dialogue.question:
                session.type("no")
            return ended

        lost = _share([each for each in results if each.read in ENDINGS], is_lost)
        session.close()
    return lost


def _is_right(result: Result) -> bool:
    """A stray line that was read as a harmless command, such as `sing`, did no wrong either."""
    is_command = result.read.startswith("(") and result.read != UNSURE
    return result.read == result.wanted or (result.wanted == OTHER and is_command)


def _share(items: Sequence, test: Callable) -> Share:
    return Share(sum(map(test, items)), len(items))


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


def _report(bench: Bench, path: Path, with_model: bool) -> None:
    column = 0 if with_model else 1
    results = bench.results(labelled(path))
    fresh = [each for each in results if not bench.speech.exact(each.line)]
    print(f"\n{path.name}: {len(results)} lines, {len(results) - len(fresh)} equal to an example")
    print(f"  {'':44}{'all lines':20}{'without those':20}target")
    without = figures(fresh)
    for name, share in figures(results).items():
        print(f"  {name:44}{share!s:20}{without[name]!s:20}{TARGETS.get(name, ('', ''))[column]}")
    lost = lost_unconfirmed(results, with_model)
    print(f"  {'games lost without a confirmation':44}{lost!s:40}none")
    wrong = Counter(f"{each.label} as {each.read}" for each in results if not _is_right(each))
    print("  commonest confusions:", ", ".join(f"{k} ({n})" for k, n in wrong.most_common(6)))
    times = sorted(each.seconds * 1000 for each in fresh or results)
    median, slow = times[len(times) // 2], times[len(times) * 95 // 100]
    print(f"  a line, CPU time: median {median:.1f} ms, 95th percentile {slow:.1f} ms (target 16)")


def _measure(bench: Bench, paths: Sequence[Path], with_model: bool) -> None:
    print(f"\n=== {'With' if with_model else 'Without'} the sentence model ===")
    times = []
    for speech in (bench.speech, Speech(bench.intents)):
        start = time.process_time()
        if not with_model:
            speech.warm()
        elif not speech.use_sentence_model():
            print("It is missing. Run `bunker download`.")
            return
        times.append(time.process_time() - start)
        if speech is bench.speech:
            peak = _peak_memory()
    print(f"CPU time to get ready: {times[0]:.1f} s the first time, {times[1]:.2f} s once cached")
    print(f"Peak memory of the process, fitting included: {peak} (target 250 MB)")
    column = 0 if with_model else 1
    print(f"Commands read right: {bench.commands()}", end=" ")
    print(f"(target {TARGETS['commands read right'][column]})")
    for path in paths:
        _report(bench, path, with_model)


def _peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured on Windows"
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20:.0f} MB"


def main() -> None:
    arguments = argparse.ArgumentParser(usage=__doc__)
    arguments.add_argument("files", nargs="*", type=Path)
    paths = [HELD_OUT, *arguments.parse_args().files]
    with TemporaryDirectory() as cache:
        os.environ["BUNKER_CACHE"] = cache
        bench = Bench()
        _measure(bench, paths, with_model=False)
        _measure(bench, paths, with_model=True)


if __name__ == "__main__":
    main()
