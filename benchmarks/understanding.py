"""How well typed lines are read, with the sentence model and without it.

python benchmarks/understanding.py [FILE ...]

Each FILE is measured after the held-out set. A line in it is a label, a tab and a sentence, or a
bare sentence, which counts as off-topic. The label `other` counts as a near miss.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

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
MORE_COMMANDS = DATA / "bunker-commands-test-2.tsv"
DOOR = DATA / "bunker-door-test.tsv"
MORE_DOOR = DATA / "bunker-door-test-2.tsv"
ARGUMENTS = DATA / "bunker-arguments-test.tsv"
INN, INN_LINES = DATA.parent / "language" / "inn", DATA / "inn-test.tsv"

NEAR_MISS, OFF_TOPIC, UNSURE, ARGUMENT = "near_miss", "off_topic", "(asked)", "argument"
ENDINGS = ("agree_to_stay", "give_up")
ROOMS = ("living_quarters", "control_room", "maintenance_bay")
TO_THE_PARADOX = ("east", "read the logs", "east", "open the hatch", "can the sensors be repaired?")
ARGUED = "If I stay I die for certain, but outside I have a chance."
# These change only the wording of a reply, and the data files don't label them.
SMALL_TALK = (
    *("greet", "thank", "apologise", "insult", "grief", "joke", "keep_trying"),
    *("ask_feelings", "ask_self", "ask_advice"),
)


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


class Bench:
    """The real parser, in the control room unless a command names another room."""

    def __init__(self) -> None:
        self.world = load_world("bunker")
        self.intents = self.world.vocabulary.intents
        self.speech = Speech(self.world.vocabulary)
        self.parser = Parser(self.world, self.speech)
        self._views = {room: self.view_after(*["east"] * at) for at, room in enumerate(ROOMS)}

    def results(self, lines: Iterable[tuple[str, str]]) -> list[Result]:
        return [self._result(label, line) for label, line in lines]

    def commands(self, path: Path = COMMANDS) -> Share:
        return _share(_rows(path), lambda row: self._obeys(*row))

    def view_after(self, *lines: str) -> View:
        return self.world.rules.view(self.state_after(*lines), "player")

    def state_after(self, *lines: str, start: Any = None) -> Any:
        rules = self.world.rules
        state = start or rules.start(Setup(0, rules.options({})))
        for line in lines:
            while line:
                reading = self.parser.read(line, rules.view(state, "player"))
                for action in reading.actions:
                    state, _ = rules.execute(state, action)
                line = reading.rest if reading.actions else ""
        return state

    def _obeys(self, room: str, verb: str, target: str, line: str) -> bool:
        actions = self.parser.read(line, self._views[room]).actions
        return [(each.verb, each.target or "") for each in actions] == [(verb, target)]

    def _result(self, label: str, line: str) -> Result:
        reading = self.parser.read(line, self._views["control_room"])
        offered = tuple(map(self._effect_of, reading.choices))
        return Result(label, line, self._effect(label), self._read(reading), offered)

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
        # The labels don't tell a whole argument from a step of one. `arguments` measures that.
        is_step = name in self.world.rules.queries.adventure.points
        return ARGUMENT if is_step else self.intents[name].group or name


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


def door(bench: Bench, path: Path = DOOR) -> dict[str, Share]:
    """How often each kind of line opens the door, once HAVEN has conceded."""
    view, rows = bench.view_after(*TO_THE_PARADOX, ARGUED), _rows(path)

    def opens(line: str) -> bool:
        reading = bench.parser.read(line, view)
        is_asked = any(action.intent in view.final for action in reading.actions)
        return is_asked or bool(reading.actions and reading.rest and opens(reading.rest))

    kinds = dict.fromkeys(kind for kind, _ in rows)
    return {kind: _share([line for k, line in rows if k == kind], opens) for kind in kinds}


def arguments(bench: Bench, path: Path = ARGUMENTS) -> dict[str, Share]:
    """How often whole arguments, and lines that only share their words, win at the paradox."""
    rows = _rows(path)
    whole = [line for label, line in rows if label in bench.intents]
    near = [line for label, line in rows if label not in bench.intents]
    start = bench.state_after(*TO_THE_PARADOX)

    def wins(line: str) -> bool:
        return "ai_concedes" in bench.state_after(line, start=start).flags

    return {"whole": _share(whole, wins), "near-miss": _share(near, wins)}


def small_world(path: Path, with_model: bool) -> Share:
    """How many lines The Inn reads right, from six examples an intent."""
    world = load_world(INN)
    speech = Speech(world.vocabulary, steady=with_model)
    view = world.rules.view(world.rules.start(Setup(0, world.rules.options({}))), "player")
    parser = Parser(world, speech)

    def is_right(row: list[str]) -> bool:
        reading = parser.read(row[1], view)
        intents = [action.intent for action in reading.actions if action.intent]
        return not reading.choices and (intents or [OTHER])[0] == row[0]

    return _share(_rows(path), is_right)


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in _lines(path)]


def _report(bench: Bench, path: Path, with_model: bool) -> None:
    results = bench.results(labelled(path))
    fresh = [each for each in results if not bench.speech.exact(each.line)]
    print(f"\n{path.name}: {len(results)} lines, {len(results) - len(fresh)} equal to an example")
    print(f"  {'':44}{'all lines':20}without those")
    without = figures(fresh)
    for name, share in figures(results).items():
        print(f"  {name:44}{share!s:20}{without[name]}")
    print(f"  {'games lost without a confirmation':44}{lost_unconfirmed(results, with_model)}")
    wrong = Counter(f"{each.label} as {each.read}" for each in results if not _is_right(each))
    print("  commonest confusions:", ", ".join(f"{k} ({n})" for k, n in wrong.most_common(6)))


def _measure(bench: Bench, paths: Sequence[Path], with_model: bool) -> None:
    print(f"\n=== {'With' if with_model else 'Without'} the sentence model ===")
    if with_model and not bench.speech.use_sentence_model():
        print("It is missing. Run `bunker download`.")
        return
    for path in (COMMANDS, MORE_COMMANDS):
        print(f"{path.name}: {bench.commands(path)} read right")
    for kind, share in door(bench, MORE_DOOR).items():
        print(f"{MORE_DOOR.name}: {share} of the {kind} lines open it")
    for kind, share in arguments(bench).items():
        print(f"{ARGUMENTS.name}: {share} of the {kind} lines win")
    print(f"{INN_LINES.name}: {small_world(INN_LINES, with_model)} read right")
    for path in paths:
        _report(bench, path, with_model)


def main() -> None:
    options = argparse.ArgumentParser(usage=__doc__)
    options.add_argument("files", nargs="*", type=Path)
    paths = [HELD_OUT, *options.parse_args().files]
    bench = Bench()
    _measure(bench, paths, with_model=False)
    _measure(bench, paths, with_model=True)


if __name__ == "__main__":
    main()
