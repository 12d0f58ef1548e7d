"""The whole document."""

from pydantic import Field

from bunker_tui.files.schema import Strict
from bunker_tui.games.adventure.schema.arguments import Argument, Point, Position
from bunker_tui.games.adventure.schema.characters import Character, Intent, Subject
from bunker_tui.games.adventure.schema.conditions import Text
from bunker_tui.games.adventure.schema.places import Room, Thing
from bunker_tui.games.adventure.schema.rules import (
    Counter,
    Ending,
    Flag,
    Hint,
    Option,
    Phase,
    Rule,
    VerbSpec,
)
from bunker_tui.games.header import Header, Id


class Story(Strict):
    start: str
    """The first room."""
    opening: Text = ()
    """Told before the first room."""
    invitation: str = "Type a command"
    """Shown in the empty input."""
    help: str = ""
    """Shown at the top of the help."""
    goal: Text = ()
    """What the player is trying to do now, shown at the top of the notes."""
    max_score: int | None = None
    """The best score. Left out, it is the sum of the flags' points."""


class Player(Strict):
    description: Text = ()
    """Told by `examine me`."""
    capacity: int | None = Field(None, ge=0)
    """How many things they can hold, not counting what is worn or in something else."""
    aboard: str | None = None
    """The enterable thing that they start in or on."""


class Renames(Strict):
    """Old ids and their new ones, so that saves outlive edits."""

    rooms: dict[str, str] = {}
    things: dict[str, str] = {}
    characters: dict[str, str] = {}
    flags: dict[str, str] = {}
    counters: dict[str, str] = {}
    states: dict[str, str] = {}
    exits: dict[str, str] = {}
    endings: dict[str, str] = {}


class Adventure(Strict):
    world: Header
    story: Story
    player: Player = Player.model_construct()
    rooms: dict[Id, Room]
    things: dict[Id, Thing] = {}
    characters: dict[Id, Character] = {}
    flags: dict[Id, Flag] = {}
    counters: dict[Id, Counter] = {}
    phase: tuple[Phase, ...] = ()
    verbs: dict[Id, VerbSpec] = {}
    messages: dict[str, Text] = {}
    """Replacements for the standard messages."""
    intents: dict[Id, Intent] = {}
    subjects: dict[Id, Subject] = {}
    points: dict[Id, Point] = {}
    arguments: dict[Id, Argument] = {}
    positions: dict[Id, Position] = {}
    options: dict[Id, Option] = {}
    rule: tuple[Rule, ...] = ()
    hint: tuple[Hint, ...] = ()
    endings: dict[Id, Ending] = {}
    renames: Renames = Renames.model_construct()


class Defaults(Strict):
    verbs: dict[Id, VerbSpec]
    replaceable: tuple[str, ...]
    driving: tuple[str, ...]
    messages: dict[str, Text]
