"""Runs a journal's actions, or its lines, through the rules again and compares the results."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bunker_tui.client.dialogue import Dialogue, line_entry
from bunker_tui.engine.delta import Delta, applied
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.limits import JOURNAL_BYTES
from bunker_tui.match.encoder import JournalEncoder, world_ref
from bunker_tui.match.loader import game_from
from bunker_tui.match.match import Game
from bunker_tui.parser.reading import Reader
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.storage.history import state_after
from bunker_tui.storage.journal import parse_journal, write_journal
from bunker_tui.storage.records import (
    Entry,
    JournalStart,
    Line,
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
        self.game = game_from(header, self._recorded_start, path, world)
        self.game.earlier = self._before_the_start()
        self._start: Delta = self.game.world.rules.delta(self.game.state)
        self._scribe = JournalEncoder(self._start)
        self._dialogues: dict[str, Dialogue | None] = {}
        self._dialogue: Dialogue | None = None

    @property
    def world_differs(self) -> bool:
        now = self.game.world.identity.fingerprint
        return any(world.fingerprint != now for world in self._worlds)

    def final_game(self) -> Game:
        """The game as it was left, by the recorded changes alone, as far as they follow."""
        delta = self._recorded_start
        with suppress(ValueError):
            for entry in self._entries:
                delta = applied(delta, (it.change() for it in getattr(entry, "changes", ())))
        header = self.journal.model_copy(update={"world": world_ref(self.game.world)})
        return game_from(header, delta, self.path)

    def shows(self, passage: Passage) -> bool:
        return passage.seen_by(self.game.seat)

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
                return Difference(self.game.view.turn + not_made, recorded, replayed)
        return None

    def update(self) -> None:
        """Records the game again as it now goes."""
        entries = [entry for _, replayed in self.exchanges() for entry in replayed]
        world = world_ref(self.game.world)
        if not self._moved:  # As it was written, which may be relative to the journal.
            world = world.model_copy(update={"folder": self._worlds[-1].folder})
        start = JournalStart(**self.journal.shared(world), start=self._start)
        if self._skipped:
            *earlier, _ = self._skipped
            start = JournalStart(**self.journal.shared(), start=self.journal.start)
            scribe = JournalEncoder(state_after(start.start, earlier, self.path))
            entries = [*earlier, scribe.world_change(world, self._start), *entries]
        write_journal(self.path, start, entries)

    def exchanges(self) -> Iterator[tuple[list[Entry], list[Entry]]]:
        """Each piece of the journal, and the same piece as it goes now."""
        for recorded in self._pieces():
            line = recorded[0]
            if isinstance(line, Line) and self._reparse and (dialogue := self._dialogue_for(line)):
                replayed = self._typed(line, dialogue)
            else:
                self._dialogue = None if isinstance(line, Line) else self._dialogue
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
            of_line = isinstance(entry, Turn | Undo) and entry.by == "line"
            in_line = self._reparse and pieces and isinstance(pieces[-1][0], Line)
            ends_line = isinstance(entry, Narration) and in_line and not _told(pieces[-1])
            if in_line and (of_line or ends_line):
                pieces[-1].append(entry)
            else:
                pieces.append([entry])
        return pieces

    def _made(self, entry: Entry) -> list[Entry]:
        game = self.game
        if isinstance(entry, Turn):
            game.seat = entry.action.seat if entry.action.seat in game.held else game.seat
            move = game.attempt(entry.action, gloss=_gloss(entry))
            game.make(move, entry.by)
            if entry.by == "direct" and self._reparse:
                self._dialogue = self._dialogue_by(Reader.WORDS)
                assert self._dialogue is not None
                self._dialogue.after(move)
        elif isinstance(entry, Undo):
            try:
                game.undo(entry.by)
            except BunkerError:
                return []
        elif isinstance(entry, Narration) and entry.retells:
            return []  # A model's words for a turn that has just been told again, as authored.
        else:
            return [] if isinstance(entry, WorldChange) else [entry]
        return self._scribe.entries(game.world, game.take_steps())

    def _typed(self, line: Line, dialogue: Dialogue) -> list[Entry]:
        self.game.seat = line.seat
        self.tally.lines += 1
        plan = dialogue.plan(line.typed)
        dialogue.carry_out(plan)
        self._dialogue = dialogue
        steps = self._scribe.entries(self.game.world, self.game.take_steps())
        return [line_entry(plan, line.seat), *steps]

    def _dialogue_for(self, line: Line) -> Dialogue | None:
        """None for a line that can't be read again as it first was."""
        before = self._dialogue
        lost = line.by == Reader.MODEL or (line.follows and before is None)
        dialogue = None if lost else self._dialogue_by(line.speech or line.by)
        if dialogue is None:
            self.tally.skipped.append(line.typed)
        elif before and line.follows:
            dialogue.question, dialogue.previous = before.question, before.previous
        else:
            dialogue.forget()
        return dialogue

    def _dialogue_by(self, reader: str) -> Dialogue | None:
        reader = Reader.MEANING if reader == Reader.MEANING else Reader.WORDS
        if reader not in self._dialogues:
            speech = Speech(self.game.world.vocabulary.intents)
            ready = reader == Reader.WORDS or speech.use_sentence_model()
            self._dialogues[reader] = Dialogue(self.game, speech) if ready else None
        return self._dialogues[reader]


def _moves(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry, Line | Turn | Undo)]


def _has_turn(entries: list[Entry]) -> bool:
    return any(isinstance(entry, Turn) for entry in entries)


def _told(entries: list[Entry]) -> bool:
    """Whether a line's piece already has the question or message that ends it."""
    line, *rest = entries
    assert isinstance(line, Line)
    return any(isinstance(e, Narration) for e in rest) or bool(rest and not line.ask)


def _essence(entry: Entry) -> object:
    """What must not change. Wording may."""
    if isinstance(entry, Line):
        return entry.ask, entry.options
    if isinstance(entry, Turn):
        return entry.action, entry.ok, entry.hash
    return entry.hash if isinstance(entry, Undo) else None


def _gloss(turn: Turn) -> str:
    return turn.text[0].text if turn.text and turn.text[0].style == "reading" else ""
