"""Everything that can be found out about a world without a person playing it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bunker_tui.client.walkthrough import walkthrough
from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.vocabulary import Vocabulary
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import Problem, WorldError
from bunker_tui.files.schema import Fault
from bunker_tui.files.text import clean, counted, listed
from bunker_tui.files.world_files import MAIN_FILE, WorldFiles, read_world_files
from bunker_tui.games.loader import load_world
from bunker_tui.parser.parser import Parser
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.parser.speech.wording import exact_key

FEWEST_EXAMPLES = 5
_EXAMPLES_QUOTED = 2


class Report(NamedTuple):
    problems: Sequence[Problem]
    complete: bool = False
    states: int = 0
    dead_ends: int = 0
    endings: Mapping[str, Sequence[str]] = {}
    """For each ending reached, lines that reach it when typed."""
    world: AnyWorld | None = None
    """None if it could not be loaded."""

    @property
    def ok(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)


def check(folder: Path) -> Report:
    try:
        world = load_world(folder)
    except WorldError as error:
        return Report([*error.problems, *_unread(folder)])
    if world.guide is None:
        return Report((), complete=True, world=world)
    files = read_world_files(folder)
    speech = Speech(world.vocabulary.intents)
    writer = _Writer(world, Parser(world, speech), files)
    proof = world.guide.prove()
    problems = [
        problem._replace(message=f"{problem.message} {writer.quoted(way)}") if way else problem
        for problem, way in proof.findings
    ]
    endings = {name: writer.ending(name, way) for name, way in proof.endings.items()}
    problems += [*writer.problems, *_unread(folder)]
    problems += [files.problem(*found, "warning") for found in _of_speech(world.vocabulary, speech)]
    problems.sort(key=lambda problem: problem.severity != "error")
    return Report(problems, proof.complete, proof.states, proof.dead_ends, endings, world)


class _Writer:
    def __init__(self, world: AnyWorld, parser: Parser, files: WorldFiles) -> None:
        self._world = world
        self._parser = parser
        self._files = files
        self.problems: list[Problem] = []

    def quoted(self, way: Iterable[Action]) -> str:
        return ", ".join(f'"{line}"' for line, _ in walkthrough(self._world, self._parser, way))

    def ending(self, name: str, way: Iterable[Action]) -> list[str]:
        lines = list(walkthrough(self._world, self._parser, way))
        for line in dict.fromkeys(line for line, is_understood in lines if not is_understood):
            message = (
                f'The way to this ending needs "{line}", and no way was found to type that.'
                " Give its intent some examples, or its things names that tell them apart."
            )
            self.problems.append(self._files.problem(("endings", name), message))
        return [line for line, _ in lines]


def _unread(folder: Path) -> Iterator[Problem]:
    """Files that were probably meant to be part of the world. Notepad adds `.txt` to a name."""
    for path in sorted(folder.glob("[!.]*.toml.txt")):
        message = "This is not read. Take the .txt off its name."
        yield Problem(clean(path.name), "", message, "warning")
    for inner in sorted({path.parent for path in folder.glob("[!.]*/[!.]*.toml")}):
        if not (inner / MAIN_FILE).exists():
            message = f"The files in this folder are not read. Put them beside {MAIN_FILE}."
            yield Problem(clean(inner.name), "", message, "warning")


def _of_speech(words: Vocabulary, speech: Speech) -> Iterator[Fault]:
    owners: dict[str, str] = {}
    for name, intent in words.intents.items():
        if name != OTHER and len(intent.examples) < FEWEST_EXAMPLES:
            yield (
                ("intents", name, "examples"),
                f"This intent has {counted(len(intent.examples), 'example')}. It needs at least"
                f" {FEWEST_EXAMPLES}, in varied words, to be understood in a player's own.",
            )
        for number, example in enumerate(intent.examples):
            owner = words.intents[owners.setdefault(exact_key(example), name)]
            if (owner.group or owner.id) != (intent.group or name):
                message = f'"{example}" is also an example of "{owner.id}", which comes first.'
                yield ("intents", name, "examples", number), message
    for confusion in speech.confusions() if len(owners) > 1 else ():
        quoted = listed([f'"{text}"' for text in confusion.examples[:_EXAMPLES_QUOTED]])
        yield (
            ("intents", confusion.intent, "examples"),
            f'{confusion.share:.0%} of these examples get taken for "{confusion.taken_for}",'
            f" such as {quoted}. Add some that tell the two apart, or give both the same group.",
        )
