"""Where the game keeps things: its own data, and the user's."""

import os
from importlib import import_module
from pathlib import Path

import platformdirs

DEFAULT_WORLD = "bunker"

_APP = "bunker-tui"


def bundled(leaf: str) -> Path:
    """The folder `worlds` or `prompts`, in a checkout or in an installed wheel."""
    return Path(next(iter(import_module("bunker_tui.bundled").__path__)), leaf)


def saves_folder(chosen: str | None = None) -> Path:
    return _folder(chosen or os.environ.get("BUNKER_SAVES"), _user().user_data_path / "saves")


def cache_folder() -> Path:
    """Holds only what can be made or fetched again."""
    return _folder(os.environ.get("BUNKER_CACHE"), _user().user_cache_path)


def config_folder() -> Path:
    return _folder(os.environ.get("BUNKER_CONFIG"), _user().user_config_path)


def _user() -> platformdirs.PlatformDirs:
    return platformdirs.PlatformDirs(_APP, appauthor=False)


def _folder(chosen: str | None, default: Path) -> Path:
    return Path(chosen).expanduser() if chosen else default
