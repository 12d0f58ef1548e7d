"""Everything that can be found out about a world without a person playing it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from bunker_tui.authoring.examples import example_faults
from bunker_tui.client.walkthrough import Typist
from bunker_tui.engine.guide import Route, setup_flags
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import Problem, WorldError
from bunker_tui.files.text import clean
from bunker_tui.files.world_files import read_world_files
from bunker_tui.files.world_source import MAIN_FILE, WorldSource, is_test_file
from bunker_tui.games.loader import load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech

_NOT_TYPEABLE = (
    'The way to this ending needs "{}", and no way was found to type that at that point.'
    " Give its intent some examples, or its things names that tell them apart."
)


class Report(NamedTuple):
    problems: Sequence[Problem]
    complete: bool = False
    states: int = 0
    dead_ends: int = 0
    endings: Mapping[str, Sequence[str]] = {}
    """For each ending reached, lines that reach it when typed."""
    world: AnyWorld | None = None
    """None if it could not be loaded."""
    flags: Mapping[str, str] = {}
    """For the endings whose lines need them, the flags to start the game with: `--set a=b`."""
    intended_losses: int = 0

    @property
    def ok(self) -> bool:
        """Whether the world is proved sound. A search that was cut short proves nothing."""
        return self.complete and all(problem.severity != "error" for problem in self.problems)


def check(folder: Path, options: Mapping[str, str] = MappingProxyType({})) -> Report:
    """Under every setting that agrees with these `--set` options."""
    try:
        world = load_world(folder)
    except WorldError as error:
        return Report([*error.problems, *_unread(folder)])
    if world.guide is None:
        world.rules.options(options)
        return Report((), complete=True, world=world)
    files = read_world_files(folder)
    speech = Speech(world.vocabulary)
    typist = Typist(world, Parser(world, speech))
    proof = world.guide.prove(typist.can_type, options)
    problems = [
        problem._replace(message=f"{problem.message} {_quoted(typist, route)}")
        if route
        else problem
        for problem, route in proof.findings
    ]
    endings = {}
    for name, route in proof.endings.items():
        lines = list(typist.walkthrough(route))
        endings[name] = [line.text for line in lines]
        for text in dict.fromkeys(line.text for line in lines if not line.is_understood):
            problems.append(files.problem(("endings", name), _NOT_TYPEABLE.format(text)))
    problems += _unread(folder)
    problems += [
        files.problem(*found, "warning")
        for found in example_faults(world.vocabulary, speech, files)
    ]
    problems.sort(key=lambda problem: problem.severity != "error")
    flags = {n: found for n, route in proof.endings.items() if (found := setup_flags(route.setup))}
    return Report(
        problems,
        proof.complete,
        proof.states,
        proof.dead_ends,
        endings,
        world,
        flags,
        proof.intended_losses,
    )


def _quoted(typist: Typist, route: Route) -> str:
    lines = ", ".join(f'"{line.text}"' for line in typist.walkthrough(route))
    return f"{lines} (with {flags})" if (flags := setup_flags(route.setup)) else lines


def _unread(folder: Path) -> Iterator[Problem]:
    """Files that were probably meant to be part of the world. Notepad adds `.txt` to a name."""
    source = WorldSource(folder)
    for name in source.names(lambda path: len(path.parts) == 1 and path.match("*.toml.txt")):
        yield Problem(clean(name), "", "This is not read. Take the .txt off its name.", "warning")
    nested = source.names(lambda path: path.match("*/*.toml") and not is_test_file(path))
    for inner in sorted({name.partition("/")[0] for name in nested}):
        if f"{inner}/{MAIN_FILE}" not in nested:
            message = f"The files in this folder are not read. Put them beside {MAIN_FILE}."
            yield Problem(clean(inner), "", message, "warning")
