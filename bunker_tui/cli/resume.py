"""`bunker resume`: a saved game."""

from argparse import Namespace
from pathlib import Path

from bunker_tui.cli.front_end import run_game


def run(args: Namespace) -> int:
    memory = Path(args.memory) if args.memory else None
    return run_game(args, lambda loader: loader.resume(args.save, args.world, memory))
