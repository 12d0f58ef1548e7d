"""A game in progress: the turn loop that every world shares. It does no I/O."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal, NamedTuple

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.delta import Delta
from bunker_tui.engine.hashing import state_hash, view_hash
from bunker_tui.engine.last_view import LastView
from bunker_tui.engine.outcome import WATCHER, Outcome, Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.narrator.authored import narrate
from bunker_tui.storage.records import Mover

BY_A_PERSON: tuple[Mover, ...] = ("line", "direct")


class Move(NamedTuple):
    """An action and what would come of it. Nothing happens until a game makes it."""

    action: Action
    state: Any
    outcome: Outcome
    gloss: str = ""


@dataclass(slots=True)
class Step:
    """Something that happened, waiting to be recorded and then shown."""

    kind: Literal["turn", "undo", "narration"]
    passages: list[Passage]
    state: Any
    by: Mover = "direct"
    move: Move | None = None
    way: str | None = None
    """The direction of a person's walk."""


class Game:
    def __init__(self, world: AnyWorld, setup: Setup, held: Sequence[str], state: Any) -> None:
        self.world = world
        self.setup = setup
        self.held = tuple(held)
        """The seats that people hold."""
        self.state = state
        self.seat = self.held[0] if self.held else WATCHER
        """Whose eyes the keyboard is."""
        self.last: Action | None = None
        self.earlier: Iterator[Delta] = iter(())
        """The states from before this game was resumed, newest first, read as undo needs them."""
        self._undo: list[Any] = []
        self._steps: list[Step] = []
        self._view: LastView[Any, View] = LastView(world.rules.view)

    @property
    def view(self) -> View:
        return self._view.of(self.state, self.seat)

    @property
    def hash(self) -> str:
        """The state's, unless that would tell the seat something that it does not know."""
        if self.world.group and not self.view.over:
            return view_hash(self.view)
        return state_hash(self.world.rules.delta(self.state))

    def legal(self) -> list[Action]:
        actions = self.world.rules.legal(self.view)
        if self.world.group:
            return list(actions)
        return [action for action in actions if self.attempt(action).outcome.ok]

    def attempt(self, action: Action, after: Move | None = None, gloss: str = "") -> Move:
        """What an action would do now, or after a move that has not been made yet."""
        if not action.seat:
            action = replace(action, seat=self.seat)
        state, outcome = self.world.rules.execute(after.state if after else self.state, action)
        return Move(action, state, outcome, gloss)

    def make(self, move: Move, by: Mover) -> None:
        passages = narrate(move.outcome.events, self.world.vocabulary.cast)
        if move.gloss:
            passages.insert(0, self.private(Style.READING, move.gloss))
        if not self.world.group:
            self._undo.append(self.state)
        way = None
        if by in BY_A_PERSON:
            self.last = self.repeatable(move.action, self.view)
            way = None if self.last is move.action else self.last.target
        self.state = move.state
        self._steps.append(Step("turn", passages, move.state, by, move, way))

    def repeatable(self, action: Action, view: View) -> Action:
        """The action as `again` means it: a walk goes on the same way, not to the same room."""
        for direction, room in self.world.presenter.scope(view).exits if action.verb == GO else ():
            if room == action.target:
                return replace(action, target=direction)
        return action

    def undo(self, by: Mover) -> None:
        if self.world.group:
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
        told = f"Undone. You are back at turn {self.view.turn}, in {self.view.title}."
        self._steps.append(Step("undo", [Passage(Style.NOTE, told)], self.state, by))

    def tell(self, passages: Iterable[Passage]) -> None:
        """Adds to the story without taking a turn."""
        self._steps.append(Step("narration", list(passages), self.state))

    def say(self, style: Style, text: str) -> None:
        self.tell([self.private(style, text)])

    def private(self, style: Style, text: str) -> Passage:
        """A passage for the seat at the keyboard alone."""
        return Passage(style, text, audience=(self.seat,) if self.world.group else None)

    def bot_to_move(self) -> str | None:
        if not self.world.group:
            return None
        waiting = self.world.rules.waiting(self.state)
        return next((seat for seat in waiting if seat not in self.held), None)

    def person_to_move(self) -> str:
        """The keyboard stays where it is unless only someone else is waited on."""
        if len(self.held) < 2:
            return self.seat
        waiting = [seat for seat in self.world.rules.waiting(self.state) if seat in self.held]
        return self.seat if self.seat in waiting or not waiting else waiting[0]

    def bot_move(self, seat: str) -> Move:
        assert self.world.bot is not None
        action = self.world.bot(self.world.rules.view(self.state, seat), self.setup.seed)
        move = self.attempt(replace(action, seat=seat))
        if not move.outcome.ok:
            # Asking again would get the same answer for ever.
            raise BunkerError(f"The bot in seat {seat} made an illegal move: {action.verb}.")
        return move

    def change_world(self, world: AnyWorld) -> None:
        """Goes on in an edited world. Raises MisfitError, and changes nothing, if it can't."""
        delta = self.world.rules.delta
        state = world.rules.restore(delta(self.state), self.setup)
        self.earlier, self._undo = chain([*map(delta, reversed(self._undo))], self.earlier), []
        self.world, self.state, self._view = world, state, LastView(world.rules.view)

    def take_steps(self) -> list[Step]:
        """What has happened since this was last called."""
        steps, self._steps = self._steps, []
        return steps
