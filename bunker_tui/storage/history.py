"""What a journal's entries add up to. It applies recorded changes, and never runs the rules."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import Delta, applied
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import FileError
from bunker_tui.storage.records import (
    Entry,
    Journal,
    Line,
    Narration,
    Turn,
    Undo,
    WorldChange,
    WorldRef,
)


class History(NamedTuple):
    state: Delta
    earlier: list[Delta]
    """The state before each turn that still stands, oldest first."""
    world: WorldRef
    last: Action | None


def history_of(journal: Journal, path: Path, entries: int | None = None) -> History:
    """As of the first so many entries, or all of them."""
    state, world, last, recorded = journal.start, journal.world, None, None
    earlier: list[Delta] = []
    for number, entry in list(journal.entry.items())[:entries]:
        if isinstance(entry, Line | Narration):
            continue
        if isinstance(entry, Turn):
            earlier.append(state)
            last = entry.action if entry.by in ("line", "direct") else last
        elif isinstance(entry, Undo):
            del earlier[-1:]
        else:
            world = entry.world
        try:
            state = applied(state, [changed.change() for changed in entry.changes])
        except ValueError as error:
            raise FileError(path, f"In entry {number}, {error}.") from error
        recorded = entry.hash
    try:
        adds_up = isinstance(state, dict) and recorded in (state_hash(state), None)
    except TypeError:
        adds_up = False
    if not adds_up:
        raise FileError(path, "The journal's changes do not add up to its last hash.")
    return History(state, earlier, world, last)


def passages_of(entries: Iterable[Entry]) -> list[Passage]:
    """Everything that was typed and told, in order."""
    told: list[list[Passage]] = []
    turns: dict[str | None, int] = {}
    for entry in entries:
        if isinstance(entry, Line):
            told.append([Passage(Style.TYPED, entry.typed, audience=(entry.seat,))])
        elif isinstance(entry, Narration) and entry.retells in turns:
            told[turns[entry.retells]] = [piece.passage() for piece in entry.text]
        elif not isinstance(entry, WorldChange):
            if isinstance(entry, Turn):
                turns[entry.hash] = len(told)
            told.append([piece.passage() for piece in entry.text])
    return [passage for passages in told for passage in passages]
