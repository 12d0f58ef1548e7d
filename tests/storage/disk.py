"""Looks at the saves folder, and makes its disk fail."""

import errno
import os
from pathlib import Path

from bunker_tui.client.replay import Replay


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def edit(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))


def assert_replays(journal):
    for reparse in (False, True):
        assert Replay(journal, reparse).first_difference() is None


class Crash(BaseException):
    """The process dies here, so nothing more reaches the disk."""


class Disk:
    """Numbers every open, write, truncation, sync and rename in a folder, and fails chosen ones."""

    def __init__(self, folder, monkeypatch):
        self.calls = []
        self.fails = lambda number: False
        self.error = OSError(errno.ENOSPC, "No space left on device")
        real_open = Path.open

        def opened(path, mode="r", *args, **options):
            if path.parent != folder or mode in ("r", "rb"):
                return real_open(path, mode, *args, **options)
            self.step("open")
            return _File(real_open(path, mode, buffering=0), self)

        monkeypatch.setattr(Path, "open", opened)
        for name in ("replace", "rename", "unlink"):
            monkeypatch.setattr(Path, name, self._guarded(name, getattr(Path, name)))
        monkeypatch.setattr(os, "truncate", self._guarded("truncate", os.truncate))
        monkeypatch.setattr(os, "fsync", self._guarded("fsync", lambda descriptor: None))

    def step(self, name):
        self.calls.append(name)
        if self.fails(len(self.calls) - 1):
            raise self.error

    def _guarded(self, name, call):
        def guarded(*args, **options):
            self.step(name)
            return call(*args, **options)

        return guarded


class _File:
    def __init__(self, file, disk):
        self._file, self._disk = file, disk

    def __getattr__(self, name):
        return getattr(self._file, name)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._file.close()

    def write(self, data):
        """A write that fails has put half of its bytes down."""
        self._file.write(data[: len(data) // 2])
        self._disk.step("write")
        self._file.write(data[len(data) // 2 :])

    def truncate(self, size):
        self._disk.step("truncate")
        self._file.truncate(size)
