"""The one place that writes, moves and deletes a user's files.

Only `update_file`, `updating` and `delete_file` can lose what a file holds, so they are for files
that the caller has read and knows to be the game's own. Every function raises OSError on failure:
wrap the call in `errors.writing` for a message that names the file.
"""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from bunker_tui.files import atomic


def create_file(path: Path, data: bytes, permissions_of: Path | None = None) -> None:
    """Writes a new file, or nothing. Raises FileExistsError if the name is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            if permissions_of:
                atomic.copy_permissions(permissions_of, path)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def create_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Writes new files by name. If one fails, the others and any new folders are removed."""
    with ExitStack() as on_failure:
        for name, data in contents.items():
            for parent in reversed((folder / name).parents):
                if not parent.exists():
                    parent.mkdir()
                    on_failure.callback(parent.rmdir)
            create_file(folder / name, data)
            on_failure.callback((folder / name).unlink)
        on_failure.pop_all()


def create_numbered(path: Path, data: bytes) -> Path:
    """Writes to the first free name of `story.txt`, `story-2.txt` and so on, and returns it."""
    free, number = path, 1
    while os.path.lexists(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    create_file(free, data)
    return free


def back_up(path: Path, label: str = "backup") -> Path:
    """Copies a file to a free name beside it, such as `game.toml.backup-2`, and returns that."""
    copy = _free_name(path, label)
    create_file(copy, path.read_bytes(), permissions_of=path)
    atomic.sync_folder(path.parent)
    return copy


def set_aside(path: Path, label: str) -> Path:
    """Moves a file to a free name beside it, and returns that. A link is copied, and stays."""
    if path.is_symlink() and path.is_file():
        return back_up(path, label)
    return path.rename(_free_name(path, label))


def move_file(path: Path, target: Path) -> None:
    """Renames a file. Raises FileExistsError if another file has the new name."""
    # Where letter case is ignored, a file that only changes case is found under both names.
    if os.path.lexists(target) and not os.path.samestat(path.lstat(), target.lstat()):
        raise FileExistsError(errno.EEXIST, f"{target.name} is already there", str(target))
    path.rename(target)


def update_file(path: Path, data: bytes) -> None:
    """Replaces one of the game's own files atomically. Links and permissions are kept."""
    atomic.replace_file(path, data)


def updating(path: Path) -> AbstractContextManager[BinaryIO]:
    """Like `update_file`, for contents that are written piece by piece."""
    return atomic.replacing(path)


@contextmanager
def appending(path: Path, size: int) -> Iterator[BinaryIO]:
    """One of the game's own files, open after its first `size` bytes. A failure adds nothing."""
    try:
        with path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) > size:
                file.truncate(file.seek(size))
            yield file
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            os.truncate(path, size)
        raise


def delete_file(path: Path) -> None:
    """Deletes one of the game's own files. Of a link, only the link is deleted."""
    path.unlink()


def _free_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
