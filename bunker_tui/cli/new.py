"""`bunker new`: writes a small working world to start from."""

import os
import re
import shlex
import unicodedata
from argparse import Namespace
from importlib.resources import files
from pathlib import Path, PurePosixPath

import tomli_w

from bunker_tui.files.errors import BunkerError, FileError, writing
from bunker_tui.files.text import clean, one_line
from bunker_tui.files.user_files import create_files
from bunker_tui.files.world_source import MAIN_FILE, WorldSource, is_test_file, is_world_file
from bunker_tui.games.adventure.json_schema import json_schema
from bunker_tui.games.loader import bundled_ids

SCHEMA_FILE = "world.schema.json"
_NAMING = 'id = "starter"\ntitle = "Starter"\n'
_LONGEST_ID = 64

_NEXT = """\
Wrote "{title}" in {folder}: a small world to make your own.

  bunker play {typed}
  bunker check {typed}
  bunker test {typed}

These play it, prove that it can be won, and run its tests. Start editing at {main}.
In the game, /reload takes in your edits and /debug shows what the rules did.
The guide is docs/writing-worlds.md in the project's source."""


def run(args: Namespace) -> int:
    if not args.folder.strip():
        raise BunkerError("Name a folder for the world, such as: bunker new my-world")
    folder = Path(args.folder).expanduser()
    name = one_line(folder.resolve().name)
    title = _title(name)
    _check_free(folder)
    contents = _starter(_id(name), title)
    with writing(folder):
        create_files(folder, {file: text.encode() for file, text in contents.items()})
    print(clean(_NEXT.format(title=title, folder=folder, typed=_typed(folder), main=MAIN_FILE)))
    return 0


def _check_free(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise FileError(folder, "This is a file. Name a new folder, or an empty one.")
    # Any TOML file that is there would become part of the world, or of its tests.
    for name in WorldSource(folder).names(_is_ours):
        raise FileError(
            folder, f"{name} is already here, so nothing was written. Name a new folder."
        )


def _is_ours(path: PurePosixPath) -> bool:
    return is_world_file(path) or is_test_file(path) or str(path).casefold() == SCHEMA_FILE


def _starter(id: str, title: str) -> dict[str, str]:
    template = WorldSource(Path(str(files("bunker_tui.games.adventure") / "starter")))
    contents = {name: template.read(name).decode() for name in template.names(_is_ours)}
    naming = tomli_w.dumps({"id": id, "title": title})
    contents[MAIN_FILE] = contents[MAIN_FILE].replace(_NAMING, naming)
    return contents | {SCHEMA_FILE: json_schema()}


def _id(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    id = re.sub(r"[^a-z0-9_]+", "-", plain).strip("_-")[:_LONGEST_ID] or "world"
    # Saves are listed by their world's id, and would be mixed up with the bundled world's.
    return f"my-{id}" if id in bundled_ids() else id


def _title(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name).split() if " " not in name else name.split()
    if name.islower():
        words = [word[0].upper() + word[1:] for word in words]
    return " ".join(words) or "Untitled"


def _typed(folder: Path) -> str:
    """The folder as it should be typed, lest it be taken for a bundled world or an option."""
    path = str(folder)
    if path.strip().casefold() in bundled_ids() or path.startswith("-"):
        path = f".{os.sep}{path}"
    if re.fullmatch(r"[\w./\\:-]+", path):
        return path
    # Double quotes work in every shell, but a POSIX one still expands these inside them.
    return shlex.quote(path) if re.search(r'["$`!]', path) else f'"{path}"'
