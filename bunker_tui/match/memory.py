"""What bots bring to a game from a `--memory` file, and take back to it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Memory, Study
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.storage.memory import MemoryFile

_WAIT_SECONDS = 5


def recall(
    world: AnyWorld, path: str | Path, given: Mapping[str, str]
) -> tuple[dict[str, str], Memory, list[str]]:
    """The `--set` pairs with learning turned on, the memory, and notices. Raises BunkerError."""
    given = _study(world).with_memory(given)
    memory, notices = memory_file(world, path).load()
    return given, memory, notices


def remember(world: AnyWorld, path: str | Path, state: object, setup: Setup) -> list[str]:
    """Adds a finished game to the file. A failure is a notice, so that it spoils no ending."""
    study = _study(world)
    if world.rules.waiting(state) or not study.learns(setup.options):
        return []
    file = memory_file(world, path)
    try:
        with file.locked(_WAIT_SECONDS):
            # Read again, since other games may have added to it while this one was played.
            memory, notices = file.load()
            file.save(study.learn(memory, state))
    except BunkerError as error:
        return [f"This game was not added to the bots' memory. {error}"]
    return notices


def memory_file(world: AnyWorld, path: str | Path) -> MemoryFile:
    return MemoryFile(Path(path).expanduser(), world.identity.id, _study(world).checked_memory)


def _study(world: AnyWorld) -> Study[Any]:
    if world.study is None:
        raise BunkerError(f"{world.identity.title} has no bots. Leave out --memory.")
    return world.study
