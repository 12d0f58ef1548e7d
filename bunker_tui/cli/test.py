"""`bunker test`: runs an author's own scripts and sentences."""

import json
from argparse import Namespace

from bunker_tui.authoring.testing import WorldTester
from bunker_tui.cli.front_end import launch_from
from bunker_tui.files.text import clean, counted
from bunker_tui.games.loader import find_world


def run(args: Namespace) -> int:
    results = []
    for result in WorldTester(find_world(args.world), launch_from(args)).results():
        results.append(result)
        if not args.json:
            verdict = "ok" if result.passed else "FAILED"
            heading = f"{verdict}: {result.file}: {result.name}: {result.summary}"
            print(clean("\n  ".join([heading, *result.details])), flush=True)
    failed = sum(not result.passed for result in results)
    if args.json:
        print(json.dumps({"ok": not failed, "tests": [result._asdict() for result in results]}))
    else:
        tally = counted(len(results), "test")
        print(f"Failed: {failed} of {tally}." if failed else f"Passed: {tally}.")
    return int(failed > 0)
