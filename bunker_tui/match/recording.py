"""Saves a match as it is played, and says so plainly when it can't."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.match.encoder import JournalEncoder, world_ref
from bunker_tui.match.log import LogEntry
from bunker_tui.storage.history import passages_of
from bunker_tui.storage.journal import read_journal
from bunker_tui.storage.records import LARGEST_COUNT, Entry, Header, Narration, Save, now, told
from bunker_tui.storage.slot import InUseError
from bunker_tui.storage.writer import GameWriter

# Longer gaps between turns are someone being away, not playing.
_LONGEST_PAUSE = 300.0


class Position(NamedTuple):
    """What a save holds of a match, besides its state."""

    world: AnyWorld
    view: View
    won: bool | None
    last_action: Action | None
    log: Sequence[Passage]


class Recording:
    def __init__(
        self, writer: GameWriter, header: Header, delta: Delta, recovered: str = ""
    ) -> None:
        """`recovered` says how the files were mended, and is told with the first write."""
        self.writer = writer
        self.header = header
        self.saved = True
        """Everything shown so far is on disk."""
        self.bookmarked: object = None
        """The state that was last put in a bookmark."""
        self.seconds = float(header.seconds if isinstance(header, Save) else 0)
        self._encoder = JournalEncoder(delta)
        self._entries: list[Entry] = []
        self._clock = time.monotonic()
        self._recovered = recovered
        self._begun = False
        self._writing = False

    @property
    def name(self) -> str:
        return self.writer.slot.name

    @property
    def is_behind(self) -> bool:
        """Whether there is something to write, even if nothing new has happened."""
        return bool(self._entries) or not (self.saved and self._begun)

    def note_world(self, world: AnyWorld, state: Any) -> None:
        """Records a change of world, if there has been one."""
        ref, delta = world_ref(world), world.rules.delta(state)
        if ref != self.header.world or delta != self._encoder.delta:
            self._entries.append(self._encoder.world_change(ref, delta))
            self.header = self.header.model_copy(update={"world": ref})

    def note_story(self, passages: Sequence[Passage]) -> None:
        """Begins a new journal with what was told before it, so that a transcript is whole."""
        if passages:
            self._entries.append(Narration(kind="narration", text=told(passages)))

    def story(self) -> list[Passage]:
        """Everything that was typed and told, for every seat."""
        writer = self.writer
        written = read_journal(writer.slot.journal).entry.values() if writer.reach else ()
        return passages_of([*written, *writer.unwritten])

    def write(self, happened: Iterable[LogEntry], position: Position) -> list[str]:
        """Makes the entries durable. Returns what must be told about saving."""
        if self._writing:  # A signal cut the last write short, so what is owed is no longer known.
            return []
        self._writing = True
        entries, self._entries = self._entries, []
        entries += [self._encoder.encode(position.world, entry) for entry in happened]
        said = [self._recovered, *self._written(entries, self.snapshot(position))]
        self._recovered, self._writing, self._begun = "", False, True
        text = " ".join(filter(None, said))
        return [text] if text else []

    def snapshot(self, position: Position) -> Save:
        view, clock = position.view, time.monotonic()
        self.seconds += min(clock - self._clock, _LONGEST_PAUSE)
        self._clock = clock
        return Save(
            **self.header.shared(),
            played=now(),
            seconds=min(int(self.seconds), LARGEST_COUNT),
            turn=min(view.turn, LARGEST_COUNT),
            ending=view.ending.id if view.ending else None,
            won=position.won,
            hash=state_hash(self._encoder.delta),
            last=position.last_action,
            log=told(position.log),
            state=self._encoder.delta,
        )

    def _written(self, entries: list[Entry], save: Save) -> list[str]:
        was_saved = self.saved
        try:
            said = self.writer.write(entries, save)
        except (OSError, InUseError) as error:
            self.saved = False
            cause = getattr(error, "strerror", None) or str(error).rstrip(".")
            told_once = (
                f"The game is not being saved in {self.writer.slot.save.parent}: {cause}."
                " You can play on, and saving will catch up when it can."
            )
            return [told_once] if was_saved else []
        self.saved = True
        return said if was_saved else ["Saving works again, and has caught up.", *said]
