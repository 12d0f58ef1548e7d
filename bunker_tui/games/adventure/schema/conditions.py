"""Conditions, and the texts that they choose between."""

from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from bunker_tui.files.schema import Strict

T = TypeVar("T")


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def as_variants(value: Any) -> Any:
    items = as_list(value)
    if items and all(isinstance(item, str) for item in items):
        return [{"text": items}]
    return [{"text": item} if isinstance(item, str) else item for item in items]


def as_range(value: Any) -> Any:
    return {"min": value} if isinstance(value, int) else value


def as_condition(value: Any) -> Any:
    return ({} if value else None) if isinstance(value, bool) else value


Many = Annotated[tuple[T, ...], BeforeValidator(as_list)]
"""A list, or one value standing for a list of one."""


class Range(Strict):
    """Both ends count. A bare number is a minimum."""

    min: int | None = None
    """The least that it may be."""
    max: int | None = None
    """The most that it may be."""


class Condition(Strict):
    """Holds when every key in it holds, so an empty one always does."""

    flags: Many[str] = ()
    """All of these are set."""
    not_flags: Many[str] = ()
    """None of these is set."""
    phase: Many[str] = ()
    """The phase is one of these."""
    room: Many[str] = ()
    """The player is in one of these."""
    visited: Many[str] = ()
    """The player has been in all of these."""
    carrying: Many[str] = ()
    """The player has all of these: held, worn, or in something held."""
    here: Many[str] = ()
    """All of these things and characters are in the player's room, or carried."""
    at: dict[str, Many[str]] = {}
    """Each thing or character is directly in one of its places, `worn` and `nowhere` included."""
    state: dict[str, Many[str]] = {}
    """Each thing or room is in one of its states."""
    unlocked: Many[str] = ()
    """All of these exits, written `room.direction`, have been unlocked."""
    counter: dict[str, Annotated[Range, BeforeValidator(as_range)]] = {}
    """Each counter is in its range."""
    trust: dict[str, Annotated[Range, BeforeValidator(as_range)]] = {}
    """Each character's trust is in its range."""
    score: Annotated[Range, BeforeValidator(as_range)] | None = None
    """The score is in this range."""
    dark: bool | None = None
    """The player is in the dark, or can see."""
    aboard: Many[str] = ()
    """The player is in or on one of these things, or `nothing`."""
    told: Many[str] = ()
    """All of these answers have been given. For wording only, so not in a rule."""
    not_told: Many[str] = ()
    """None of these answers has been given. For wording only."""
    any: tuple["Condition", ...] = ()
    """At least one of these holds."""
    not_: "Condition | None" = Field(default=None, alias="not")
    """This does not hold."""


ALWAYS = Condition.model_construct()
# A factory, since pydantic would copy a plain default for every table that leaves it out.
ALWAYS_FIELD: Any = Field(default_factory=lambda: ALWAYS)


Switch = Annotated[Condition | None, BeforeValidator(as_condition)]
"""`true`, `false`, or a condition."""


class Variant(Strict):
    when: Condition = ALWAYS_FIELD
    """The text is used while this holds."""
    text: Annotated[Many[str], Field(min_length=1)]
    """Used in order, and then round again without the first."""


Text = Annotated[tuple[Variant, ...], BeforeValidator(as_variants)]
"""A string, a list of strings, or a list of `{when, text}` of which the first that holds is used.

Each line is a paragraph, and one that starts with a character's name and a colon is spoken.
"""
