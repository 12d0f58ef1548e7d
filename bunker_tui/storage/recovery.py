"""Works out the latest whole state of a game from its two files. It writes nothing."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.outcome import WATCHER, Style
from bunker_tui.files.errors import FileError
from bunker_tui.files.limits import JOURNAL_BYTES
from bunker_tui.storage.history import passages_of, state_after
from bunker_tui.storage.journal import (
    NOWHERE,
    begins_with,
    ends,
    extended,
    parse_journal,
    parse_piece,
)
from bunker_tui.storage.records import (
    Entry,
    JournalPosition,
    Save,
    Turn,
    UnusableError,
    WorldChange,
    contents,
    told,
)
from bunker_tui.storage.save_file import read_save, seal_of
from bunker_tui.storage.slot import Slot

SAVED_PASSAGES = 24

_TORN = "The journal's last entry was torn, and has been cut off."


class Recovery(NamedTuple):
    save: Save
    """With no `journal` when a new one must start from here."""
    damaged: tuple[Path, ...] = ()
    """Files to set aside before they are written again."""
    notice: str = ""


@dataclass
class _Scan:
    """The part of a journal that is sound, from some point on."""

    reach: JournalPosition
    state: Delta
    entries: list[Entry] = field(default_factory=list)
    fault: str = ""
    """What is wrong with the rest, if it is more than a torn entry."""
    torn: bool = False

    def read_on(self, data: bytes, path: Path) -> "_Scan":
        for end in ends(data, self.reach.bytes):
            piece = data[self.reach.bytes : end]
            try:
                entries = parse_piece(piece, self.reach.entries, path)
                self.state = state_after(self.state, entries, path)
            except FileError:
                self.fault = f"It makes no sense from entry {self.reach.entries + 1} on."
                return self
            self.entries += entries
            self.reach = extended(self.reach, piece, len(entries))
        self.torn = bool(data[self.reach.bytes :].strip())
        return self


def recover(slot: Slot) -> Recovery:
    try:
        save = read_save(slot.save)
    except UnusableError:
        raise
    except FileError as error:
        return _without_save(slot, error)
    if not os.path.lexists(slot.journal):
        return Recovery(save) if save.bookmark else _alone(save, (), "The journal is missing.")
    if save.hash is None:
        return _alone(save, (slot.journal,), "The save was edited, so its journal no longer fits.")
    try:
        return _with_journal(slot, save)
    except UnusableError:
        raise
    except FileError as error:
        return _alone(save, (slot.journal,), f"The journal is damaged. {error.cause}")


def rebuilt(slot: Slot) -> Save:
    """The save that the journal leads to."""
    return _advanced(*_from_the_start(slot, contents(slot.journal, JOURNAL_BYTES)))


def _with_journal(slot: Slot, save: Save) -> Recovery:
    """Raises FileError if the journal is of no use to this save."""
    data, reach = contents(slot.journal, JOURNAL_BYTES), save.journal
    sealed = reach is not None and save.seal == seal_of(save) and not save.bookmark
    if reach and sealed and begins_with(data, reach):
        return _caught_up(slot, save, _Scan(reach, save.state).read_on(data, slot.journal))
    first, scan = _from_the_start(slot, data)
    reached = reach.entries if reach else 0
    if first.game != save.game and (sealed or not reach):
        raise FileError(slot.journal, "It belongs to another game.")
    if len(scan.entries) < reached and (sealed or scan.fault or scan.torn):
        raise FileError(slot.journal, scan.fault or "It is cut short.")
    if sealed and state_after(first.state, scan.entries[:reached], slot.journal) == save.state:
        del scan.entries[:reached]  # Only its bytes differ, as when an editor has saved it again.
        return _caught_up(slot, save, scan)
    anew = _advanced(first.model_copy(update={"seconds": save.seconds}), scan)
    said = "The save did not match its journal, and has been rebuilt from it."
    return _noting(slot, scan, Recovery(anew, (slot.save,), said))


def _without_save(slot: Slot, error: FileError) -> Recovery:
    if not os.path.lexists(slot.journal):
        raise error
    there = os.path.lexists(slot.save)
    try:
        first, scan = _from_the_start(slot, contents(slot.journal, JOURNAL_BYTES))
    except FileError as second:
        if not there:
            raise
        cause = f"{error.cause} Its journal can't rebuild it: {second.cause}"
        raise FileError(slot.save, cause) from second
    fault = f"The save was damaged. {error.cause}" if there else "The save was missing."
    said = f"{fault} It has been rebuilt from its journal."
    return _noting(slot, scan, Recovery(_advanced(first, scan), (slot.save,) * there, said))


def _alone(save: Save, damaged: tuple[Path, ...], cause: str) -> Recovery:
    # Without `last`, since a new journal could not replay an `again` that reached before it.
    fresh = save.model_copy(update={"journal": None, "last": None})
    return Recovery(fresh, damaged, f"{cause} The game goes on from its save, but undo stops here.")


def _caught_up(slot: Slot, save: Save, scan: _Scan) -> Recovery:
    said = "The save was behind its journal, and has caught up." if scan.entries else ""
    return _noting(slot, scan, Recovery(_advanced(save, scan), (), said))


def _noting(slot: Slot, scan: _Scan, recovery: Recovery) -> Recovery:
    """Adds what was wrong with the journal's end."""
    save, damaged, said = recovery
    if scan.fault:
        said += f" The journal is damaged. {scan.fault} The game goes on from before that."
        return Recovery(save, (*damaged, slot.journal), said.strip())
    return Recovery(save, damaged, f"{said} {_TORN}".strip() if scan.torn else said)


def _from_the_start(slot: Slot, data: bytes) -> tuple[Save, _Scan]:
    """The save as it was before the first entry, and all that follows."""
    head = data[: next(ends(data), len(data))]
    journal, _ = parse_journal(head, slot.journal)
    # Entries come before the first marker only if a formatter has dropped the comments.
    entries = list(journal.entry.values())
    if not entries and not any(ends(head)):
        raise FileError(slot.journal, "It is cut short before its first entry.")
    first = Save(**journal.shared(), played=slot.changed(), state=journal.start)
    state = state_after(journal.start, entries, slot.journal)
    scan = _Scan(extended(NOWHERE, head, len(entries)), state, entries)
    return first, scan.read_on(data, slot.journal)


def _advanced(save: Save, scan: _Scan) -> Save:
    entries, state = scan.entries, scan.state
    if save.hash and not entries:
        return save.model_copy(update={"journal": scan.reach})
    worlds = [it.world for it in entries if isinstance(it, WorldChange)]
    own = [
        replace(it.action, target=it.way or it.action.target)
        for it in entries
        if isinstance(it, Turn) and it.by in ("line", "direct")
    ]
    seen = [
        passage
        for passage in passages_of(entries)
        if passage.style is not Style.SURVEY and any(map(passage.seen_by, save.seats or [WATCHER]))
    ]
    # For lists only. A group game's are worked out by its rules, when it is next opened.
    turn, ending = state.get("turn", 0 if "turn" in save.state else save.turn), state.get("ending")
    return save.model_copy(
        update={
            "world": [save.world, *worlds][-1],
            "turn": turn if isinstance(turn, int) else save.turn,
            "ending": ending if isinstance(ending, str) else None,
            "won": None,
            "hash": state_hash(state),
            "journal": scan.reach,
            "last": [save.last, *own][-1],
            "log": [*save.log, *told(seen)][-SAVED_PASSAGES * max(len(save.seats), 1) :],
            "state": state,
        }
    )
