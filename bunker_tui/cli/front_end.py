"""Picks a front end for the commands that play, and runs it."""

import os
import sys
from argparse import Namespace
from dataclasses import replace

from bunker_tui.client.launch import Launch, Opener
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.folders import saves_folder
from bunker_tui.files.settings import load_settings


def has_screen() -> bool:
    """Without a terminal at both ends, the app would wait for keys for ever."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def launch_from(args: Namespace) -> Launch:
    settings = load_settings()
    given = {key: value for key in ("ai", "model") if (value := getattr(args, key, None))}
    saving = not getattr(args, "no_save", False)
    folder = saves_folder(args.saves)
    return Launch(folder, replace(settings, **given), args.offline, saving, "ai" in given)


def run_game(args: Namespace, opener: Opener) -> int:
    if args.json and args.plain:
        raise BunkerError("Choose one of --plain and --json.")
    launch = launch_from(args)
    if args.json:
        from bunker_tui.cli.json_lines import play_json

        return play_json(launch, opener)
    if args.plain or not has_screen():
        from bunker_tui.cli.plain import play_plain

        return play_plain(launch, opener)
    from bunker_tui.tui.app import run_app

    return run_app(launch, opener)
