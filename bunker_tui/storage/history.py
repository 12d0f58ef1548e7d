"""What a journal's entries add up to. It applies recorded changes, and never runs the rules."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bunker_tui.engine.delta import Change, Delta, applied
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import FileError
from bunker_tui.storage.records import Entry, LineEntry, Narration, Turn, Undo, WorldChange


def state_after(state: Delta, entries: Iterable[Entry], path: Path) -> Delta:
    """Raises FileError unless each entry follows from the last, and adds up to its own hash."""
    for entry in entries:
        if not isinstance(entry, LineEntry | Narration):
            state = _changed(state, [changed.change() for changed in entry.changes], path)
            if state_hash(state) != entry.hash:
                raise FileError(path, "The journal's changes do not add up to its hashes.")
    return state


def states_before(state: Delta, newest_first: Iterable[Entry], path: Path) -> Iterator[Delta]:
    """Where each undo from this state leads. It reads no further back than it is asked to go."""
    undone = 0
    for entry in newest_first:
        if isinstance(entry, LineEntry | Narration):
            continue
        back = [Change(it.at, it.after, it.before) for it in reversed(entry.changes)]
        state = _changed(state, back, path)
        if isinstance(entry, Undo):
            undone += 1
        elif isinstance(entry, Turn) and undone:
            undone -= 1
        elif isinstance(entry, Turn):
            yield state


def passages_of(entries: Iterable[Entry]) -> list[Passage]:
    """Everything that was typed and told, in order."""
    told: list[list[Passage]] = []
    turns: dict[str | None, int] = {}
    for entry in entries:
        if isinstance(entry, LineEntry):
            told.append([Passage(Style.TYPED, entry.typed, audience=(entry.seat,))])
        elif isinstance(entry, Narration) and entry.retells in turns:
            told[turns[entry.retells]] = [piece.passage() for piece in entry.text]
        elif not isinstance(entry, WorldChange):
            if isinstance(entry, Turn):
                turns[entry.hash] = len(told)
            told.append([piece.passage() for piece in entry.text])
    return [passage for passages in told for passage in passages]


def _changed(state: Delta, changes: list[Change], path: Path) -> Delta:
    try:
        return applied(state, changes)
    except ValueError as error:
        raise FileError(path, f"In the journal, {error}.") from error
