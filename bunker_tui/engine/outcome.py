"""An outcome: what came of an action, as events for the narrator to word."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from bunker_tui.engine.action import Action

WATCHER = "none"
"""The seat of someone who holds none, and may see everything."""


class Style(StrEnum):
    """What a passage of the log is. Saves store these names."""

    STORY = "story"
    SPEECH = "speech"
    HEADING = "heading"
    NOTE = "note"
    """A change, or a thing learned, stated by the game itself."""
    SURVEY = "survey"
    """What the panes show anyway, so only a front end without panes prints it."""
    REFUSAL = "refusal"
    THOUGHT = "thought"
    QUESTION = "question"
    TYPED = "typed"
    READING = "reading"
    """How a free line was understood."""
    NOTICE = "notice"
    """The program speaking, out of character."""


class Event(NamedTuple):
    kind: str
    """What happened, in the past tense: `moved`, `flag_set`."""
    lines: Sequence[str]
    """The world's wordings for it, with `{name}` for each fact. Empty for a silent event.

    Each line of a wording is a paragraph. One that starts with a name from the world's cast
    and a colon is spoken by that character."""
    take: int = 0
    """Which wording. Past the last they go round again, leaving out the first."""
    facts: Mapping[str, str] = MappingProxyType({})
    style: Style = Style.STORY
    speaker: str = ""
    audience: tuple[str, ...] | None = None
    """The seats that see it, WATCHER among them if a watcher should. None is everyone."""


class Question(NamedTuple):
    """A yes-or-no question that an event has just put. It lapses when anything else is typed."""

    yes: Action
    no: Action | None = None


class Outcome(NamedTuple):
    events: Sequence[Event] = ()
    refusal: str | None = None
    """The reason's name. A refused action changes nothing but the turn count."""
    destination: str | None = None
    question: Question | None = None
    confirm: str = ""
    """What to ask first if this action was read from typed text, since it can't be a guess."""
    brief: str = ""
    """What a narrating model should get across, beyond the authored text."""
    rule: str = ""
    """The rule that decided it, for authors."""
    decided: bool = False
    """A rule chose the reply, so a narrating model must keep its meaning."""

    ends_line: bool = False
    """Whatever else was typed on the same line has to wait for the player to see this."""

    @property
    def ok(self) -> bool:
        return self.refusal is None
