"""A world in a zip. It is read into memory, and never unpacked onto the disk."""

import io
import stat
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import MEGABYTE, WORLD_BYTES
from bunker_tui.files.toml import read_bytes

_ENCRYPTED = 1


def read_archive(path: Path, main_file: str) -> dict[str, bytes]:
    """The files of the folder in the zip that holds `main_file`, by their paths from it."""
    try:
        with ZipFile(io.BytesIO(read_bytes(path, WORLD_BYTES))) as archive:
            entries = _checked_entries(archive, path)
            root = _root(entries, main_file, path)
            # No further than the stated size, which is all that was counted.
            return {
                str(name.relative_to(root)): archive.open(entry).read(entry.file_size + 1)
                for name, entry in entries.items()
                if name.is_relative_to(root)
            }
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise FileError(path, "This is not a zip file, or it is damaged.") from error


def zipped(folder_name: str, contents: Mapping[str, bytes]) -> bytes:
    """A zip of one folder. The same contents always give the same bytes."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name in sorted(contents):
            entry = ZipInfo(f"{folder_name}/{name}")
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, contents[name], ZIP_DEFLATED)
    return data.getvalue()


def _checked_entries(archive: ZipFile, path: Path) -> dict[PurePosixPath, ZipInfo]:
    if sum(entry.file_size for entry in archive.infolist()) > WORLD_BYTES:
        raise FileError(path, f"Unpacked, this is past the limit of {WORLD_BYTES // MEGABYTE} MB.")
    entries = {}
    for entry in archive.infolist():
        name = PureWindowsPath(entry.filename)  # Some archivers write backslashes.
        if name.anchor or ".." in name.parts:
            raise FileError(path, f'The path "{entry.filename}" leads outside the archive.')
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise FileError(path, f'"{entry.filename}" is a link, which may lead outside it.')
        if entry.flag_bits & _ENCRYPTED:
            raise FileError(path, "This zip has a password. Pack it again without one.")
        # The other methods can't be stopped at the stated size.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FileError(path, "This zip's compression is unusual. Pack it again with Deflate.")
        if not entry.filename.endswith(("/", "\\")):
            entries[PurePosixPath(*name.parts)] = entry
    return entries


def _root(entries: Mapping[PurePosixPath, ZipInfo], main_file: str, path: Path) -> PurePosixPath:
    folders = [name.parent for name in entries if name.name.casefold() == main_file]
    if not folders:
        raise FileError(path, f"There is no {main_file} in this zip.")
    root = min(folders, key=lambda folder: len(folder.parts))
    if not all(folder.is_relative_to(root) for folder in folders):
        raise FileError(path, "This zip holds several worlds. Pack each on its own.")
    return root
