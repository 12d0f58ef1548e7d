"""`bunker` alone: the title screen, or a new game where there is no screen."""

from argparse import Namespace

from bunker_tui.cli.front_end import has_screen, launch_from, run_game


def run(args: Namespace) -> int:
    if has_screen():
        from bunker_tui.tui.app import run_app

        return run_app(launch_from(args))
    from bunker_tui.match.loader import Request

    return run_game(args, lambda loader: loader.new(Request()))
