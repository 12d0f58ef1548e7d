"""`bunker play`: a new game."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from bunker_tui.cli.front_end import run_game
from bunker_tui.files.folders import DEFAULT_WORLD

if TYPE_CHECKING:
    from bunker_tui.match.loader import GameLoader
    from bunker_tui.match.match import Match


def run(args: Namespace) -> int:
    return run_game(args, lambda loader: new_match(loader, args))


def new_match(loader: "GameLoader", args: Namespace) -> "Match":
    from bunker_tui.match.loader import Request
    from bunker_tui.match.setup import parse_options

    world = DEFAULT_WORLD if args.world is None else args.world
    memory = Path(args.memory) if args.memory else None
    seats = ",".join(args.seat) if args.seat else None
    return loader.new(Request(world, args.name, args.seed, parse_options(args.set), seats, memory))
