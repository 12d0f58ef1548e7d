"""A match: one game's state, its bots and its journal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.last_view import LastView
from bunker_tui.engine.offer import Offer
from bunker_tui.engine.outcome import WATCHER, Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.match.again import repeatable
from bunker_tui.match.log import Log, LogEntry, Transition
from bunker_tui.match.memory import remember
from bunker_tui.match.model_seats import ModelSeats
from bunker_tui.match.recording import Position, Recording
from bunker_tui.narrator.authored import narrate
from bunker_tui.storage.records import ActionSource

BY_A_PERSON: tuple[ActionSource, ...] = ("line", "direct")


class Match:
    """What is played waits as pending until `commit`, which saves it before any seat can see it."""

    def __init__(self, world: AnyWorld, setup: Setup, held: Sequence[str], state: Any) -> None:
        self.world = world
        self.setup = setup
        self.state = state
        self.held = tuple(held)
        """The seats of people and programs. Bots have the others."""
        self.absent: set[str] = set()
        """Held seats that a bot plays for the time being."""
        self.model_seats = ModelSeats(setup.options)
        self.log = Log()
        self.recording: Recording | None = None
        self.resumed = False
        self.last_actions: dict[str, Action] = {}
        """What `again` repeats for each seat, the latest last."""
        self.earlier: Iterator[Delta] = iter(())
        """The states from before this game was resumed, newest first, read as undo needs them."""
        self.memory: Path | None = None
        """The bots' memory file, which the game is added to when it ends."""
        self.learned = False
        self.notices: list[str] = []
        """For whoever runs the match, not for its seats: they may name files."""
        self._undo: list[Any] = []
        self._pending: list[LogEntry] = []
        self._views: dict[str, LastView[Any, View]] = {}

    @property
    def seats(self) -> tuple[str, ...]:
        return self.world.rules.seats(self.setup.options)

    @property
    def over(self) -> bool:
        return not self.world.rules.waiting(self.state)

    @property
    def saved(self) -> bool:
        """Whether all that has been shown is on disk."""
        return self.recording is not None and self.recording.saved

    @property
    def latest_seat(self) -> str:
        """The held seat that acted last, or else the first, or WATCHER if none is held."""
        acted = (seat for seat in reversed(self.last_actions) if seat in self.held)
        return next(chain(acted, self.held), WATCHER)

    def view(self, seat: str, state: Any = None) -> View:
        """What a seat knows now, or in another state."""
        if seat not in self._views:
            self._views[seat] = LastView(self.world.rules.view)
        return self._views[seat].of(self.state if state is None else state, seat)

    def attempt(self, action: Action, state: Any = None) -> Transition:
        """What an action would do now, or in another state."""
        before = self.state if state is None else state
        return Transition(before, action, *self.world.rules.execute(before, action))

    def play(
        self, transition: Transition, by: ActionSource, prefix: Iterable[Passage] = ()
    ) -> None:
        action, way = transition.action, None
        passages = [*prefix, *narrate(transition.outcome.events, self.world.vocabulary.cast)]
        if self.world.can_undo:
            self._undo.append(self.state)
        if by in BY_A_PERSON:
            again = repeatable(self.world, self.view(action.seat), action)
            way = None if again is action else again.target
            self.last_actions.pop(action.seat, None)
            self.last_actions[action.seat] = again
        self.state = transition.state
        self.add(LogEntry("turn", passages, self.state, by, transition, way))

    def undo(self, seat: str, by: ActionSource) -> None:
        if not self.world.can_undo:
            raise BunkerError("A game with other players has no undo.")
        if self._undo:
            self.state = self._undo.pop()
        elif (older := next(self.earlier, None)) is None:
            raise BunkerError("There is nothing to undo.")
        else:
            try:
                self.state = self.world.rules.restore(older, self.setup)
            except BunkerError:
                self.earlier = chain([older], self.earlier)
                raise
        view = self.view(seat)
        told = f"Undone. You are back at turn {view.turn}, in {view.title}."
        self.add(LogEntry("undo", [Passage(Style.NOTE, told)], self.state, by))

    def add(self, entry: LogEntry) -> None:
        self._pending.append(entry)

    def advance(self, before_waiting: Callable[[], None] = lambda: None) -> None:
        """Lets the bots answer, and commits. It also commits before a model is waited for."""
        while (seat := self.bot_to_move()) and not self.model_seats.is_stopped(seat):
            if self.model_seats.is_asked(seat):
                self.commit()
                before_waiting()
            self.move_bot(seat)
        self.commit()

    def bot_to_move(self) -> str | None:
        waiting = self.world.rules.waiting(self.state) if self.world.has_bots else ()
        return next((it for it in waiting if it not in self.held or it in self.absent), None)

    def move_bot(self, seat: str) -> None:
        """The seat's model moves, if it has one that gives a legal move, and otherwise the bot."""
        action = self.model_seats.choose(self.view(seat))
        if action and (tried := self.attempt(replace(action, seat=seat))).outcome.ok:
            self.play(tried, "model")
            return
        tried = self.attempt(self.bot_action(seat))
        if not tried.outcome.ok:  # Asking again would get the same answer for ever.
            raise BunkerError(f"The bot in seat {seat} made an illegal move: {tried.action.verb}.")
        self.play(tried, "fallback" if seat in self.model_seats.seats else "bot")

    def bot_action(self, seat: str) -> Action:
        assert self.world.bot is not None
        return replace(self.world.bot(self.view(seat), self.setup.seed), seat=seat)

    def commit(self) -> None:
        entries = self.take_pending()
        for entry in entries:
            if entry.kind not in ("line", "retelling"):
                self.log.add(entry)
        if self.recording and (entries or self.recording.is_behind):
            self.notices += self.recording.write(entries, self.position())
        if self.memory and self.over and not self.learned:
            self.learned = True
            self.notices += remember(self.world, self.memory, self.state, self.setup)

    def take_pending(self) -> list[LogEntry]:
        entries, self._pending = self._pending, []
        return entries

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    def won(self) -> bool | None:
        """Whether any held seat has won. None before an ending, or if none is held."""
        if not (self.held and self.view(self.latest_seat).ending):
            return None
        return any(ending.wins for seat in self.held if (ending := self.view(seat).ending))

    def offers(self) -> list[Offer]:
        """The world's offers, other than the one being played."""
        options, checked = self.setup.options, self.world.rules.options
        return [
            offer
            for offer in self.world.offers
            if checked({offer.option: offer.value})[offer.option]
            != options.get(offer.option, checked({})[offer.option])
        ]

    def position(self) -> Position:
        seat, log = self.latest_seat, self.log.recent(self.held or [WATCHER])
        return Position(self.world, self.view(seat), self.won(), self.last_actions.get(seat), log)

    def recall_story(self) -> None:
        """Fills the log from the journal, for seats that have missed more than a save keeps."""
        if self.recording and self.recording.writer.reach:
            self.log = Log()
            self.log.add(LogEntry("narration", self.recording.story()))

    def change_world(self, world: AnyWorld) -> None:
        """Goes on in an edited world. Raises MisfitError, and changes nothing, if it can't."""
        delta = self.world.rules.delta
        state = world.rules.restore(delta(self.state), self.setup)
        self.earlier, self._undo = chain([*map(delta, reversed(self._undo))], self.earlier), []
        self.world, self.state, self._views = world, state, {}
        if self.recording:
            self.recording.note_world(world, state)

    def would_lose_turns(self) -> bool:
        """Whether turns are neither saved nor bookmarked, even after one more try."""
        if self.recording is None or self.saved:
            return False
        self.commit()
        begun = self.view(self.latest_seat).turn > 0
        return begun and not self.saved and self.recording.bookmarked is not self.state

    def close(self) -> None:
        """Tries once more to save, if saving has failed, and lets go of the files."""
        if self.recording:
            if not self.recording.saved:
                self.commit()
            self.recording.writer.close()
