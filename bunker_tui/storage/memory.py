"""The `--memory` file: checked on load, backed up before it is replaced, restored when damaged."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import Field

from bunker_tui.engine.study import Memory
from bunker_tui.files.atomic import replace_file
from bunker_tui.files.errors import BunkerError, FileError, writing
from bunker_tui.files.limits import SAVE_BYTES
from bunker_tui.files.schema import Strict, validated
from bunker_tui.files.toml import parse_toml, read_bytes

MEMORY_FORMAT = 1


class _Document(Strict):
    format: Annotated[int, Field(ge=1, strict=True)]
    world: str
    memory: dict[str, Any]


class MemoryFile:
    """One world's memory. `check` is its game's own test of the contents."""

    def __init__(self, path: Path, world: str, check: Callable[[Memory, object], Memory]) -> None:
        self.path = path
        self.backup = path.parent / f"{path.name}.bak"
        self._world = world
        self._check = check

    def load(self) -> tuple[Memory, list[str]]:
        """The memory, and what the player should be told. A file that isn't there yet is empty."""
        if not self.path.exists():
            return {}, []
        data = read_bytes(self.path, SAVE_BYTES)
        if not data.strip() and not self.backup.exists():
            return {}, []
        try:
            return self._parsed(data, self.path), []
        except FileError as damage:
            return self._restored(data, damage.cause)

    def save(self, memory: Memory) -> None:
        """Call `load` first, so that what goes into the backup is known to be sound."""
        document = {"format": MEMORY_FORMAT, "world": self._world, "memory": memory}
        data = tomli_w.dumps(document).encode()
        before = read_bytes(self.path, SAVE_BYTES) if self.path.exists() else b""
        if before.strip():
            _write(self.backup, before)
        elif not self.backup.exists():
            _write(self.backup, data)
        _write(self.path, data)

    def _parsed(self, data: bytes, source: Path) -> Memory:
        """Raises FileError for damage, and BunkerError for a sound file that is not ours to use."""
        table = parse_toml(data, source)
        if isinstance(table.get("format"), int) and table["format"] > MEMORY_FORMAT:
            raise BunkerError(
                f"{source}: Format {table['format']} is newer than this game reads."
                " Update the game."
            )
        document = validated(_Document, table, source)
        if document.world != self._world:
            raise BunkerError(
                f'{source}: This is the memory of "{document.world}", not of "{self._world}".'
            )
        return self._check(document.memory, source)

    def _restored(self, damaged: bytes, cause: str) -> tuple[Memory, list[str]]:
        try:
            data = read_bytes(self.backup, SAVE_BYTES)
            memory = self._parsed(data, self.backup)
        except BunkerError as error:
            raise FileError(
                self.path,
                f"This is not a usable memory file. {cause} There is no sound backup."
                " Mend the file, or name a new one to start afresh.",
            ) from error
        names = (self.path.with_name(f"{self.path.name}.damaged-{n}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        _write(aside, damaged)
        _write(self.path, data)
        return memory, [
            f"{self.path}: The memory file is damaged. {cause} It was restored from the backup"
            f" {self.backup.name}, and the damaged file is kept as {aside.name}."
        ]


def _write(path: Path, data: bytes) -> None:
    with writing(path):
        replace_file(path, data)
