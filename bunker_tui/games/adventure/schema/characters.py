"""Characters, and what can be said to them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bunker_tui.files.schema import Strict
from bunker_tui.games.adventure.schema.conditions import ALWAYS_FIELD, Condition, Many, Switch, Text
from bunker_tui.games.header import Id

ReadyMade = Literal["greeting", "thanks", "apology", "insult", "threat", "bribe", "yes", "no"]


class OpenQuestion(Strict):
    """The answers that reply to a question which a character has put."""

    yes: str | None = None
    """For any way of saying yes."""
    no: str | None = None
    """For any way of saying no."""
    expects: Many[str] = ()
    """Further replies, each found by its own `asked`."""
    otherwise: str | None = None
    """For a statement that fits nothing else."""


class Answer(Strict):
    """Something that a player may say, and the character's reply."""

    asked: Many[str] = ()
    """Ways to say it, the plainest first."""
    say: Text = Field(min_length=1)
    """The reply."""
    subject: str | None = None
    """What it is about: a subject, thing, character or room. Pronouns then refer to that."""
    intent: str = "other"
    """What rules see. One that matches it and changes something takes the reply's place."""
    when: Condition = ALWAYS_FIELD
    """It exists only while this holds."""
    more: Text = ()
    """For "tell me more"."""
    why: Text = ()
    """For "why?"."""
    doubt: Text = ()
    """For "I don't believe you"."""
    leads_to: Many[str] = ()
    """The answers likely to be wanted next."""
    after: Many[str] = ()
    """It exists only straight after one of these answers, intents, examined things or rules."""
    ask: OpenQuestion | None = None
    """The reply ends with a question. The answers named here exist only while that is open."""
    raised: Condition | None = None
    """While this holds the character brings it up unasked, once, in a lull."""


class FollowUps(Strict):
    unknown: Text = ()
    """For a question that has no answer. A statement gets the reply to `other`."""
    again: Text = ()
    """Put before a reply that has been given already, without the speaker's name."""
    pardon: Text = ()
    """Put before the last reply, when the player did not follow it."""
    more: Text = ()
    """There is nothing to add."""
    why: Text = ()
    """There is no reason to give."""
    doubt: Text = ()
    """They stand by what they said."""
    okay: Text = ()
    """For "I see"."""
    yes: Text = ()
    """For a yes when no question is open."""
    no: Text = ()
    """For a no when no question is open."""
    correction: Text = ()
    """For "that is not what I meant"."""
    unsure: Text = ()
    """Asks what was meant, by a line that may or may not be an argument or a decisive request."""


class Subject(Strict):
    names: Many[str] = ()
    """What a player may call it. The first stands in for a pronoun."""
    pronouns: Many[str] = ("it",)
    """The pronouns that can refer to it."""


def as_wandering(value: Any) -> Any:
    return {"rooms": value} if isinstance(value, list) else value


class Wandering(Strict):
    """How a character moves about, at the end of each turn."""

    rooms: Many[str] = Field(min_length=2)
    """They take any open exit that leads to one of these."""
    chance: int = Field(50, ge=1, le=100)
    """The percentage of turns on which they move."""
    in_order: bool = False
    """They go round the rooms as listed, whatever the exits."""
    when: Condition = ALWAYS_FIELD
    """They stay put unless this holds."""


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
    wanders: Annotated[Wandering, BeforeValidator(as_wandering)] | None = None
    """The rooms that they move among, or a table that says more."""
    obeys: Switch = None
    """`true` or a condition. They then go, fetch, open and switch things when told to."""
    declines: Text = ()
    """Their answer to an order that they don't obey."""
    trust: int = Field(0, ge=0)
    """Their trust at the start."""
    max_trust: int = Field(5, ge=0)
    """Trust stays between 0 and this."""
    persona: str = ""
    """Who they are and how they talk, for a narrating model. It should spoil nothing."""
    facts: dict[Id, Text] = {}
    """What they know and may say, for a narrating model. Give a secret a condition."""
    replies: dict[str, Text] = {}
    """By intent, where no rule matches. `other` answers whatever has no reply of its own."""
    more: dict[str, Text] = {}
    """By intent, for "why?" and "tell me more"."""
    about: dict[str, Text] = {}
    """By thing, character or room, when asked about it or shown it."""
    verbs: dict[str, Text] = {}
    """Answers for verbs that change nothing. `give` and `show` are for what they are offered."""
    answers: dict[Id, Answer] = {}
    """Particular questions and remarks, each with its reply."""
    unknown: dict[str, Text] = {}
    """By subject: said when a line names it and no answer fits."""
    follow_ups: FollowUps = FollowUps.model_construct()
    """For lines that lean on the last reply, where that has nothing of its own."""


class Intent(Strict):
    label: str = ""
    """How the reading is shown: `asking about supplies`."""
    examples: tuple[str, ...] = ()
    """Five or more ways to say it, in varied words."""
    ready_made: ReadyMade | None = None
    """A stock intent, whose label and examples this one takes as well as its own."""
    meaning: str = ""
    """A definition for a parsing model."""
    group: str = ""
    """Shared by intents with the same effect."""
    guarded: bool = False
    """An argument or an ending, which is never offered unless the player came close."""
    opposite: str = ""
    """The answer, point or intent for a line that denies or reverses this one."""
    about: Many[str] = ()
    """Phrases and things for which `ask X about Y` means this intent."""
    topic: str = ""
    """How `topics` lists it."""
    topic_when: Condition = ALWAYS_FIELD
    """It is listed while this holds."""
    when: Condition = ALWAYS_FIELD
    """A line is read as this intent only while this holds."""
    secret_until: Many[str] = ()
    """Flags. Until one is set, it is read or offered only for a line that plainly means it."""
