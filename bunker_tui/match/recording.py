"""Saves a game as it is played, and says so plainly when it can't."""

import time
from collections.abc import Iterable, Sequence

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.match.encoder import JournalEncoder, world_ref
from bunker_tui.match.match import Game, Step
from bunker_tui.storage.records import (
    LARGEST_COUNT,
    Entry,
    Header,
    Line,
    Narration,
    Save,
    now,
    told,
)
from bunker_tui.storage.slot import InUseError
from bunker_tui.storage.writer import Writer

# Longer gaps between turns are someone being away, not playing.
_LONGEST_PAUSE = 300.0


class Recording:
    def __init__(
        self, game: Game, writer: Writer, header: Header, delta: Delta, recovered: str = ""
    ) -> None:
        """`recovered` says how the files were mended, and is told with the first write."""
        self.writer = writer
        self.saved = True
        """Everything shown so far is on disk."""
        self.bookmarked: object = None
        """The state that was last put in a bookmark."""
        self.seconds = float(header.seconds if isinstance(header, Save) else 0)
        self._game = game
        self._header = header
        self._scribe = JournalEncoder(delta)
        self._entries: list[Entry] = []
        self._clock = time.monotonic()
        self._recovered = recovered
        self._writing = False
        self.note_world()

    @property
    def name(self) -> str:
        return self.writer.slot.name

    def note_world(self) -> None:
        """Records a change of world, if there has been one."""
        game = self._game
        world, delta = world_ref(game.world), game.world.rules.delta(game.state)
        if world != self._header.world or delta != self._scribe.delta:
            self._entries.append(self._scribe.world_change(world, delta))
            self._header = self._header.model_copy(update={"world": world})

    def note_retellings(self, steps: Iterable[Step]) -> None:
        """Records these turns' text again, now that a model has reworded it."""
        for step in steps:
            retells, text = state_hash(self._game.world.rules.delta(step.state)), step.passages
            self._entries.append(Narration(kind="narration", retells=retells, text=told(text)))

    def write(
        self, line: Line | None, steps: Iterable[Step], log: Sequence[Passage]
    ) -> list[Passage]:
        """Makes the steps durable. Returns what the player must be told about saving."""
        if self._writing:  # A signal cut the last write short, so what is owed is no longer known.
            return []
        self._writing = True
        entries, self._entries = self._entries, []
        if line is not None:
            entries.append(line)
        entries += self._scribe.entries(self._game.world, steps)
        said = [self._recovered, *self._written(entries, self.snapshot(log))]
        self._recovered, self._writing = "", False
        text = " ".join(filter(None, said))
        return [notice(text)] if text else []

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

    def snapshot(self, log: Sequence[Passage]) -> Save:
        game, clock = self._game, time.monotonic()
        self.seconds += min(clock - self._clock, _LONGEST_PAUSE)
        self._clock = clock
        return Save(
            **self._header.shared(),
            played=now(),
            seconds=min(int(self.seconds), LARGEST_COUNT),
            turn=min(game.view.turn, LARGEST_COUNT),
            ending=game.view.ending.id if game.view.ending else None,
            hash=state_hash(self._scribe.delta),
            last=game.last,
            log=told(log),
            state=self._scribe.delta,
        )
