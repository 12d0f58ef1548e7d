"""Rebuilds a match from a save or a journal, in its world as that is now."""

import os
from pathlib import Path

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.rules import MisfitError, Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.games.loader import bundled_ids, load_world
from bunker_tui.match.match import Match
from bunker_tui.match.setup import as_chosen, as_given, held_seats
from bunker_tui.storage.records import Header, Save


def match_from(header: Header, delta: Delta, path: Path, folder: str | None = None) -> Match:
    """`folder` is where the world is now, if it has moved. Raises FileError."""
    world = _world_of(header, path, folder)
    if world.has_secrets and isinstance(header, Save) and header.hash is None:
        # No schema can tell whether such a state agrees with its own history.
        raise FileError(
            path,
            "This has no hash line, and a group game's save can't be edited. Undo the edit, or"
            " remove the save to have it rebuilt from its journal.",
        )
    try:
        # Checked as if typed again, since anyone may have edited the file.
        options = world.rules.options(as_given(header.options))
        setup = Setup(header.seed, options, drawn=header.drawn)
        held = held_seats(world, setup.options, as_chosen(header.seats))
        return Match(world, setup, held, world.rules.restore(delta, setup))
    except MisfitError as error:
        raise FileError(path, f"This can't be loaded in {world.identity.title}. {error}") from error
    except BunkerError as error:
        raise FileError(path, str(error)) from error


def _world_of(header: Header, path: Path, folder: str | None) -> AnyWorld:
    ref = header.world
    if folder is not None:
        world = load_world(folder)
    elif ref.folder is None and ref.id in bundled_ids():
        world = load_world(ref.id)
    elif ref.folder and os.path.exists(path.parent / ref.folder):  # noqa: PTH110
        world = load_world((path.parent / ref.folder).resolve())
    else:
        where = f"is no longer in {ref.folder}" if ref.folder else "is not bundled with this game"
        raise FileError(
            path, f'Its world, "{ref.id}", {where}. Give its folder or zip with --world.'
        )
    if world.identity.id != ref.id:
        raise FileError(path, f'This is a game of "{ref.id}", not of "{world.identity.id}".')
    return world


def world_notices(save: Save, world: AnyWorld) -> list[str]:
    """Only an author needs to hear that a world has changed, so a bundled one has no notice."""
    it = world.identity
    if it.bundled or it.fingerprint == save.world.fingerprint:
        return []
    versions = f" (version {save.world.version}, now {it.version})"
    changed = f"{it.title} has changed since this game was saved"
    return [
        f"{changed}{versions if it.version != save.world.version else ''}. The save still fits."
    ]
