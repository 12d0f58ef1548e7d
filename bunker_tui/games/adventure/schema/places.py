"""Rooms, their exits, and things."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from bunker_tui.files.schema import Strict
from bunker_tui.games.adventure.schema.conditions import (
    ALWAYS_FIELD,
    Condition,
    Many,
    Switch,
    Text,
    Variant,
)
from bunker_tui.games.header import Id

MAP_REACH = 1_000


def as_exit(value: Any) -> Any:
    return {"to": value} if isinstance(value, str) else value


class Exit(Strict):
    to: str
    """The room that it leads to."""
    locked: bool = False
    """Until its key or a rule unlocks it, and with it the locked way back."""
    key: str | None = None
    """The thing that unlocks it."""
    door: str | None = None
    """The thing to open, unlock or enter in order to use this exit."""
    visible: Condition = ALWAYS_FIELD
    """The exit is hidden until this holds."""
    when: Condition = ALWAYS_FIELD
    """The exit is seen, but can't be used, until this holds."""
    blocked: Text = ()
    """Said when it is locked, or `when` does not hold."""
    say: Text = ()
    """Said on the way through."""


_Coordinate = Annotated[int, Field(ge=-MAP_REACH, le=MAP_REACH)]


class Room(Strict):
    name: str
    """Its heading."""
    description: Text
    """Told on arrival, and by `look`."""
    details: tuple[Variant, ...] = ()
    """Each one that holds is added to the description."""
    aliases: Many[str] = ()
    """Other names that a player may type."""
    art: Text = ()
    """A small picture for the room pane, shown with its spaces as written."""
    exits: dict[str, Annotated[Exit, BeforeValidator(as_exit)]] = {}
    """By direction. Each goes one way, and a room's id stands for a plain one."""
    states: Many[Id] = ()
    """It starts in the first."""
    dark: Switch = None
    """`true` or a condition. Nothing here can be seen without a light."""
    dark_description: Text = ()
    """Told in place of the description, in the dark."""
    known: bool = False
    """On the map, and known by name, from the start."""
    label: str = ""
    """A short name for the map."""
    map: tuple[_Coordinate, _Coordinate] | None = None
    """Its column and row on the map. Worked out from the exits if left out."""
    verbs: dict[str, Text] = {}
    """Answers here for verbs used alone, such as `listen`."""


class Thing(Strict):
    name: str
    """Without an article."""
    description: Text
    """Told by `examine`."""
    aliases: Many[str] = ()
    """Other names that a player may type."""
    proper: bool = False
    """Its name takes no "the"."""
    in_: str = Field("nowhere", alias="in")
    """A room, a thing that holds, a character, `player`, `worn` or `nowhere`."""
    also_in: Many[str] = ()
    """More rooms that a fixed thing is in."""
    portable: bool = False
    """It can be taken."""
    wearable: bool = False
    """It can be worn."""
    scenery: bool = False
    """It can be examined, but is not listed."""
    holds: Literal["in", "on"] | None = None
    """Other things can be put in it, or on it."""
    capacity: int | None = Field(None, ge=0)
    """How many things the player can put in it, or on it."""
    enterable: Literal["in", "on"] | None = None
    """The player can get into it, or sit, stand or lie on it."""
    vehicle: bool = False
    """It is enterable, and goes through exits with the player."""
    switchable: bool = False
    """The player can switch it between the states `off` and `on`, which it has by default."""
    settable: bool = False
    """The player can set it to any of its states by name, as a dial."""
    light: Switch = None
    """`true` or a condition. It lights a dark room, but not while switched off or shut away."""
    by_touch: bool = False
    """It can be found in the dark, as a light can."""
    states: Many[Id] = ()
    """It starts in the first. With `open` and `closed` it opens, and with `locked` it locks."""
    key: str | None = None
    """The thing that locks and unlocks it."""
    visible: Condition = ALWAYS_FIELD
    """It is hidden until this holds."""
    verbs: dict[str, Text] = {}
    """Answers for verbs that change nothing."""
    synonyms: dict[str, str] = {}
    """Verbs that, typed about this thing, are read as other verbs: `turn = "open"`."""
    requests: dict[str, str] = {}
    """Verbs that are speech when used on it, each with its intent. Typed, they work anywhere."""

    @model_validator(mode="before")
    @classmethod
    def _with_implied_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        implied: dict[str, Any] = {"states": ["off", "on"]} if table.get("switchable") else {}
        return implied | ({"enterable": "in"} if table.get("vehicle") else {}) | table
