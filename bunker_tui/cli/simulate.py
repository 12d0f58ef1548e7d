"""`bunker simulate`: bots play many games, for a summary or one JSON line each."""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bunker_tui.cli.front_end import launch_from
from bunker_tui.cli.printing import print_panels
from bunker_tui.client.seats import ModelDecider, check_seats, model_seats
from bunker_tui.engine.rules import MODEL_SEATS
from bunker_tui.engine.study import Memory
from bunker_tui.files.text import counted
from bunker_tui.games.loader import load_world
from bunker_tui.match.batch import Batch, Record, study_of
from bunker_tui.match.memory import memory_file, recall
from bunker_tui.match.setup import parse_options

_DRAWN_SEEDS = 1_000_000


def run(args: argparse.Namespace) -> int:
    batch = _batch(args)
    decider = _seat_model(batch, args)
    first = args.seed
    if first is None:
        first = secrets.randbelow(_DRAWN_SEEDS)
        _tell(f"Starting from seed {first}. Add --seed {first} to play the same games again.")
    seeds = range(first, first + args.runs)
    records = batch.records(seeds, args.jobs or os.cpu_count() or 1)
    try:
        return _show(batch, records, args.runs, as_json=args.json)
    finally:
        if decider:
            _tell(decider.finish())
        # An interrupted run keeps what its finished games taught.
        if args.memory is not None and batch.learns:
            memory_file(batch.world, args.memory).save(batch.memory)


def _batch(args: argparse.Namespace) -> Batch:
    world = load_world(args.world)
    study_of(world)
    given = parse_options(args.set or ())
    memory: Memory = {}
    if args.memory is not None:
        given, memory, notices = recall(world, args.memory, given)
        for notice in notices:
            _tell(notice)
    return Batch(world, world.rules.options(given), memory)


def _seat_model(batch: Batch, args: argparse.Namespace) -> ModelDecider | None:
    seats = model_seats(batch.options)
    models = launch_from(args).models() if seats or args.ai else None
    check_seats(batch.options, (), models is not None)
    if models and not seats:
        _tell(f"No seat is the model's, so bots play them all. Add --set {MODEL_SEATS}=SEAT.")
    if not (models and seats):
        return None
    decider = ModelDecider(batch.world, models, _tell)
    batch.deciders = dict.fromkeys(seats, decider)
    return decider


def _show(batch: Batch, records: Iterable[Record], runs: int, *, as_json: bool) -> int:
    """Prints the run, and returns the exit status: 1 if a game broke."""
    summary = batch.study.summary(runs)
    broken = 0
    with _progress(as_json=as_json) as progress:
        for record in progress.track(records, total=runs, description="Playing"):
            if "error" in record:
                broken += 1
                _tell(f"The game with seed {record['seed']} broke: {record['error']}")
            elif not as_json:
                summary.add(record)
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
