"""`bunker simulate`: bots play many games, for a summary or one JSON line each."""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bunker_tui.cli.front_end import launch_from
from bunker_tui.cli.printing import print_panels
from bunker_tui.cli.stopping import cleaning_up
from bunker_tui.engine.rules import MODEL_SEATS
from bunker_tui.engine.study import Summary
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import counted
from bunker_tui.games.loader import load_world
from bunker_tui.match.batch import AGENTS, Batch, Record, study_of
from bunker_tui.match.memory import memory_file, recall
from bunker_tui.match.model_seats import ModelSeats
from bunker_tui.match.setup import parse_options

if TYPE_CHECKING:
    from bunker_tui.client.models import ModelDecider

_DRAWN_SEEDS = 1_000_000


def run(args: argparse.Namespace) -> int:
    if args.agent:
        return _try_agents(args)
    # Closed in reverse, so that the workers end and the memory is saved before its lock goes.
    stack = ExitStack()
    with cleaning_up(stack.close):
        batch = _batch(args, stack)
        if decider := _seat_model(batch, args):
            stack.callback(lambda: _tell(decider.finish()))
        records = batch.records(_seeds(args), args.jobs or os.cpu_count() or 1)
        stack.enter_context(closing(records))
        return _show(batch.study.summary(args.runs), records, args.runs, as_json=args.json)


def _try_agents(args: argparse.Namespace) -> int:
    from bunker_tui.env.trial import Trial, TrialSummary

    if args.memory or args.ai not in (None, "off"):
        raise BunkerError("--agent plays among the ordinary bots. Leave out --memory and --ai.")
    trial = Trial(load_world(args.world), parse_options(args.set or ()), args.agent)
    return _show(TrialSummary(), map(trial.record, _seeds(args)), args.runs, as_json=args.json)


def _seeds(args: argparse.Namespace) -> range:
    first = args.seed
    if first is None:
        first = secrets.randbelow(_DRAWN_SEEDS)
        _tell(f"Starting from seed {first}. Add --seed {first} to play the same games again.")
    return range(first, first + args.runs)


def _batch(args: argparse.Namespace, stack: ExitStack) -> Batch:
    world = load_world(args.world)
    study_of(world)
    given = parse_options(args.set or ())
    if args.memory is None:
        return Batch(world, world.rules.options(given))
    file = memory_file(world, args.memory)
    world.rules.options(study_of(world).with_memory(given))  # A wrong call leaves no lock file.
    stack.enter_context(file.locked())
    given, memory, notices = recall(world, args.memory, given)
    for notice in notices:
        _tell(notice)
    batch = Batch(world, world.rules.options(given), memory)
    if batch.learns:  # An interrupted run keeps what its finished games taught.
        stack.callback(lambda: file.save(batch.memory))
    return batch


def _seat_model(batch: Batch, args: argparse.Namespace) -> "ModelDecider | None":
    model_seats = ModelSeats(batch.options)
    seats = model_seats.seats
    models = launch_from(args).models() if seats or args.ai else None
    model_seats.check((), models is not None)
    if models and not seats:
        _tell(f"No seat is the model's, so bots play them all. Add --set {MODEL_SEATS}=SEAT.")
    if not (models and seats):
        return None
    from bunker_tui.client.models import ModelDecider

    decider = ModelDecider(batch.world, models, _tell)
    batch.deciders = dict.fromkeys(seats, decider)
    return decider


def _show(summary: Summary, records: Iterable[Record], runs: int, *, as_json: bool) -> int:
    """Prints the run, and returns the exit status: 1 if a game broke."""
    broken = 0
    with _progress(as_json=as_json) as progress:
        for record in progress.track(records, total=runs, description="Playing"):
            if "error" in record:
                broken += 1
                _tell(f"The game with seed {record['seed']} broke: {record['error']}")
            elif not as_json:
                summary.add(record)
            for seat, result in record.get(AGENTS, {}).items():
                if result["fault"]:
                    _tell(f"Seed {record['seed']}: the agent in seat {seat} {result['fault']}")
            if as_json:
                print(json.dumps(record))
    if not as_json and broken < runs:
        print_panels(summary.panels())
    if broken:
        _tell(f"{counted(broken, 'game')} of {runs:,} broke.")
    return int(broken > 0)


def _progress(*, as_json: bool) -> Progress:
    """A bar on stderr, unless that is no terminal or JSON lines would run through it."""
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty() or (as_json and sys.stdout.isatty()),
    )


def _tell(notice: str) -> None:
    print(notice, file=sys.stderr)
