"""Runs a journal's actions, or its lines, through the rules again and compares the results."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bunker_tui.client.dialogue import Dialogue
from bunker_tui.engine.delta import Delta, applied
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.view import View
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.limits import JOURNAL_BYTES
from bunker_tui.language.reading import Reader
from bunker_tui.language.speech import Speech
from bunker_tui.match.encoder import JournalEncoder, world_ref
from bunker_tui.match.match import Match
from bunker_tui.match.restoring import match_from
from bunker_tui.match.seat import Seat
from bunker_tui.storage.history import state_after
from bunker_tui.storage.journal import parse_journal, write_journal
from bunker_tui.storage.records import (
    Entry,
    JournalStart,
    LineEntry,
    Narration,
    Turn,
    Undo,
    WorldChange,
    contents,
)


@dataclass(frozen=True)
class Difference:
    turn: int
    recorded: list[Entry]
    replayed: list[Entry]


@dataclass
class Tally:
    turns: int = 0
    lines: int = 0
    skipped: list[str] = field(default_factory=list)
    """Lines whose reader is not at hand."""


class Replay:
    def __init__(self, path: Path, reparse: bool = False, world: str | None = None) -> None:
        self.path = path
        self.journal, self.torn = parse_journal(contents(path, JOURNAL_BYTES), path)
        self.tally = Tally()
        self._reparse = reparse
        self._moved = world is not None
        journal, entries = self.journal, list(self.journal.entry.values())
        changes = {n: e for n, e in journal.entry.items() if isinstance(e, WorldChange)}
        self.starts_after = max((n for n, change in changes.items() if change.changes), default=0)
        """Actions from before a world's renames name things that are gone, so they are not run."""
        self._skipped, self._entries = entries[: self.starts_after], entries[self.starts_after :]
        worlds = {0: journal.world} | {n: change.world for n, change in changes.items()}
        self._worlds = [it for n, it in worlds.items() if n >= self.starts_after]
        self._recorded_start = state_after(journal.start, self._skipped, path)
        header = journal.model_copy(update={"world": self._worlds[-1]})
        self.match = match_from(header, self._recorded_start, path, world)
        self.seat = self.match.latest_seat
        """The held seat that acted last, whose side of the game is shown."""
        self.match.earlier = self._before_the_start()
        self._start: Delta = self.match.world.rules.delta(self.match.state)
        self._encoder = JournalEncoder(self._start)
        self._speeches: dict[str, Speech | None] = {}
        self._dialogues: dict[str, Dialogue] = {}
        self._skipping: set[str] = set()
        """The seats whose last line was not read again."""

    @property
    def view(self) -> View:
        return self.match.view(self.seat)

    @property
    def world_differs(self) -> bool:
        now = self.match.world.identity.fingerprint
        return any(world.fingerprint != now for world in self._worlds)

    def final_match(self) -> Match:
        """The game as it was left, by the recorded changes alone, as far as they follow."""
        delta = self._recorded_start
        with suppress(ValueError):
            for entry in self._entries:
                delta = applied(delta, (it.change() for it in getattr(entry, "changes", ())))
        header = self.journal.model_copy(update={"world": world_ref(self.match.world)})
        return match_from(header, delta, self.path)

    def shows(self, passage: Passage) -> bool:
        return passage.seen_by(self.seat)

    def first_difference(self) -> Difference | None:
        state = self._recorded_start
        for recorded, replayed in self.exchanges():
            same = list(map(_essence, _moves(recorded))) == list(map(_essence, _moves(replayed)))
            try:
                state = state_after(state, recorded, self.path)
            except FileError:
                same = False  # Its changes are not those that its hash stands for.
            if not same:
                not_made = _has_turn(recorded) and not _has_turn(replayed)
                return Difference(self.view.turn + not_made, recorded, replayed)
        return None

    def update(self) -> None:
        """Records the game again as it now goes."""
        entries = [entry for _, replayed in self.exchanges() for entry in replayed]
        world = world_ref(self.match.world)
        if not self._moved:  # As it was written, which may be relative to the journal.
            world = world.model_copy(update={"folder": self._worlds[-1].folder})
        start = JournalStart(**self.journal.shared(world), start=self._start)
        if self._skipped:
            *earlier, _ = self._skipped
            start = JournalStart(**self.journal.shared(), start=self.journal.start)
            encoder = JournalEncoder(state_after(start.start, earlier, self.path))
            entries = [*earlier, encoder.world_change(world, self._start), *entries]
        write_journal(self.path, start, entries)

    def exchanges(self) -> Iterator[tuple[list[Entry], list[Entry]]]:
        """Each piece of the journal, and the same piece as it goes now."""
        for recorded in self._pieces():
            line = recorded[0]
            if (
                isinstance(line, LineEntry)
                and self._reparse
                and (dialogue := self._dialogue_for(line))
            ):
                replayed = self._typed(line, dialogue)
            else:
                replayed = [again for entry in recorded for again in self._made(entry)]
            self.tally.turns += sum(isinstance(entry, Turn) for entry in recorded)
            yield recorded, replayed

    def _before_the_start(self) -> Iterator[Delta]:
        """Where each undo led that took back a turn which is not run here."""
        state, standing = self._recorded_start, 0
        for entry in self._entries:
            state = state_after(state, [entry], self.path)
            standing += isinstance(entry, Turn) - isinstance(entry, Undo)
            if standing < 0:
                standing = 0
                yield state

    def _pieces(self) -> list[list[Entry]]:
        """When lines are read again, one goes with all that it led to."""
        pieces: list[list[Entry]] = []
        for entry in self._entries:
            if (
                self._reparse
                and pieces
                and isinstance(pieces[-1][0], LineEntry)
                and _of_a_line(entry)
            ):
                pieces[-1].append(entry)
            else:
                pieces.append([entry])
        return pieces

    def _made(self, entry: Entry) -> list[Entry]:
        match = self.match
        if isinstance(entry, Turn) and entry.action.seat in match.held:
            self.seat = entry.action.seat
            passing = not any(piece.style == Style.HEADING for piece in entry.text)
            result = Seat(match, self.seat).play(entry.action, entry.by, _gloss(entry), passing)
            if self.seat in self._dialogues:
                self._dialogues[self.seat].note(result)
        elif isinstance(entry, Turn):
            match.play(match.attempt(entry.action), entry.by)
        elif isinstance(entry, Undo):
            with suppress(BunkerError):
                match.undo(self.seat, entry.by)
        elif isinstance(entry, Narration) and entry.retells:
            return []  # A model's words for a turn that has just been told again, as authored.
        else:
            return [] if isinstance(entry, WorldChange) else [entry]
        return self._encoded()

    def _typed(self, line: LineEntry, dialogue: Dialogue) -> list[Entry]:
        self.seat = line.seat
        self.tally.lines += 1
        dialogue.carry_out(dialogue.plan(line.typed))
        return self._encoded()

    def _encoded(self) -> list[Entry]:
        return [self._encoder.encode(self.match.world, it) for it in self.match.take_pending()]

    def _dialogue_for(self, line: LineEntry) -> Dialogue | None:
        """None for a line that can't be read again as it first was."""
        lost = line.by == Reader.MODEL or (line.follows and line.seat in self._skipping)
        speech = None if lost else self._speech(line.speech or line.by)
        if speech is None:
            self.tally.skipped.append(line.typed)
            self._skipping.add(line.seat)
            return None
        self._skipping.discard(line.seat)
        if line.seat not in self._dialogues:
            self._dialogues[line.seat] = Dialogue(Seat(self.match, line.seat), speech)
        dialogue = self._dialogues[line.seat]
        if dialogue.speech is not speech:
            dialogue.use(speech)
        if line.follows:
            dialogue.declined = None  # A resume, which no journal records, opens it again.
        else:
            dialogue.forget()
        return dialogue

    def _speech(self, reader: str) -> Speech | None:
        reader = Reader.MEANING if reader == Reader.MEANING else Reader.WORDS
        if reader not in self._speeches:
            speech = Speech(self.match.world.vocabulary)
            ready = reader == Reader.WORDS or speech.use_sentence_model()
            self._speeches[reader] = speech if ready else None
        return self._speeches[reader]


def _moves(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry, LineEntry | Turn | Undo)]


def _has_turn(entries: list[Entry]) -> bool:
    return any(isinstance(entry, Turn) for entry in entries)


def _of_a_line(entry: Entry) -> bool:
    """Whether it is what a typed line leads to: an action, a message or a question."""
    if isinstance(entry, Narration):
        styles = [piece.style for piece in entry.text]
        return not entry.retells and styles in ([Style.REFUSAL], [Style.QUESTION])
    return isinstance(entry, Turn | Undo) and entry.by == "line"


def _essence(entry: Entry) -> object:
    """What must not change. Wording may."""
    if isinstance(entry, LineEntry):
        return entry.ask, entry.options
    if isinstance(entry, Turn):
        return entry.action, entry.ok, entry.hash
    return entry.hash if isinstance(entry, Undo) else None


def _gloss(turn: Turn) -> str:
    return turn.text[0].text if turn.text and turn.text[0].style == "reading" else ""
