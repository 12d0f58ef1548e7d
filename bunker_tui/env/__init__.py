"""The games as PettingZoo environments. `make` is the package's one public name."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bunker_tui.env.episode import MAX_MOVES
from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import load_world
from bunker_tui.match.setup import parse_options

if TYPE_CHECKING:
    from bunker_tui.env.aec import BunkerEnv

__all__ = ["make"]


def make(
    world: str | Path = "bunker",
    *,
    bots: str | int | Iterable[str | int] = (),
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
    **options: object,
) -> "BunkerEnv":
    """An AEC environment for a bundled world's id, a folder or a zip.

    Every seat is an agent, but those in `bots`. The game is truncated once an agent has made
    `max_moves`. The other `options` are the world's own, as for `--set`. Raises ValueError if the
    world can't be loaded or an argument is wrong. docs/agents.md describes the rest.
    """
    if find_spec("pettingzoo") is None:
        raise ImportError("The environments need PettingZoo: pip install 'bunker-tui[agents]'")
    from bunker_tui.env.aec import BunkerEnv

    try:
        loaded = load_world(str(world.resolve()) if isinstance(world, Path) else world)
        given = parse_options(f"{key}={_as_text(value)}" for key, value in options.items())
        return BunkerEnv(loaded, given, _as_text(bots), max_moves, render_mode)
    except BunkerError as error:
        raise ValueError(str(error)) from error


def _as_text(value: object) -> str:
    """As the command line would give it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return str(value)
