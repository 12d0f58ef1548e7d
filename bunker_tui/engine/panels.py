"""Typed panels. A game says what to show, and each front end decides how it looks."""

from typing import NamedTuple

from bunker_tui.engine.action import Action


class Prose(NamedTuple):
    text: str
    is_heading: bool = False
    """It introduces the next block."""


class Art(NamedTuple):
    """Decoration, left out where there is no room and in plain mode."""

    text: str


class Link(NamedTuple):
    text: str
    action: Action


class Links(NamedTuple):
    """A labelled row of direct actions, to click or to reach by keyboard."""

    label: str
    links: tuple[Link, ...]


class Bullets(NamedTuple):
    items: tuple[str, ...]
    empty: str = ""
    """Shown when there are no items."""


class Grid(NamedTuple):
    """A table. With no columns it has no header."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Bar(NamedTuple):
    label: str
    fraction: float
    text: str
    """The value in words or figures, so that the bar never carries it alone."""
    interval: tuple[float, float] | None = None


class Bars(NamedTuple):
    bars: tuple[Bar, ...]


class Place(NamedTuple):
    id: str
    name: str
    label: str
    """A short name that fits on the map."""
    column: int
    row: int
    here: bool
    visited: bool


class Way(NamedTuple):
    start: str
    direction: str
    end: str


class Map(NamedTuple):
    places: tuple[Place, ...]
    ways: tuple[Way, ...]


class Chair(NamedTuple):
    name: str
    note: str
    """A word or two, such as a claim."""
    own: bool = False
    faded: bool = False
    state: str = ""
    """Such as `dead`."""
    mark: str = ""
    """One character that stands for the state in a drawing."""


class Circle(NamedTuple):
    """Seats in order, the last beside the first."""

    chairs: tuple[Chair, ...]


Block = Prose | Art | Links | Bullets | Grid | Bars | Map | Circle


class Panel(NamedTuple):
    title: str
    """Typing it, in lower case after a slash, prints the panel in any front end."""
    blocks: tuple[Block, ...]
    pinned: bool = False
    """It matters now, so a screen keeps it in sight."""


class Choice(NamedTuple):
    """A numbered entry of a menu. With several actions it leads to a second, shorter list."""

    label: str
    actions: tuple[Action, ...]
