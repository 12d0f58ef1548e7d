"""The words of a world: what the parser needs to know, with no rules attached."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

DIRECTIONS: Mapping[str, tuple[int, int]] = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
    "up": (0, -1),
    "down": (0, 1),
    "in": (1, 0),
    "out": (-1, 0),
}
"""Each direction, and the step that it takes on a map."""


class Noun(NamedTuple):
    id: str
    name: str
    phrases: tuple[str, ...]
    """Every way to name it, in lower case, its name first."""
    kind: str = "thing"
    """`thing`, `character`, `room`, or a game's own, such as `role`."""
    portable: bool = False
    synonyms: Mapping[str, str] = MappingProxyType({})
    """Verbs that are read as other verbs when this is their target."""
    scenery: bool = False
    """Part of the background, which a list of choices can do without."""
    tellers: tuple[str, ...] = ()
    """The characters who have something to say about it."""


class Verb(NamedTuple):
    id: str
    phrases: tuple[str, ...]
    """In lower case, the plainest first: `take`, `pick up`."""
    target: Literal["none", "optional", "needed"] = "needed"
    second: Literal["none", "optional", "needed"] = "none"
    links: tuple[str, ...] = ()
    """The words that bring in the second object: `on`, `with`."""


class Intent(NamedTuple):
    id: str
    label: str
    """The reading shown to the player: `asking about supplies`."""
    examples: tuple[str, ...]
    meaning: str = ""
    """A definition for a parsing model, where the label is not enough."""
    group: str = ""
    """Intents of one group have the same effect, so doubt among them is no reason to ask."""
    guarded: bool = False
    """An argument or an ending: never offered unless the line came close to it."""
    about: tuple[str, ...] = ()
    """Phrases and thing ids for which `ask X about Y` means this intent."""
    secret_until: tuple[str, ...] = ()
    """Flags. Until one is set its label would spoil the story, so only a plain line reads as it."""


class Request(NamedTuple):
    """A command that is speech in any room, as "open the door" is where a character must do it."""

    verb: str
    noun: Noun
    intent: str


class Vocabulary(NamedTuple):
    intents: Mapping[str, Intent]
    """With `other` among them. In a game without verbs, these are its kinds of move, and their
    examples have `{kind}` in place of each noun: `I'll trade my {thing} for your {thing}`."""
    verbs: Mapping[str, Verb] = MappingProxyType({})
    requests: tuple[Request, ...] = ()
    cast: frozenset[str] = frozenset()
    """The names that may start a spoken line of authored text."""
    names: tuple[str, ...] = ()
    """Of every noun, met or not. A word of theirs is never taken for a slip for something here."""
    ruled_outs: frozenset[str] = frozenset()
    """The rooms where a rule answers "out", which elsewhere takes a room's only exit."""
    start: str = ""
    """The room that the story begins in."""
    homes: Mapping[str, str] = MappingProxyType({})
    """The room of each fixed thing, for "the room with the barrel"."""


class Exit(NamedTuple):
    direction: str
    room: str


class Scope(NamedTuple):
    """What a seat can refer to now."""

    nouns: tuple[Noun, ...]
    held: tuple[str, ...] = ()
    exits: tuple[Exit, ...] = ()
    listeners: tuple[str, ...] = ()
    """The characters who can hear, the likeliest to be meant first."""
    answers: Mapping[str, frozenset[str]] = MappingProxyType({})
    """For each listener, the intents that they have an answer to."""
    intents: frozenset[str] | None = None
    """The intents that mean something to a listener here. None is all of them."""
    it: str | None = None
    subject: str | None = None
    """The intent or thing that "why?" and "tell me more" would continue."""
    previous: str | None = None
    """The room that "go back" means."""
    holders: Mapping[str, str] = MappingProxyType({})
    """What each thing in sight is in or on, unless it lies in the room itself."""


class Mention(NamedTuple):
    """A noun found in a line, and where. A phrase that fits several nouns gives one for each."""

    noun: Noun
    start: int
    end: int
