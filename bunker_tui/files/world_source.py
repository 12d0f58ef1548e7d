"""Where a world's files come from: a folder, or a zip of one."""

import os
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import WORLD_BYTES
from bunker_tui.files.toml import read_bytes

MAIN_FILE = "world.toml"
TESTS_FOLDER = "tests"


class WorldSource:
    """The files of a world and of the folders directly in it, named as in `tests/story.toml`."""

    def __init__(self, path: Path) -> None:
        """Raises FileError."""
        self.path = path
        self._archived: dict[str, bytes] | None = None
        if path.is_file():
            from bunker_tui.files.world_archive import read_archive

            self._archived = read_archive(path, MAIN_FILE)

    def names(self, wanted: Callable[[PurePosixPath], bool]) -> list[str]:
        """Sorted, and without the hidden files that editors and macOS leave."""
        if self._archived is not None:
            paths = [PurePosixPath(name) for name in self._archived]
        else:
            try:
                found = [*self.path.iterdir(), *self.path.glob("[!.]*/*")]
            except OSError as error:
                raise FileError(self.path, f"This can't be read: {error.strerror}.") from error
            paths = [PurePosixPath(*path.relative_to(self.path).parts) for path in found]
        shown = (p for p in paths if len(p.parts) <= 2 and not any(s[0] == "." for s in p.parts))
        return sorted((str(path) for path in shown if wanted(path)), key=str.casefold)

    def read(self, name: str) -> bytes:
        """Raises FileError."""
        if self._archived is not None:
            return self._archived[name]
        path = self.path / name
        # Not Path.resolve, which raises on a link to itself.
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.path)):
            raise FileError(path, "This is a link to a file outside the world's folder.")
        return read_bytes(path, WORLD_BYTES)


def is_world_file(path: PurePosixPath) -> bool:
    return len(path.parts) == 1 and path.suffix.casefold() == ".toml"


def is_test_file(path: PurePosixPath) -> bool:
    return path.parent.name.casefold() == TESTS_FOLDER and path.suffix.casefold() == ".toml"
