"""`bunker check`: validates a world, and proves it winnable."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby

from bunker_tui.authoring.check import Report
from bunker_tui.cli.searching import run_check
from bunker_tui.files.text import clean, counted
from bunker_tui.games.loader import find_world
from bunker_tui.match.setup import parse_options

_LONGEST_RUN = 4
_IF_INTENDED = "If a rule is meant to lose the game, give it intended_loss = true."


def run(args: Namespace) -> int:
    report = run_check(find_world(args.world), parse_options(args.set))
    print(json.dumps(_as_json(report)) if args.json else clean("\n".join(_as_text(report))))
    return 0 if report.ok else 1


def _as_json(report: Report) -> dict[str, object]:
    at_times = {"start_with": dict(report.flags), "intended_losses": report.intended_losses}
    return {
        "ok": report.ok,
        "complete": report.complete,
        "states": report.states,
        "dead_ends": report.dead_ends,
        "endings": dict(report.endings),
        "problems": [{"severity": p.severity} | p._asdict() for p in report.problems],
    } | {key: value for key, value in at_times.items() if value}


def _as_text(report: Report) -> Iterator[str]:
    """The verdict comes last, where it stays on the screen."""
    for name, lines in report.endings.items():
        flags = f", with {report.flags[name]}" if name in report.flags else ""
        yield f'The ending "{name}", in {counted(len(lines), "line")}{flags}:'
        yield from (f"  {line}" for line in _with_runs_counted(lines))
        yield ""
    for problem in report.problems:
        yield f"{problem.severity}: {problem}"
    if report.problems:
        yield ""
    yield _searched(report)
    errors = sum(problem.severity == "error" for problem in report.problems)
    tally = f"{counted(errors, 'error')}, {counted(len(report.problems) - errors, 'warning')}."
    verdict = "Failed" if errors else "Passed" if report.complete else "Not proved"
    yield f"{verdict}: {tally}"


def _with_runs_counted(lines: Iterable[str]) -> Iterator[str]:
    """Waiting out a timer would otherwise fill the screen."""
    for line, run in groupby(lines):
        times = len(list(run))
        yield from [f"{line} ({times} times)"] if times > _LONGEST_RUN else [line] * times


def _searched(report: Report) -> str:
    if report.world is None:
        return "The world can't be loaded, so it was not searched."
    if report.world.guide is None:
        return (
            f"{report.world.identity.title} is a group game, and its files are valid. There is"
            " nothing to prove, since who wins is up to the seats. `bunker simulate` plays it."
        )
    if not report.complete:
        return "The search was cut short, and did not cover every state."
    covered = f"The search covered every state that matters ({report.states:,})."
    if report.dead_ends and report.dead_ends == report.states:
        return f"{covered} The game can't be won, even from its start. Begin with the first error."
    if report.dead_ends:
        return f"{covered} Dead ends among them: {report.dead_ends:,}. {_IF_INTENDED}"
    if report.intended_losses:
        return f"{covered} The only dead ends are intended ({report.intended_losses:,})."
    return f"{covered} None is a dead end."
