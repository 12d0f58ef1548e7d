"""`bunker replay`: recorded games, run again."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext

from bunker_tui.cli.front_end import has_screen, launch_from
from bunker_tui.cli.printing import warn
from bunker_tui.client.replay import Difference, Replay
from bunker_tui.files.errors import BunkerError, FileError, writing
from bunker_tui.files.folders import saves_folder
from bunker_tui.files.text import clean, counted
from bunker_tui.files.user_files import back_up, delete_file
from bunker_tui.match.report import guard_secrets
from bunker_tui.narrator.plain import passages_text
from bunker_tui.storage.history import passages_of
from bunker_tui.storage.records import Entry, LineEntry, Turn, Undo
from bunker_tui.storage.recovery import rebuilt, recover
from bunker_tui.storage.save_file import write_save
from bunker_tui.storage.save_store import SaveStore
from bunker_tui.storage.slot import Slot


def run(args: Namespace) -> int:
    if args.watch and (args.update or len(args.files) > 1):
        raise BunkerError("--watch takes one file, and does not go with --update.")
    status, store = 0, SaveStore(saves_folder(args.saves))
    for name in args.files:
        try:
            slot = store.find(name)
            # A game that is being recorded again must not be open anywhere.
            with store.changing(slot) if args.update and store.holds(slot) else nullcontext():
                status = max(status, _replay(slot, args))
        except BunkerError as error:
            warn(f"bunker: {error}")
            status = 2
    return status


def _replay(slot: Slot, args: Namespace) -> int:
    path = slot.journal if slot.journal in slot.files() else slot.save
    replay = Replay(path, args.reparse, args.world)
    if replay.match.world.has_secrets and not args.spoilers:
        guard_secrets(replay.final_match(), spoilers=False)
    if replay.world_differs:
        title = replay.match.world.identity.title
        warn(f"{path}: {title} has changed since then: its fingerprint differs.")
    if replay.starts_after:
        warn(f"{path}: replayed from entry {replay.starts_after}, where the world's ids changed.")
    if replay.torn:
        warn(f"{path}: its last entry is torn, and was left out.")
    if args.watch:
        return _watch(replay, args)
    if args.update:
        _update(replay, slot)
    elif difference := replay.first_difference():
        print(clean(f"{path}: {''.join(_described(difference))}"))
        return 1
    tally = replay.tally
    lines = f", {counted(tally.lines, 'line')} read again" if args.reparse else ""
    skipped = f", {len(tally.skipped)} skipped" if tally.skipped else ""
    verdict = "recorded again" if args.update else "ok"
    print(clean(f"{path}: {verdict}, {counted(tally.turns, 'turn')}{lines}{skipped}"))
    for line in tally.skipped:
        print(f"  skipped, as the model that read it is not in use: {line}")
    return 0


def _update(replay: Replay, slot: Slot) -> None:
    """The old journal is kept if it differs, and a save beside it must follow."""
    with writing(replay.path):
        old = recover(slot) if slot.files() == [slot.save, slot.journal] else None
        if old and (old.damaged or old.save.journal is None):
            raise FileError(slot.save, "This and its journal disagree. Resume the game first.")
        backup = back_up(replay.path)
        try:
            replay.update()
        finally:
            if unchanged := replay.path.read_bytes() == backup.read_bytes():
                delete_file(backup)
        if unchanged:
            return
        warn(f"{replay.path}: the old journal is kept as {backup.name}.")
        if old:
            view = replay.view
            listed = {"turn": view.turn, "ending": view.ending.id if view.ending else None}
            listed["won"] = replay.match.won()
            times = {"played": old.save.played, "seconds": old.save.seconds}
            write_save(slot.save, rebuilt(slot).model_copy(update=listed | times))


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
    if isinstance(entry, LineEntry):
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
