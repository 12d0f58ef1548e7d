"""Picks a front end for the commands that play, and runs it."""

import os
import sys
from argparse import Namespace
from dataclasses import replace

from bunker_tui.client.front_end import FrontEndCapabilities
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
    launch = launch_from(args)
    if wants_screen(args):
        from bunker_tui.tui.app import run_app

        return run_app(launch, opener)
    from bunker_tui.client.session import Session

    if getattr(args, "json", False):
        from bunker_tui.cli.json_lines import play_json

        return play_json(Session(launch, opener, FrontEndCapabilities()))
    from bunker_tui.cli.plain import play_plain

    capabilities = FrontEndCapabilities(covers=True, live=sys.stdin.isatty())
    return play_plain(Session(launch, opener, capabilities))


def wants_screen(args: Namespace) -> bool:
    as_json, plain = getattr(args, "json", False), getattr(args, "plain", False)
    if as_json and plain:
        raise BunkerError("Choose one of --plain and --json.")
    return not (as_json or plain) and has_screen()
