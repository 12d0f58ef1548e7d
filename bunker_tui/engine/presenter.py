"""How a game looks and reads. It sees only views, so it can't give a secret away."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Hint
from bunker_tui.engine.outcome import Event
from bunker_tui.engine.panels import Choice, Panel
from bunker_tui.engine.rules import V
from bunker_tui.engine.vocabulary import Noun, Scope, Statement


class Briefing(NamedTuple):
    """All that a model is told of a game, as narrator or as player."""

    facts: tuple[str, ...]
    """What the seat knows. Bounded in length."""
    voices: Mapping[str, str]
    """For each speaker whom a model may voice, by name: who they are and how they talk."""
    prompts: Mapping[str, str]
    """For a speaker with a prompt of their own in this phase, its name in `prompts/`."""


class Knowledge(NamedTuple):
    """What a character knows and may say now, for a model that speaks for it."""

    facts: tuple[str, ...] = ()
    answers: Mapping[str, str] = {}
    """Its authored replies, by id."""
    steps: frozenset[str] = frozenset()
    """The intents that are steps of an argument, and that the player has yet to take."""
    awaits_reply: bool = False
    """It has put a question to the player."""


class Presenter(ABC, Generic[V]):
    hears_one_line = False
    """Whether only the first of several lines sent together is read."""

    @abstractmethod
    def panels(self, view: V) -> Sequence[Panel]:
        """The main pane, then those that share the second as tabs. The same ones all game."""

    @abstractmethod
    def scope(self, view: V) -> Scope: ...

    @abstractmethod
    def label(self, view: V, action: Action) -> str:
        """An action in a few words, for menus and readings. It copes with illegal ones."""

    @abstractmethod
    def help(self, view: V) -> Sequence[Panel]:
        """How to play this game. The engine adds the commands that every game has."""

    @abstractmethod
    def invitation(self, view: V) -> str:
        """A short line for the empty input."""

    @abstractmethod
    def briefing(self, view: V) -> Briefing: ...

    def knowledge(self, view: V, speaker: str) -> Knowledge:
        """Of one of the briefing's voices."""
        return Knowledge()

    def topics(self, view: V) -> Sequence[str]:
        """What is worth talking about now."""
        return ()

    def unmet(self, view: V) -> Sequence[str]:
        """The names of what the seat has not come across. Never sent: a model's text is checked."""
        return ()

    def unrevealed(self, view: V) -> Sequence[str]:
        """Phrases that would give away what is still to be found out. Never sent either."""
        return ()

    def name(self, view: V) -> str:
        """What to call the view's seat when the keyboard is passed to it."""
        return view.seat

    def needs_reading(self, action: Action, told: str) -> bool:
        """Whether a player who is told this needs to be shown how their line was read."""
        return True

    # For games played by commands.

    def in_passing(self, events: Sequence[Event], room: str) -> Sequence[Event]:
        """The events of a walk into a room, as told to someone who is only passing through."""
        return events

    def remembered(self, view: V) -> Sequence[Noun]:
        """Rooms known by name, and things seen elsewhere."""
        return ()

    def route(self, view: V, room: str) -> Sequence[str]:
        """The rooms to pass through, by the shortest known way. Empty if there is none."""
        return ()

    # For games played by menu, whose vocabulary has no verbs.

    def menu(self, view: V) -> Sequence[Choice]:
        """The seat's moves now. Typing an entry's number, or an action's label, picks it."""
        return ()

    def hint(self, view: V) -> Hint | None:
        """For a seat that is waited on, in a game with no guide."""
        return None

    def untimely(self, view: V, intent: str) -> str:
        """Why a line of this intent fits no move now, where the game can say."""
        return ""

    def actions_for(self, view: V, statement: Statement) -> Sequence[Action]:
        """The actions that a statement may mean. With several, the player is asked.

        An illegal action is welcome, since the rules refuse it with its reason.
        """
        return ()

    def likeliest(self, view: V, actions: Sequence[Action]) -> Sequence[Action]:
        """Those worth offering, when a name in a statement fits several nouns."""
        return actions
