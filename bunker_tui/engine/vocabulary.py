"""The words of a world: what the reader needs to know, with no rules attached."""

from collections.abc import Mapping
from enum import StrEnum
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

NUMBER, TEXT = "number", "text"
"""The kinds of slot that hold digits, or text as it was typed, in place of a noun's id."""


class Stance(StrEnum):
    """How a speaker stands to what a clause says. Orders and polite requests are asserted."""

    ASSERTED = "asserted"
    ASKED = "asked"
    DENIED = "denied"
    SUPPOSED = "supposed"
    POSTPONED = "postponed"
    REPORTED = "reported"


class Cost(StrEnum):
    """What a misreading would do, which decides how sure the reader has to be."""

    ANSWER = "answer"
    """It would only give an answer."""
    UNDOABLE = "undoable"
    """It would change something that can be taken back."""
    DECISIVE = "decisive"
    """It would win an argument or open the last door."""
    BINDING = "binding"
    """It would use up a move or give one's word, in a game with no undo."""
    GRAVE = "grave"
    """It would spend, reveal or harm for good."""


class Slot(NamedTuple):
    """A named gap in an example, such as `{give}`."""

    kind: str
    """A kind of noun, `number` or `text`."""
    many: bool = False
    """It takes a list: "Dov, Edda and Greer"."""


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
    verbs: frozenset[str] = frozenset()
    """The verbs that the world has an answer of its own to, with this as their target."""
    pronouns: tuple[str, ...] = ("it",)


class Verb(NamedTuple):
    id: str
    phrases: tuple[str, ...]
    """In lower case, the plainest first: `take`, `pick up`."""
    target: Literal["none", "optional", "needed"] = "needed"
    second: Literal["none", "optional", "needed"] = "none"
    links: tuple[str, ...] = ()
    """The words that bring in the second object: `on`, `with`."""
    text: bool = False
    """It takes exact words or a number, which go in the action's `args` as `text`."""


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
    cost: Cost = Cost.UNDOABLE
    stances: frozenset[Stance] = frozenset({Stance.ASSERTED})
    """A line in any other stance is never acted on unasked."""
    opposite: str = ""
    """The intent that a denial of this one amounts to."""
    commands: tuple[str, ...] = ()
    """Patterns that a whole line may match exactly, such as `shoot {who}`."""
    loses: bool = False
    """Some rule for it brings about a losing ending."""
    refines: str = ""
    """For a character's answer to one particular question: the intent that the rules see."""


class Request(NamedTuple):
    """A command that is speech in any room, as "open the door" is where a character must do it."""

    verb: str
    noun: Noun
    intent: str


class Vocabulary(NamedTuple):
    intents: Mapping[str, Intent]
    """With `other` among them. In a game without verbs, these are its kinds of move, and their
    examples have slots in place of nouns: `I will trade my {give} for your {get}`."""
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
    slots: Mapping[str, Slot] = MappingProxyType({})
    """The slots that the examples of a game without verbs may hold."""
    exact_words: frozenset[str] = frozenset()
    """The codes, settings and passwords that the rules know, in lower case."""
    passwords: frozenset[str] = frozenset()
    """Those of them that may be said."""
    takes_orders: frozenset[str] = frozenset()
    """The characters for whom a command after their name is an order, and not speech."""
    subjects: Mapping[str, Noun] = MappingProxyType({})
    """What talk may be about, the commonest first. Their tellers can say that they don't know."""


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
    aboard: str | None = None
    """The thing that the player is in or on."""
    is_dark: bool = False
    """What is not among the nouns may be here all the same."""
    me: str | None = None
    """The noun that "I" and "me" mean."""
    you: str | None = None
    """The noun that "you" means when nobody is addressed by name."""
    favoured: Mapping[str, float] = MappingProxyType({})
    """A bonus to the score of intents that are likely now."""
    final: frozenset[str] = frozenset()
    """The intents that would end the story now, and so have to be plainly meant."""
    conversing: frozenset[str] = frozenset()
    """The characters who take follow-ups: those with answers, or words for not understanding."""
    topic: str | None = None
    """The subject or thing that a pronoun in speech refers to."""
    expected: Mapping[str, str] = MappingProxyType({})
    """For a character's open question: the answers for `yes`, `no` and `otherwise`."""


class Statement(NamedTuple):
    """One clause as it was read, for a game to turn into actions."""

    intent: str
    slots: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """The ids of the nouns in each slot that the clause filled."""
    stance: Stance = Stance.ASSERTED
    addressee: str | None = None
    private: bool = False
    """It was whispered to the addressee."""
    words: str = ""

    def one(self, slot: str) -> str | None:
        """The first value of a slot, if it was filled."""
        return next(iter(self.slots.get(slot, ())), None)
