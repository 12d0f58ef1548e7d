"""`bunker report`: what happened in a game."""

import json
from argparse import Namespace

from bunker_tui.authoring.unanswered import as_answers, unanswered_lines
from bunker_tui.cli.printing import print_panels, warn
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.folders import saves_folder
from bunker_tui.files.text import counted
from bunker_tui.files.world_files import read_world_files
from bunker_tui.match.report import Report
from bunker_tui.storage.save_store import SaveStore


def run(args: Namespace) -> int:
    report = Report(SaveStore(saves_folder(args.saves)).find(args.save), args.spoilers, args.world)
    for notice in report.notices:
        warn(notice)
    if args.unanswered:
        _print_unanswered(report, as_json=args.json)
    elif args.json:
        print(json.dumps(report.record()))
    else:
        print_panels(report.panels())
    return 0


def _print_unanswered(report: Report, as_json: bool) -> None:
    if report.match.world.has_menu:
        raise BunkerError("Only an adventure has answers. Leave out --unanswered.")
    world = read_world_files(report.match.world.identity.folder).merged
    lines = unanswered_lines(report.entries, world)
    if as_json:
        print(json.dumps([line._asdict() for line in lines]))
    else:
        print(as_answers(lines, world), end="")
        warn(f"{counted(len(lines), 'line')} went unanswered.")
