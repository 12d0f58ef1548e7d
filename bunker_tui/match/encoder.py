"""Turns what happened in a game into journal entries."""

from collections.abc import Iterable

from bunker_tui.engine.delta import Delta, changes
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.text import clean
from bunker_tui.match.match import Step
from bunker_tui.storage.records import (
    Changed,
    Entry,
    Narration,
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

    def entries(self, world: AnyWorld, steps: Iterable[Step]) -> list[Entry]:
        entries: list[Entry] = []
        for step in steps:
            text = told(step.passages)
            if step.kind == "narration":
                entries.append(Narration(kind="narration", text=text))
                continue
            made, hashed = self._advance(world.rules.delta(step.state))
            if step.move is None:
                entries.append(Undo(kind="undo", by=step.by, hash=hashed, changes=made, text=text))
            else:
                action, ok = step.move.action, step.move.outcome.ok
                entries.append(
                    Turn(
                        kind="turn",
                        by=step.by,
                        ok=ok,
                        hash=hashed,
                        way=step.way,
                        action=action,
                        changes=made,
                        text=text,
                    )
                )
        return entries

    def world_change(self, world: WorldRef, delta: Delta) -> WorldChange:
        made, hashed = self._advance(delta)
        return WorldChange(kind="world", hash=hashed, world=world, changes=made)

    def _advance(self, delta: Delta) -> tuple[list[Changed], str]:
        made = [
            Changed(at=at, before=old, after=new) for at, old, new in changes(self.delta, delta)
        ]
        self.delta = delta
        return made, state_hash(delta)
