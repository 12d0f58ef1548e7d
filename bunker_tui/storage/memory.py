"""The `--memory` file: checked on load, backed up before it is replaced, restored when damaged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import Field

from bunker_tui.engine.study import Memory
from bunker_tui.files.errors import BunkerError, FileError, writing
from bunker_tui.files.limits import SAVE_BYTES
from bunker_tui.files.locks import LockedError, lock_file
from bunker_tui.files.schema import Strict, validated
from bunker_tui.files.toml import parse_toml, read_bytes
from bunker_tui.files.user_files import back_up, create_file, set_aside, update_file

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

    @contextmanager
    def locked(self, wait_seconds: float = 0) -> Iterator[None]:
        """Keeps other processes out from `load` to `save`. Raises BunkerError if one is in."""
        target = self.path.resolve()
        try:
            with writing(self.path):
                lock = lock_file(target.with_name(f".{target.name}.lock"), wait_seconds)
        except LockedError as error:
            cause = "Another run is learning into this file. Wait for it, or name another file."
            raise FileError(self.path, cause) from error
        try:
            yield
        finally:
            lock.release()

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
            return self._restored(damage.cause)

    def save(self, memory: Memory) -> None:
        """Call `load` first, so that what goes into the backup is known to be sound."""
        document = {"format": MEMORY_FORMAT, "world": self._world, "memory": memory}
        data = tomli_w.dumps(document).encode()
        before = read_bytes(self.path, SAVE_BYTES) if self.path.exists() else b""
        with writing(self.backup):
            if self.backup.exists() and not self._backup_is_ours():
                set_aside(self.backup, "backup")
            if not self.backup.exists():
                create_file(self.backup, before if before.strip() else data, self.path)
            elif before.strip():
                update_file(self.backup, before)
        with writing(self.path):
            update_file(self.path, data)

    def _backup_is_ours(self) -> bool:
        try:
            self._parsed(read_bytes(self.backup, SAVE_BYTES), self.backup)
        except BunkerError:
            return False
        return True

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

    def _restored(self, cause: str) -> tuple[Memory, list[str]]:
        try:
            data = read_bytes(self.backup, SAVE_BYTES)
            memory = self._parsed(data, self.backup)
        except BunkerError as error:
            raise FileError(
                self.path,
                f"This is not a usable memory file. {cause} There is no sound backup."
                " Mend the file, or name a new one to start afresh.",
            ) from error
        with writing(self.path):
            aside = back_up(self.path, "damaged")
            update_file(self.path, data)
        return memory, [
            f"{self.path}: The memory file is damaged. {cause} It was restored from the backup"
            f" {self.backup.name}, and the damaged file is kept as {aside.name}."
        ]
