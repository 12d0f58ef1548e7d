"""Arguments that are made step by step, and the positions that give way to them."""

from typing import Annotated

from pydantic import Field

from bunker_tui.files.schema import Strict
from bunker_tui.games.adventure.schema.conditions import (
    ALWAYS_FIELD,
    Condition,
    Many,
    Text,
)
from bunker_tui.games.adventure.schema.rules import Trigger

PointSets = tuple[Annotated[Many[str], Field(min_length=1)], ...]


class Point(Strict):
    """One step of reasoning. Its id is an intent, and a flag that is set once it is granted."""

    to: str
    """The character who weighs it."""
    examples: tuple[str, ...] = ()
    """Ways to assert this step alone."""
    also_on: Many[Trigger] = ()
    """Other actions that make it, such as showing a thing, until it is granted or disputed."""
    when: Condition = ALWAYS_FIELD
    """It is weighed while this holds."""
    early: Text = ()
    """Said when `when` does not hold."""
    evidence: Condition | None = None
    """What the player must have found."""
    unproven: Text = ()
    """Said without that evidence."""
    objection: Text = ()
    """Where this text holds it is said, and the point is disputed, until the objection is met."""
    met_by: Many[str] = ()
    """Points of which any one, once granted, meets the objection."""
    contradicts: Many[str] = ()
    """Points that can't be held together with this one."""
    caught: Text = ()
    """Said if one of those stands granted, which is then withdrawn."""
    grant: Text = Field(min_length=1)
    """Said when it is granted, unless that completes an argument."""
    again: Text = ()
    """Said when it is made once more."""
    note: str = ""
    """How it is listed among what is granted and disputed."""
    reset: Many[str] = ()
    """Counters put back to their start when it is granted or disputed."""
    trust: dict[str, int] = {}
    """Added to characters' trust when it is granted."""


class Argument(Strict):
    """Its id is an intent, whose examples state it whole, and whose rules say what comes of it."""

    parts: PointSets = Field(min_length=1)
    """Sets of points. It has been made once all of any one set are granted."""
    when: Condition = ALWAYS_FIELD
    """The parts add up while this holds."""


class Position(Strict):
    """A claim that a character defends. Its id is a flag that is set once it is given up."""

    claim: str
    """How it is listed among what is granted and disputed."""
    when: Condition = ALWAYS_FIELD
    """It is held while this holds."""
    falls_to: PointSets = ()
    """Sets of points. It is given up once all of any one set are granted."""
    falls_when: Condition | None = None
    """It is also given up once this holds, counting whatever an argument has just changed."""
    yields: Text = Field(min_length=1)
    """Said when it is given up."""
    set: Many[str] = ()
    """Further flags to set then."""
    move: dict[str, str] = {}
    """Things or characters to move then, as a rule does."""
