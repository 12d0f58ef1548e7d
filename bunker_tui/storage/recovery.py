"""Works out the latest whole state of a game from its two files. It writes nothing."""

import zlib
from pathlib import Path
from typing import NamedTuple

from bunker_tui.engine.hashing import state_hash
from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import JOURNAL_BYTES
from bunker_tui.files.toml import read_bytes
from bunker_tui.storage.history import history_of, passages_of
from bunker_tui.storage.journal import parse_journal
from bunker_tui.storage.records import NewerFormatError, Save, now, told
from bunker_tui.storage.save_file import read_save
from bunker_tui.storage.slot import Slot

SAVED_PASSAGES = 24


class Recovery(NamedTuple):
    save: Save
    """With no `journal` when a new one must start from here."""
    damaged: Path | None = None
    """A file to set aside before it is written again."""
    notice: str = ""


def recover(slot: Slot) -> Recovery:
    try:
        save = read_save(slot.save)
    except NewerFormatError:
        raise
    except FileError as error:
        return _without_save(slot, error)
    if save.bookmark:
        return Recovery(save)
    try:
        return _with_journal(slot, save)
    except NewerFormatError:
        raise
    except FileError as error:
        there = slot.journal.exists()
        return Recovery(
            save.model_copy(update={"journal": None, "last": None}),
            slot.journal if there else None,
            f"The journal is {f'damaged. {error.cause}' if there else 'missing.'}"
            " The game goes on from its save, but undo stops here.",
        )


def _with_journal(slot: Slot, save: Save) -> Recovery:
    data = read_bytes(slot.journal, JOURNAL_BYTES)
    reach = save.journal
    if save.hash is None:
        raise FileError(slot.journal, "It does not lead to the save, which has been edited.")
    if reach and (len(data), zlib.crc32(data)) == (reach.bytes, reach.crc):
        return Recovery(save)
    rebuilt = _rebuilt(slot, data, save.seconds)
    assert rebuilt.journal is not None
    if rebuilt.game != save.game or reach is None:
        raise FileError(slot.journal, "It belongs to another game.")
    if rebuilt.journal.entries < reach.entries:
        raise FileError(slot.journal, "It is cut short.")
    if rebuilt.journal.entries > reach.entries:
        return Recovery(rebuilt, None, "The save was behind its journal, and has caught up.")
    if rebuilt.hash != save.hash:
        return Recovery(rebuilt, slot.save, "The save did not match its journal, and was rebuilt.")
    torn = "The journal's last entry was torn, and has been cut off."
    kept = save.model_copy(update={"journal": rebuilt.journal})
    return Recovery(kept, None, torn if data[rebuilt.journal.bytes :].strip() else "")


def _without_save(slot: Slot, error: FileError) -> Recovery:
    if not slot.journal.exists():
        raise error
    try:
        save = _rebuilt(slot, read_bytes(slot.journal, JOURNAL_BYTES), seconds=0)
    except FileError as second:
        if not slot.save.exists():
            raise
        cause = f"{error.cause} Its journal can't rebuild it: {second.cause}"
        raise FileError(slot.save, cause) from second
    there = slot.save.exists()
    return Recovery(
        save,
        slot.save if there else None,
        f"The save was {'damaged' if there else 'missing'}, and has been rebuilt from its journal.",
    )


def _rebuilt(slot: Slot, data: bytes, seconds: int) -> Save:
    journal, reach = parse_journal(data, slot.journal)
    history = history_of(journal, slot.journal)
    passages = passages_of(journal.entry.values())
    seen = [p for p in passages if not journal.seats or any(map(p.seen_by, journal.seats))]
    turn = history.state.get("turn")
    return Save(
        **journal.shared(history.world),
        played=now(),
        seconds=seconds,
        turn=turn if isinstance(turn, int) and len(journal.seats) == 1 else 0,
        hash=state_hash(history.state),
        journal=reach,
        last=history.last,
        log=told(seen[-SAVED_PASSAGES:]),
        state=history.state,
    )
