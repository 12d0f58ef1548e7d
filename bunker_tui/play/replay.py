"""Runs a journal's actions, or its lines, through the rules again and compares the results."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError
from bunker_tui.parser.reading import Reader
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.play.dialogue import Dialogue
from bunker_tui.play.entries import Scribe, line_entry, world_ref
from bunker_tui.play.game import Game
from bunker_tui.play.library import game_from
from bunker_tui.storage.history import history_of
from bunker_tui.storage.journal import read_journal, write_journal
from bunker_tui.storage.records import Entry, JournalStart, Line, Narration, Turn, Undo, WorldChange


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
        self.journal = journal = read_journal(path)
        self.tally = Tally()
        self._reparse = reparse
        changes = {n: e for n, e in journal.entry.items() if isinstance(e, WorldChange)}
        self.recorded_in = [journal.world, *(change.world for change in changes.values())][-1]
        self.starts_after = max((n for n, change in changes.items() if change.changes), default=0)
        """Actions from before a world's renames name things that are gone, so they are not run."""
        history = history_of(journal, path, self.starts_after)
        header = journal.model_copy(update={"world": self.recorded_in})
        self.game = game_from(header, history.state, path, world)
        self.game.earlier = lambda: list(history.earlier)
        self._start: Delta = self.game.world.rules.delta(self.game.state)
        self._scribe = Scribe(self._start)
        self._dialogues: dict[str, Dialogue | None] = {}
        self._dialogue: Dialogue | None = None

    def final_game(self) -> Game:
        """The game as it was left, by the recorded changes alone."""
        state = self.game.world.rules.restore(
            history_of(self.journal, self.path).state, self.game.setup
        )
        return Game(self.game.world, self.game.setup, self.game.held, state)

    def shows(self, passage: Passage) -> bool:
        return passage.seen_by(self.game.seat)

    def first_difference(self) -> Difference | None:
        for recorded, replayed in self.exchanges():
            if list(map(_essence, _moves(recorded))) != list(map(_essence, _moves(replayed))):
                return Difference(self.game.view.turn, recorded, replayed)
        return None

    def update(self) -> None:
        """Records the game again as it now goes."""
        entries = [entry for _, replayed in self.exchanges() for entry in replayed]
        header = self.journal.shared(world_ref(self.game.world))
        if self.starts_after:
            earlier = list(self.journal.entry.values())[: self.starts_after]
            start = JournalStart(**self.journal.shared(), start=self.journal.start)
            write_journal(self.path, start, [*earlier, *entries])
        else:
            write_journal(self.path, JournalStart(**header, start=self._start), entries)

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

    def _pieces(self) -> list[list[Entry]]:
        """When lines are read again, one goes with all that it led to."""
        pieces: list[list[Entry]] = []
        for entry in list(self.journal.entry.values())[self.starts_after :]:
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
