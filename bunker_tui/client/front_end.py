"""What the screen and plain mode drive, whether the match is here or on a host."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.passage import Passage

if TYPE_CHECKING:
    from bunker_tui.client.display import Display
    from bunker_tui.client.reply import Reply

UNSAVED = "This game's latest turns are not saved. Leave it anyway?"


class FrontEndCapabilities(NamedTuple):
    """How a front end differs from the simplest one."""

    screens: bool = False
    """It has panes and dialogs of its own, and steps a watched game itself."""
    covers: bool = False
    """It hides the screen before the keyboard passes to another person."""
    live: bool = False
    """A person is typing, so no line may wait for the sentence model to load."""


class BaseSession(ABC):
    """One keyboard's game. Make one call at a time, except where a method says otherwise."""

    def __init__(self) -> None:
        self.show: Callable[[Passage], None] = lambda passage: None
        """Gets each passage as soon as it may be shown. The reply has them all too."""
        self.clear: Callable[[], object] = lambda: None
        """Called before the first passage of another game."""
        self.announce: Callable[[str], None] = lambda text: None
        """Gets a notice that answers no call, from another thread."""
        self.on_news: Callable[[], object] = lambda: None
        """Called from another thread when someone elsewhere has given `poll` something to show."""
        self.on_end: Callable[[str], object] = lambda reason: None
        """Called from another thread when a connection has been ended from the other side."""

    @abstractmethod
    def open(self) -> "Reply":
        """The opening, or what was on the screen when the game was left."""

    @abstractmethod
    def type(self, line: str, echo: bool = True) -> "Reply":
        """Without `echo`, a command to the program leaves no line in the log."""

    @abstractmethod
    def act(self, action: Action, echo: bool = False) -> "Reply":
        """A direct action. Raises BunkerError."""

    @abstractmethod
    def poll(self) -> "Reply":
        """Whatever the seat has not been shown yet."""

    @abstractmethod
    def display(self) -> "Display": ...

    @abstractmethod
    def complete(self, text: str) -> list[str]:
        """The ways to finish a half-typed line."""

    @abstractmethod
    def status(self) -> list[str]:
        """A few words for the status line. Safe to call at any time."""

    @abstractmethod
    def close(self) -> None: ...

    def hand_over(self) -> "Reply":
        """Goes on once the person named by `Display.cover` has the keyboard."""
        return self.poll()

    def type_in_public(self, line: str) -> "Reply":
        """A line from the person named by `Display.cover`. The reply has only what is public."""
        return self.type(line)

    def would_lose_turns(self) -> bool:
        """Whether leaving now would lose turns that could not be saved."""
        return False

    def farewell(self) -> str:
        """What to say once the session is closed."""
        return ""

    @property
    def uses_model(self) -> bool:
        """Whether a call may wait for a language model."""
        return False

    def prepare(self) -> None:  # noqa: B027
        """Starts the slow loading that can wait until the first screen has been shown."""

    def skip(self) -> None:  # noqa: B027
        """Ends any wait for a language model. Safe to call at any time."""
