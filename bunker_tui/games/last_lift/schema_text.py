"""The tables of a Last Lift world that hold only text."""

from typing import Annotated, Literal

from pydantic import Field

from bunker_tui.engine.vocabulary import Cost, Stance
from bunker_tui.files.schema import Strict
from bunker_tui.games.last_lift.terms import LiftVerb, Topic

Lines = Annotated[tuple[str, ...], Field(min_length=1)]


class Thoughts(Strict):
    """The sentences of a resident's briefing."""

    resources: Lines
    lacking: Lines
    ready: Lines
    failure: Lines
    no_failure: Lines
    relations: Lines
    mutual: Lines
    stress: Lines
    conflict: Lines
    no_conflict: Lines
    threat: Lines
    close_call: Lines
    no_close_call: Lines
    new_tactic: Lines
    plan: Lines
    danger: Lines
    principle: Lines
    dropped: Lines


class Nudges(Strict):
    """The first step of a hint, by what the seat faces."""

    lacking: str
    unchecked: str
    early: str
    ready: str
    dilemma: str
    claim: str
    offer: str
    due: str
    invite: str
    gate: str


class Pending(Strict):
    """Why a line's kind of move has to wait, by what the game is waiting for."""

    move: str
    dilemma: str
    claim: str
    offer: str
    due: str
    invite: str
    gate: str


class Story(Strict):
    """The opening, the help, the endings, and the words for scales."""

    opening: Lines
    seat: str
    watching: str
    seed: str
    lead_in: str = ""
    """A pattern for what may come before any move's command, such as "I'll"."""
    aim: str
    """The last of the opening, so that it is in sight on a small screen."""
    revealed: str
    help: Lines
    watching_help: Lines
    stress: str
    goal: str
    """What a model in a seat is told of the game, and a person who asks."""
    nudges: Nudges
    pending: Pending
    clue_words: Lines
    """What a player may call any clue."""
    haven: str
    haven_voice: str
    regard: Lines
    """Words for trust, from none to complete."""
    repute: Lines
    nerves: Lines
    endings: dict[Literal["escaped", "left", "watched", "time", "stagnation"], str] = Field(
        min_length=5
    )


class IntentText(Strict):
    """One thing that a player may mean, and the ways to say it."""

    label: str
    meaning: str = ""
    verbs: tuple[LiftVerb, ...] = ()
    """The moves that it may mean. The first that fits the moment is taken."""
    favour: Literal["", "air", "backing"] = ""
    """What is dealt in, beside any item that the line names."""
    loan: bool = False
    """The thing that is wanted is also the price."""
    topic: Topic | None = None
    """What it asks about, if it is a question."""
    cost: Cost = Cost.BINDING
    stances: frozenset[Stance] = frozenset({Stance.ASSERTED})
    untimely: str = ""
    """What to say when it is no move of an ordinary round."""
    commands: tuple[str, ...] = ()
    examples: Lines
