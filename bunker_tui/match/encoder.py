"""Turns what happened in a match into journal entries."""

from bunker_tui.engine.delta import Delta, changes
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.text import clean
from bunker_tui.match.log import LogEntry
from bunker_tui.storage.records import (
    Entry,
    Narration,
    StoredChange,
    Turn,
    Undo,
    WorldChange,
    WorldRef,
    told,
)


def world_ref(world: AnyWorld) -> WorldRef:
    it = world.identity
    folder = None if it.bundled else clean(str(it.folder))
    return WorldRef(id=it.id, version=it.version, fingerprint=it.fingerprint, folder=folder)


class JournalEncoder:
    """Remembers the last state written down, so that each entry holds only what changed."""

    def __init__(self, delta: Delta) -> None:
        self.delta = delta

    def encode(self, world: AnyWorld, entry: LogEntry) -> Entry:
        if entry.line:
            return entry.line
        text = told(entry.passages)
        if entry.kind == "narration":
            return Narration(kind="narration", text=text)
        delta = world.rules.delta(entry.state)
        if entry.kind == "retelling":
            return Narration(kind="narration", retells=state_hash(delta), text=text)
        made, hashed = self._advance(delta)
        if entry.transition is None:
            return Undo(kind="undo", by=entry.by, hash=hashed, changes=made, text=text)
        return Turn(
            kind="turn",
            by=entry.by,
            ok=entry.transition.outcome.ok,
            hash=hashed,
            way=entry.way,
            action=entry.transition.action,
            changes=made,
            text=text,
        )

    def world_change(self, world: WorldRef, delta: Delta) -> WorldChange:
        made, hashed = self._advance(delta)
        return WorldChange(kind="world", hash=hashed, world=world, changes=made)

    def _advance(self, delta: Delta) -> tuple[list[StoredChange], str]:
        made = [
            StoredChange(at=at, before=old, after=new)
            for at, old, new in changes(self.delta, delta)
        ]
        self.delta = delta
        return made, state_hash(delta)
