"""`bunker play`: a new game."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from bunker_tui.cli.front_end import run_game

if TYPE_CHECKING:
    from bunker_tui.match.loader import GameLoader, Opened


def run(args: Namespace) -> int:
    def open_game(library: "GameLoader") -> "Opened":
        from bunker_tui.match.loader import DEFAULT_WORLD, Request
        from bunker_tui.match.setup import parse_options

        world = DEFAULT_WORLD if args.world is None else args.world
        memory = Path(args.memory) if args.memory else None
        options = parse_options(args.set)
        seats = ",".join(args.seat) if args.seat else None
        return library.new(Request(world, args.name, args.seed, options, seats, memory))

    return run_game(args, open_game)
