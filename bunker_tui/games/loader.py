"""Finds a world by id or folder, and hands it to the rules that it names."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from bunker_tui.engine.world import AnyWorld, Identity
from bunker_tui.files.errors import BunkerError, WorldError, did_you_mean
from bunker_tui.files.folders import bundled
from bunker_tui.files.limits import WORLD_BYTES
from bunker_tui.files.schema import validated
from bunker_tui.files.toml import read_toml
from bunker_tui.files.world_files import WorldFiles, read_world_files
from bunker_tui.files.world_source import MAIN_FILE
from bunker_tui.games.header import HasHeader, Header

# By the `game` key of a world's header.
_PACKAGES = {"adventure": "adventure", "escape": "last_lift", "hidden_roles": "night_watch"}


def bundled_ids() -> list[str]:
    return sorted(path.parent.name for path in bundled("worlds").glob(f"*/{MAIN_FILE}"))


def bundled_headers() -> list[Header]:
    """Adventures first, without loading any world whole."""
    paths = [bundled("worlds") / name / MAIN_FILE for name in bundled_ids()]
    headers = [validated(HasHeader, read_toml(path, WORLD_BYTES), path).world for path in paths]
    return sorted(headers, key=lambda header: header.game)


def find_world(name: str) -> Path:
    """The path for a bundled id, a folder, its main file or a zip. `./relay` is a folder."""
    ids = bundled_ids()
    if name.strip().casefold() in ids:
        return bundled("worlds") / name.strip().casefold()
    path = Path(name).expanduser()
    if name.strip() and path.is_dir():
        return path.resolve()
    if path.name.casefold() == MAIN_FILE and path.is_file():
        return path.parent.resolve()
    if path.suffix.casefold() == ".zip" and path.is_file():
        return path.resolve()
    raise BunkerError(
        f'There is no world or folder "{name}".{did_you_mean(name, ids)}'
        f" The bundled worlds are: {', '.join(ids)}."
    )


@contextmanager
def _not_collecting() -> Iterator[None]:
    """Nearly all that loading makes is kept, and each collection would read it all again."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@_not_collecting()
def load_world(name: str | Path) -> AnyWorld:
    folder = name if isinstance(name, Path) else find_world(name)
    files = read_world_files(folder)
    header = _header(files)
    is_bundled = folder.is_dir() and folder.resolve().parent == bundled("worlds").resolve()
    identity = Identity(
        header.id, header.title, header.version, files.fingerprint, folder, is_bundled
    )
    return _load(header.game, files, identity)


def _header(files: WorldFiles) -> Header:
    """If it is faulty, the world's other faults are told with it, once its game is known."""
    table = files.merged.get("world", {})
    try:
        return files.validated(HasHeader).world
    except WorldError as error:
        if {"world", "world.game", "world.format"}.isdisjoint(p.where for p in error.problems):
            game = table.get("game", Header.model_fields["game"].default)
            _load(game, files, Identity("", "", "", "", files.folder, bundled=False))
        raise


def _load(game: str, files: WorldFiles, identity: Identity) -> AnyWorld:
    # Imported by name, so that starting one game never pays for loading the others.
    world: AnyWorld = import_module(f"bunker_tui.games.{_PACKAGES[game]}.load").load(
        files, identity
    )
    return world
