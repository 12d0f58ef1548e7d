"""`bunker report`: what happened in a game."""

import json
from argparse import Namespace

from bunker_tui.cli.printing import print_panels, warn
from bunker_tui.files.folders import saves_folder
from bunker_tui.match.report import Report
from bunker_tui.storage.save_store import SaveStore


def run(args: Namespace) -> int:
    report = Report(SaveStore(saves_folder(args.saves)).find(args.save), args.spoilers, args.world)
    for notice in report.notices:
        warn(notice)
    if args.json:
        print(json.dumps(report.record()))
    else:
        print_panels(report.panels())
    return 0
