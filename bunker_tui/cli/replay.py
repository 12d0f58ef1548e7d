"""`bunker replay`: recorded games, run again."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bunker_tui.cli.front_end import has_screen, launch_from
from bunker_tui.cli.printing import warn
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.folders import saves_folder
from bunker_tui.files.text import counted
from bunker_tui.narrator.plain import passages_text
from bunker_tui.play.replay import Difference, Replay
from bunker_tui.play.report import guard_secrets
from bunker_tui.storage.history import passages_of
from bunker_tui.storage.records import Entry, Line, Turn, Undo
from bunker_tui.storage.shelf import Shelf


def run(args: Namespace) -> int:
    if args.watch and (args.update or len(args.files) > 1):
        raise BunkerError("--watch takes one file, and does not go with --update.")
    status = 0
    for name in args.files:
        try:
            status = max(status, _replay(_journal(name, args), args))
        except BunkerError as error:
            warn(f"bunker: {error}")
            status = 2
    return status


def _journal(name: str, args: Namespace) -> Path:
    slot = Shelf(saves_folder(args.saves)).find(name)
    return slot.journal if slot.journal.exists() else slot.save


def _replay(path: Path, args: Namespace) -> int:
    replay = Replay(path, args.reparse, args.world)
    if replay.game.world.group:
        guard_secrets(replay.final_game(), args.spoilers)
    identity = replay.game.world.identity
    if identity.fingerprint != replay.recorded_in.fingerprint:
        warn(f"{path}: {identity.title} has changed since then: its fingerprint differs.")
    if replay.starts_after:
        warn(f"{path}: replayed from entry {replay.starts_after}, where the world's ids changed.")
    if args.watch:
        return _watch(replay, args)
    if args.update:
        replay.update()
    elif difference := replay.first_difference():
        print(f"{path}: {''.join(_described(difference))}")
        return 1
    tally = replay.tally
    lines = f", {counted(tally.lines, 'line')} read again" if args.reparse else ""
    skipped = f", {len(tally.skipped)} skipped" if tally.skipped else ""
    verdict = "recorded again" if args.update else "ok"
    print(f"{path}: {verdict}, {counted(tally.turns, 'turn')}{lines}{skipped}")
    for line in tally.skipped:
        print(f"  skipped, as the model that read it is not in use: {line}")
    return 0


def _watch(replay: Replay, args: Namespace) -> int:
    if has_screen():
        from bunker_tui.tui.app import run_app

        return run_app(launch_from(args), replay=replay)
    for _, replayed in replay.exchanges():
        if text := passages_text(filter(replay.shows, passages_of(replayed))):
            print(text)
    return 0


def _described(difference: Difference) -> Iterator[str]:
    yield f"differs at turn {difference.turn}"
    for side, entries in (("recorded", difference.recorded), ("replayed", difference.replayed)):
        yield f"\n  {side}:"
        yield from (f"\n    {line}" for entry in entries for line in _entry_lines(entry))


def _entry_lines(entry: Entry) -> Iterator[str]:
    if isinstance(entry, Line):
        asked = [option.to_table() for option in entry.options]
        yield f"line     {entry.typed} (by {entry.by})"
        yield from [f"asks     {entry.ask} {json.dumps(asked)}"] if entry.ask else []
    if isinstance(entry, Turn):
        yield f"action   {json.dumps(entry.action.to_table())} {'ok' if entry.ok else 'refused'}"
    if isinstance(entry, Turn | Undo):
        for at, before, after in (changed.change() for changed in entry.changes):
            if at[:1] != ("said",):
                yield f"change   {'.'.join(map(str, at))}: {before!r} -> {after!r}"
        yield f"hash     {entry.hash}"
