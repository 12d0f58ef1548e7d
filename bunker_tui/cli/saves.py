"""`bunker saves`: lists, renames and deletes."""

import json
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from bunker_tui.cli.printing import print_panels, warn
from bunker_tui.client.commands.saves import LISTING_COLUMNS, listing_row
from bunker_tui.engine.panels import Grid, Panel
from bunker_tui.files.errors import FileError
from bunker_tui.files.folders import saves_folder
from bunker_tui.files.text import clean
from bunker_tui.storage.save_store import Listing, SaveStore


def run(args: Namespace) -> int:
    store = SaveStore(saves_folder(args.saves))
    _check_folder(store.folder)
    if args.rename:
        old = store.find(args.rename[0])
        warn(f'Renamed "{old.name}" to "{store.rename(old, args.rename[1]).name}".')
    if args.delete is not None:
        slot = store.find(args.delete)
        store.delete(slot)
        warn(f'Deleted "{slot.name}".')
    listings = store.listings()
    if args.world:
        listings = [
            it for it in listings if it.save and it.save.world.id == args.world.strip().lower()
        ]
    for listing in listings:
        if listing.problem:
            warn(f"{listing.slot.save}: {listing.problem}")
    if args.json:
        print(json.dumps([_record(listing) for listing in listings]))
    elif listings:
        grid = Grid(LISTING_COLUMNS, tuple(map(listing_row, listings)))
        print_panels([Panel(clean(f"Saves in {store.folder}"), (grid,))])
    else:
        of_world = f' of "{args.world}"' if args.world else ""
        print(clean(f"There are no saves{of_world} in {store.folder}."))
    return 0


def _check_folder(folder: Path) -> None:
    """One that can't be read must not pass for an empty one."""
    try:
        with suppress(FileNotFoundError):
            next(folder.iterdir(), None)
    except OSError as error:
        raise FileError(folder, f"The saves folder can't be read: {error.strerror}.") from error


def _record(listing: Listing) -> dict[str, object]:
    save = listing.save
    return {
        "name": listing.slot.name,
        "world": save.world.id if save else None,
        "turn": save.turn if save else None,
        "ending": save.ending if save else None,
        "won": save.won if save else None,
        "path": str(listing.slot.save),
        "bookmark": bool(save and save.bookmark),
        "played": listing.played.isoformat(timespec="seconds"),
    }
