"""The format of an adventure's TOML files. Docstrings here become the JSON Schema's help text."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field

from bunker_tui.files.schema import Strict
from bunker_tui.games.header import Header, Id

T = TypeVar("T")

MAP_REACH = 1_000


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def as_variants(value: Any) -> Any:
    items = as_list(value)
    if items and all(isinstance(item, str) for item in items):
        return [{"text": items}]
    return [{"text": item} if isinstance(item, str) else item for item in items]


def as_range(value: Any) -> Any:
    return {"min": value} if isinstance(value, int) else value


def as_exit(value: Any) -> Any:
    return {"to": value} if isinstance(value, str) else value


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
    any: tuple["Condition", ...] = ()
    """At least one of these holds."""
    not_: "Condition | None" = Field(None, alias="not")
    """This does not hold."""


ALWAYS = Condition.model_construct()
# A factory, since pydantic would copy a plain default for every table that leaves it out.
_ALWAYS: Any = Field(default_factory=lambda: ALWAYS)


class Variant(Strict):
    when: Condition = _ALWAYS
    """The text is used while this holds."""
    text: Annotated[Many[str], Field(min_length=1)]
    """Used in order, and then round again without the first."""


Text = Annotated[tuple[Variant, ...], BeforeValidator(as_variants)]
"""A string, a list of strings, or a list of `{when, text}` of which the first that holds is used.

Each line is a paragraph, and one that starts with a character's name and a colon is spoken.
"""


class Story(Strict):
    start: str
    """The first room."""
    opening: Text = ()
    """Told before the first room."""
    invitation: str = "Type a command"
    """Shown in the empty input."""
    help: str = ""
    """Shown at the top of the help."""


class Exit(Strict):
    to: str
    """The room that it leads to."""
    locked: bool = False
    """Until its key or a rule unlocks it, and with it the locked way back."""
    key: str | None = None
    """The thing that unlocks it."""
    door: str | None = None
    """The thing to open, unlock or enter in order to use this exit."""
    visible: Condition = _ALWAYS
    """The exit is hidden until this holds."""
    when: Condition = _ALWAYS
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
    states: Many[Id] = ()
    """It starts in the first. With `open` and `closed` it opens, and with `locked` it locks."""
    key: str | None = None
    """The thing that locks and unlocks it."""
    visible: Condition = _ALWAYS
    """It is hidden until this holds."""
    verbs: dict[str, Text] = {}
    """Answers for verbs that change nothing."""
    synonyms: dict[str, str] = {}
    """Verbs that, typed about this thing, are read as other verbs: `turn = "open"`."""
    requests: dict[str, str] = {}
    """Verbs that are speech when used on it, each with its intent. Typed, they work anywhere."""


class Character(Strict):
    name: str
    """A line of text that starts with this and a colon is spoken by them."""
    description: Text
    """Told by `examine`."""
    aliases: Many[str] = ()
    """Other names that a player may type."""
    in_: str = Field("nowhere", alias="in")
    """A room, or `nowhere`."""
    heard: Condition | None = None
    """While this holds they can be talked to from any room."""
    follows: Condition | None = None
    """While this holds they leave a room with the player."""
    trust: int = Field(0, ge=0)
    """Their trust at the start."""
    max_trust: int = Field(5, ge=0)
    """Trust stays between 0 and this."""
    persona: str = ""
    """Who they are and how they talk, for a narrating model. It should spoil nothing."""
    replies: dict[str, Text] = {}
    """By intent, where no rule matches. `other` answers whatever has no reply of its own."""
    more: dict[str, Text] = {}
    """By intent, for "why?" and "tell me more"."""
    about: dict[str, Text] = {}
    """By thing, character or room, when asked about it or shown it."""
    verbs: dict[str, Text] = {}
    """Answers for verbs that change nothing. `give` and `show` are for what they are offered."""


class Flag(Strict):
    note: str = ""
    """Announced when the flag is set, and kept in the notes while it is."""
    reveals: Many[str] = ()
    """Phrases that a narrating model may not use until the flag is set."""


class Counter(Strict):
    """A whole number from 0 to `max`."""

    max: int = Field(ge=1)
    """Counting stops here."""
    start: int = Field(0, ge=0)
    """Its value at the start, and after `reset`."""


class Phase(Strict):
    """The first whose condition holds is the phase."""

    id: Id
    """Its name in conditions."""
    when: Condition = _ALWAYS
    """Left out, it always holds."""
    prompts: dict[str, str] = {}
    """By character: the name of a bundled prompt for a narrating model."""


class Verb(Strict):
    """A verb of the world's own, or keys to replace in a standard one."""

    phrases: Many[str] = ()
    """Ways to type it. They add to those of a standard verb."""
    target: Literal["none", "optional", "needed"] = "optional"
    """Whether it takes an object."""
    second: Literal["none", "optional", "needed"] = "none"
    """Whether it takes a second object."""
    links: Many[str] = ()
    """The words that bring in a second object."""
    alone: Text = ()
    """The answer with no target, where nothing else gives one."""
    on_thing: Text = ()
    """The answer with a target, which `{thing}` names."""
    on_character: Text = ()
    """The answer when the target is a character."""


class Intent(Strict):
    label: str = ""
    """How the reading is shown: `asking about supplies`."""
    examples: tuple[str, ...] = ()
    """Five or more ways to say it, in varied words."""
    meaning: str = ""
    """A definition for a parsing model."""
    group: str = ""
    """Shared by intents with the same effect."""
    guarded: bool = False
    """An argument or an ending, which is never offered unless the player came close."""
    about: Many[str] = ()
    """Phrases and things for which `ask X about Y` means this intent."""
    topic: str = ""
    """How `topics` lists it."""
    topic_when: Condition = _ALWAYS
    """It is listed while this holds."""
    secret_until: Many[str] = ()
    """Flags. Until one is set, it is read or offered only for a line that plainly means it."""


class Trigger(Strict):
    """Matches an action that has one of the values of each key given."""

    verb: Many[str] = ()
    """`say` if left out and there is an intent."""
    target: Many[str] = ()
    """A thing or character; for `go` a room, or a direction that has no exit; `nothing`."""
    second: Many[str] = ()
    """The other object, or `nothing`."""
    intent: Many[str] = ()
    """What the player means by what they say."""


class Move(Strict):
    """One action."""

    verb: str = "say"
    target: str | None = None
    second: str | None = None
    intent: str | None = None


class Ask(Strict):
    """The actions that answer a yes-or-no question, which the rule's text puts."""

    yes: Move
    """What a yes does."""
    no: Move | None = None
    """What a no does."""


class Rule(Strict):
    """On this action, when these conditions hold, make these changes and say this."""

    id: Id | None = None
    """Its name in `/debug`."""
    on: Many[Trigger] = ()
    """The first rule that matches an action takes the place of its usual result."""
    every_turn: bool = False
    """In place of `on`. After each accepted action, all such rules that hold run in order."""
    when: Condition = _ALWAYS
    """The rule is passed over unless this holds."""
    after: bool = False
    """The action has its usual result first, and the rule follows if that was accepted."""
    refuse: bool = False
    """The action is refused, and `say` gives the reason."""
    set: Many[str] = ()
    """Flags to set."""
    clear: Many[str] = ()
    """Flags to clear."""
    move: dict[str, str] = {}
    """Things, characters or `player`, each to a place. `here` is the player's room."""
    state: dict[str, str] = {}
    """Things or rooms, each to a state."""
    unlock: Many[str] = ()
    """Exits to unlock, written `room.direction`."""
    lock: Many[str] = ()
    """Exits to lock again."""
    count: dict[str, int] = {}
    """Added to counters."""
    reset: Many[str] = ()
    """Counters put back to their start."""
    trust: dict[str, int] = {}
    """Added to characters' trust."""
    end: str | None = None
    """The ending to reach. The first one stands."""
    finish: bool = False
    """Shows the epilogue of an ending that played on."""
    ask: Ask | None = None
    """Takes a yes or a no on the next line as an answer to `say`."""
    say: Text = ()
    """Chosen by the state before the changes."""
    brief: str = ""
    """What a narrating model should get across."""


class Hint(Strict):
    """The author's wording for when the next useful action matches `on`."""

    on: Many[Trigger]
    """The actions that it is for."""
    when: Condition = _ALWAYS
    """It is used while this holds."""
    nudge: str
    """The first hint: a push in the right direction."""
    clue: str = ""
    """The second hint. The third is always the line to type."""


class Ending(Strict):
    title: str
    """Shown when the game ends."""
    wins: bool
    """A state from which no winning ending can be reached is a dead end."""
    epilogue: Text = ()
    """Told when the game ends."""
    confirm: str = ""
    """A question to ask before typed text may bring this ending about."""
    plays_on: bool = False
    """Play goes on, and the epilogue waits for a rule with `finish`."""
    sequel: str = ""
    """A bundled world to offer afterwards."""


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
    rooms: dict[Id, Room]
    things: dict[Id, Thing] = {}
    characters: dict[Id, Character] = {}
    flags: dict[Id, Flag] = {}
    counters: dict[Id, Counter] = {}
    phase: tuple[Phase, ...] = ()
    verbs: dict[Id, Verb] = {}
    messages: dict[str, Text] = {}
    """Replacements for the standard messages."""
    intents: dict[Id, Intent] = {}
    rule: tuple[Rule, ...] = ()
    hint: tuple[Hint, ...] = ()
    endings: dict[Id, Ending] = {}
    renames: Renames = Renames.model_construct()


class Defaults(Strict):
    verbs: dict[Id, Verb]
    messages: dict[str, Text]
