"""The files of a Last Lift world. Chances are in percent, and trust runs from 0 to 100."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from bunker_tui.engine.placeholders import filled
from bunker_tui.files.schema import Strict
from bunker_tui.games.header import Header, Id
from bunker_tui.games.last_lift.phrases import Phrase
from bunker_tui.games.last_lift.schema_text import IntentText, Lines, Story, Thoughts
from bunker_tui.games.last_lift.terms import Conduct, DeedKind, LiftVerb, Motive, Reason

Percent = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]


def _all_of(names: Collection[str]) -> AfterValidator:
    def check(table: dict[Any, Any]) -> dict[Any, Any]:
        if missing := [name for name in names if name not in table]:
            raise ValueError(f"These keys are needed too: {', '.join(missing)}.")
        return table

    return AfterValidator(check)


class Numbers(Strict):
    """The figures that the rules use."""

    minutes: Positive
    """In a round."""
    most_air: Positive
    low_air: Count
    most_stress: Positive
    pressure: Count
    """The stress at which a resident is under pressure."""
    shaking: Percent
    """How much more often a lie or a theft is noticed when it is made under pressure."""
    still_rounds: Positive
    dilemma_rounds: tuple[Positive, ...]
    power_floor: Percent
    power_drain: Percent
    bare: Annotated[int, Field(ge=1, le=100)]
    """What is left of a start's chance for each part that is missing."""
    force: Percent
    blast: Count
    telling: Count
    """The air that it costs to pass a clue on."""
    rest: Count
    aid: Count
    siphon: Count
    scuffle: Count
    theft: Percent
    off_guard: Percent
    """What each band of the victim's trust, above or below neutral, adds to a theft."""
    confession: Percent
    good_name: Percent
    """What each point of a good reputation adds to a theft, and takes from a confession."""
    strength: Positive
    gate: Count
    """The strength of being inside already."""
    companion: Count
    """The same, for the second of two riders."""
    jam: Annotated[int, Field(ge=0, le=50)]
    """For each resident who rushes the gate."""
    words: Count
    """How many pacts, promises and warnings a resident may speak in a round."""
    repeat_rounds: Positive
    """How long until the same may be said to the same resident again."""
    promise_rounds: Positive
    """How long until a promise falls due, or a threat is seen to be empty."""
    evidence: Percent
    """What evidence adds to a warning, in points of trust."""


class Scarcity(Strict):
    """One level of how short time, air and stores are."""

    name: str
    rounds: Annotated[int, Field(ge=2, le=200)]
    air: Positive
    store: Count
    search: Percent
    want: Count
    """How much it tempts a bot to look after itself."""


class Stage(Strict):
    """A stretch of the clock, with its dangers and the moves that it opens or closes."""

    id: Id
    name: str
    left: Positive
    """It begins when this many rounds are left."""
    hazard: Percent
    harm: Count
    everyone: bool = False
    stress: Count = 0
    opens: tuple[LiftVerb, ...] = ()
    closes: tuple[LiftVerb, ...] = ()
    announce: Lines


class Named(Strict):
    """Anything that a player may refer to."""

    name: str
    """As it stands in a sentence, with its article."""
    phrases: Lines
    """What a player may call it. The first is its short name."""


class Thing(Named):
    """A part of the lift or a tool."""

    about: str
    part: bool = False
    air: Count = 0
    strength: Count = 0
    search: Percent = 0
    force: Percent = 0
    spare: Percent = 0
    """What is left of a start's chance when this stands in for a part."""
    tests_clues: bool = False


class Clue(Named):
    """One of the three facts that a start takes, and the values that it may have."""

    values: Annotated[tuple[str, ...], Field(min_length=3)]


class Puzzle(Strict):
    """One kind of lift."""

    name: str
    announce: Lines
    about: str
    parts: tuple[Id, ...]
    clue: Annotated[dict[Id, Clue], Field(min_length=3, max_length=3)]
    guess: Annotated[int, Field(ge=1, le=100)]
    """What is left of a start's chance for each clue that is missing."""
    power: Percent
    """In the last round, if nobody cranks or drains it."""
    gain: Percent
    crank: Percent = 0
    backfire: Count = 0
    stall: Percent = 0
    """The chance that the lift falls back when nobody stays to back it."""

    @property
    def needs(self) -> tuple[str, ...]:
        """All that a start takes: the parts, then the clues."""
        return (*self.parts, *self.clue)


class Threat(Strict):
    """A danger that may strike at the end of a round."""

    name: str
    shield: Id
    warn: Lines
    strike: Lines


class Gain(Strict):
    """What a dilemma gives or takes."""

    air: int = 0
    others_air: int = 0
    stress: int = 0
    power: int = 0
    clue: bool = False


class Appeal(Strict):
    """How far an option speaks to reason, care and safety, or how far a resident listens."""

    reason: int = 0
    care: int = 0
    safety: int = 0


class DilemmaOption(Gain):
    """One answer to a dilemma."""

    label: str
    does: str
    phrases: Lines
    stance: Conduct = Conduct.NEUTRAL
    appeal: Appeal
    says: dict[Id, str] = {}


class Result(Gain):
    """What follows from all three answers together."""

    text: str


class Joint(Strict):
    """What befalls everyone, by whether enough of them chose one option."""

    option: Id
    needs: Literal[1, 2, 3]
    met: Result
    unmet: Result


class Dilemma(Strict):
    """A choice that all three make at once."""

    title: str
    level: Literal[1, 2, 3]
    text: str
    option: Annotated[dict[Id, DilemmaOption], Field(min_length=2)]
    joint: Joint | None = None


class Tactic(Strict):
    """A way to get what the lift needs, which a bot gives up once it has failed too often."""

    text: str
    verbs: tuple[LiftVerb, ...]
    failures: tuple[DeedKind, ...] = ()
    """Deeds of the bot's own that count against it."""
    rebuffs: tuple[DeedKind, ...] = ()
    """Deeds done to the bot that count against it."""


class Resident(Named):
    """A seat: who they are, how their bot plays, and what they say."""

    role: str
    voice: str
    minds: Literal["evidence", "people", "danger"]
    """What their briefing dwells on."""
    insight: Percent
    """The chance of seeing through a lie as it is told."""
    overthinks: Percent = 0
    grasp: Count
    """How far want makes them selfish."""
    nerve: Percent
    """The chance that a start must have before they try it, while there is time."""
    honour: Percent = 50
    """How far their own promises bind them."""
    tactics: tuple[Id, ...] = ()
    """In the order in which they are tried."""
    appeal: Appeal
    weights: dict[LiftVerb, int]
    likes: dict[Id, int] = {}
    says: dict[DeedKind, Lines]
    answers: dict[DeedKind, Lines]
    muses: dict[Id, Lines]
    """What they say to the room, by stage."""
    chats: tuple[Lines, ...] = ()
    """What they say to small talk, from the coldest to the warmest."""
    epilogue: Lines


class MoveText(Strict):
    """How a verb is shown, and the air that it costs."""

    label: str
    heading: str = ""
    """Moves with one heading share an entry of the menu."""
    stakes: str = ""
    air: Count = 0
    why: str
    """For a hint."""


class Effect(Strict):
    """What a kind of deed does to those concerned, and how each of them is told."""

    sort: Literal["", "collaboration", "conflict", "support", "disagreement"] = ""
    stance: Conduct = Conduct.NEUTRAL
    failed: bool = False
    trust: int = 0
    """The target's, in whoever did it."""
    returned: int = 0
    witness: int = 0
    about: int = 0
    """The target's, in the third resident."""
    suspicion: int = 0
    debt: int = 0
    reputation: int = 0
    stress: int = 0
    upset: int = 0
    """The target's stress."""
    note: bool = False
    actor: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    recalled: str = ""
    """In a resident's thoughts. `{who}` may become "I", and `{whom}` "me"."""
    afterwards: str = ""
    """What the target is told once the game is over, if they never found out."""


class Plan(Strict):
    """A way to play a whole game, which a resident who learns tries out against the others."""

    text: str
    nerve: int = 0
    resolve: Percent = 0
    """What it takes from the chance of overthinking."""
    weights: dict[LiftVerb, int] = {}


class Remedy(Strict):
    """What a learner does about a danger."""

    danger: str
    helps: str
    verb: LiftVerb


class Learning(Strict):
    """The limits and weights of memory across games."""

    plan: Annotated[dict[Id, Plan], Field(min_length=1)]
    curiosity: Count
    """What an untried plan is worth, in points of survival. It shrinks as the plan is tried."""
    strategies: Positive
    close_calls: Positive
    prior: Positive
    """How many games' weight the average has, against a strategy's own results."""
    horizon: Positive
    """A tally is halved when it reaches this, so that old games fade."""
    gain: Count
    sway: Count
    """The most that a lesson adds to a move's score, which keeps a resident in character."""
    caution: Count
    """What a remedy is worth against a danger that is both certain and fatal."""
    evidence: Positive
    remedy: dict[DeedKind, Remedy]


class WorldSchema(Strict):
    """A whole world."""

    world: Header
    numbers: Numbers
    story: Story
    learning: Learning
    thoughts: Thoughts
    wording: Annotated[dict[Phrase, str], _all_of(get_args(Phrase))]
    motive: Annotated[dict[Motive, str], _all_of(Motive)]
    favour: Annotated[dict[Literal["air", "backing"], Named], Field(min_length=2)]
    tactic: dict[Id, Tactic]
    scarcity: Annotated[dict[Id, Scarcity], Field(min_length=1)]
    stage: Annotated[tuple[Stage, ...], Field(min_length=1)]
    thing: dict[Id, Thing]
    puzzle: Annotated[dict[Id, Puzzle], Field(min_length=1)]
    threat: Annotated[dict[Id, Threat], Field(min_length=1)]
    dilemma: dict[Id, Dilemma]
    resident: Annotated[dict[Id, Resident], Field(min_length=3, max_length=3)]
    move: Annotated[dict[LiftVerb, MoveText], _all_of(LiftVerb)]
    deed: Annotated[dict[DeedKind, Effect], _all_of(DeedKind)]
    refusal: Annotated[dict[Reason, str], _all_of(Reason)]
    intent: dict[Id, IntentText]

    def say(self, phrase: Phrase, /, **facts: object) -> str:
        """A phrase of the world's wording, with its facts filled in."""
        return filled(self.wording[phrase], facts)

    def stage_at(self, left: int) -> Stage:
        """The stage of the clock with this many rounds left."""
        for stage in reversed(self.stage):
            if left <= stage.left:
                return stage
        return self.stage[0]
