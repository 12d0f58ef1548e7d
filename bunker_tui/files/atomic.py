"""Replaces a file so that a crash leaves the old one or the new one, never a mixture.

This is enough for the game's caches. A user's files go through `user_files`.
"""

import errno
import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft to write to, which takes the file's place only once it is whole and on disk.

    A symbolic link stays a link, and the file keeps its permissions.
    """
    path = _link_target(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            copy_permissions(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def copy_permissions(source: Path, target: Path) -> None:
    with suppress(OSError):  # The source may be new, and FAT has no permissions.
        shutil.copymode(source, target)


def remove_drafts(path: Path) -> None:
    """Clears up after killed processes. Call it only when no other can be replacing the file."""
    path = _link_target(path)
    with suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.tmp"):
            draft.unlink()


def sync_folder(folder: Path) -> None:
    """Makes a new file's name durable. Windows can't open a folder, and needs no such step."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # As network shares answer.
                raise
        finally:
            os.close(descriptor)


def _link_target(path: Path) -> Path:
    return Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114
