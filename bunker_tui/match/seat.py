"""A seat's access to a match: all that a client, a guest or an agent is given."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Advice, CanType
from bunker_tui.engine.hashing import state_hash, view_hash
from bunker_tui.engine.outcome import WATCHER, Outcome, Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.match.log import LogEntry, Transition
from bunker_tui.match.match import BY_A_PERSON, Match
from bunker_tui.narrator.authored import narrate
from bunker_tui.storage.records import ActionSource, LineEntry


class ActionResult(NamedTuple):
    """One of the seat's own actions. Its outcome has no events, since some are for other seats."""

    action: Action
    outcome: Outcome


class News(NamedTuple):
    """An entry of the log, as one seat sees it."""

    number: int
    passages: list[Passage]
    own: ActionResult | None
    """The seat's own action, if the entry tells of one."""


class Seat:
    """It acts only for its own seat, and returns neither the state nor what only others know."""

    def __init__(self, match: Match, name: str) -> None:
        self.name = name
        self._match = match
        self._previewed: list[Transition] = []

    @property
    def world(self) -> AnyWorld:
        return self._match.world

    @property
    def view(self) -> View:
        return self._match.view(self.name)

    @property
    def is_watching(self) -> bool:
        return self.name == WATCHER

    @property
    def hash(self) -> str:
        """The state's, unless that would tell the seat something that it does not know."""
        if self.world.has_secrets and not self.view.over:
            return view_hash(self.view)
        return state_hash(self.world.rules.delta(self._match.state))

    @property
    def last_action(self) -> Action | None:
        return self._match.last_actions.get(self.name)

    def legal(self) -> list[Action]:
        """The actions that the rules would accept now."""
        view = self.view
        actions = self.world.rules.legal(view) if self.name in view.waiting else ()
        if self.world.has_secrets:  # Trying them could tell more than the view does.
            return list(actions)
        return [action for action in actions if self.preview([action]).outcome.ok]

    def preview(self, actions: Sequence[Action]) -> ActionResult:
        """What the last of these actions would do, after the others. Nothing changes."""
        return _result(self._transition(actions))

    def view_after(self, actions: Sequence[Action]) -> View:
        """In a game with secrets, show nothing of this unless the actions are then played."""
        return self._match.view(self.name, self._transition(actions).state if actions else None)

    def play(
        self, action: Action, by: ActionSource = "direct", gloss: str = "", passing: bool = False
    ) -> ActionResult:
        """Takes a turn. Follow it with `Match.advance`.

        `gloss` is how a line was read. With `passing`, the action is a step of a longer walk.
        """
        transition, presenter = self._transition([action]), self.world.presenter
        del self._previewed[0]
        outcome, reading = transition.outcome, []
        if passing and outcome.destination:
            events = presenter.in_passing(outcome.events, outcome.destination)
            transition = transition._replace(outcome=outcome._replace(events=events))
        elif gloss:
            told = " ".join(it.text for it in narrate(outcome.events, self.world.vocabulary.cast))
            if presenter.needs_reading(action, told):
                reading.append(self._private(Style.READING, gloss))
        self._match.play(transition, by, reading)
        return _result(transition)

    def undo(self, by: ActionSource) -> None:
        self._match.undo(self.name, by)

    def advice(self, can_type: CanType) -> Advice | None:
        """The solver's next step, in a world that has one."""
        return self.world.guide.advise(self._match.state, can_type) if self.world.guide else None

    def tell(self, style: Style, text: str) -> None:
        """Adds to this seat's story without taking a turn."""
        self._match.add(LogEntry("narration", [self._private(style, text)]))

    def echo(self, line: str) -> None:
        """Puts a typed line in the log at once. The journal gets it from `record_line`."""
        self._match.log.add(LogEntry("line", [self._private(Style.TYPED, line)]))

    def record_line(self, line: LineEntry) -> None:
        self._match.add(LogEntry("line", [], line=line))

    @property
    def has_unseen(self) -> bool:
        entries = self._match.log.peek(self.name)
        return any(it.seen_by(self.name) for entry in entries for it in entry.passages)

    def unseen(self) -> list[News]:
        """What has been committed since this was last called."""
        return [
            News(number, [it for it in entry.passages if it.seen_by(self.name)], self._own(entry))
            for number, entry in self._match.log.unseen(self.name)
        ]

    def rewind(self) -> None:
        self._match.log.rewind(self.name)

    def view_at(self, news: News) -> View:
        return self._match.view(self.name, self._match.log.entry(news.number).state)

    def retell(self, news: News, passages: list[Passage]) -> None:
        """Replaces this seat's text for a turn, in the log and in the journal."""
        entry = self._match.log.entry(news.number)
        entry.passages = [*passages, *(it for it in entry.passages if not it.seen_by(self.name))]
        self._match.add(LogEntry("retelling", entry.passages, entry.state))

    def opening(self) -> list[Passage]:
        rules = self.world.rules
        told = narrate(rules.opening(rules.start(self._match.setup)), self.world.vocabulary.cast)
        return [passage for passage in told if passage.seen_by(self.name)]

    def _transition(self, actions: Sequence[Action]) -> Transition:
        """Each step is kept, since a line is previewed command by command and then played."""
        state, kept = self._match.state, self._previewed
        for index, given in enumerate(actions):
            action = given if given.seat == self.name else replace(given, seat=self.name)
            known = kept[index] if index < len(kept) else None
            same = known and known.action == action and known.action.words == action.words
            if not (known and same and known.before is state):
                kept[index:] = [self._match.attempt(action, state)]
            state = kept[index].state
        return kept[len(actions) - 1]

    def _own(self, entry: LogEntry) -> ActionResult | None:
        made = entry.transition
        is_own = made and made.action.seat == self.name and entry.by in BY_A_PERSON
        return _result(made) if made and is_own else None

    def _private(self, style: Style, text: str) -> Passage:
        return Passage(style, text, audience=(self.name,) if self.world.has_secrets else None)


def _result(transition: Transition) -> ActionResult:
    return ActionResult(transition.action, Outcome((), *transition.outcome[1:]))
