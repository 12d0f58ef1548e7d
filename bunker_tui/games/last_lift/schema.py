"""The files of an escape world. Chances are in percent, and trust runs from 0 to 100."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from bunker_tui.files.schema import Strict
from bunker_tui.games.header import Header, Id
from bunker_tui.games.last_lift.terms import Conduct, DeedKind, LiftVerb, Reason, Topic

Percent = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]
Lines = Annotated[tuple[str, ...], Field(min_length=1)]


def _all_of(names: type[StrEnum]) -> AfterValidator:
    def check(table: dict[Any, Any]) -> dict[Any, Any]:
        if missing := [name for name in names if name not in table]:
            raise ValueError(f"These keys are needed too: {', '.join(missing)}.")
        return table

    return AfterValidator(check)


class Numbers(Strict):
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
    confession: Percent
    strength: Positive
    gate: Count
    """The strength of being inside already."""
    jam: Annotated[int, Field(ge=0, le=50)]
    """For each resident who rushes the gate."""


class Scarcity(Strict):
    name: str
    rounds: Annotated[int, Field(ge=2, le=200)]
    air: Positive
    store: Count
    search: Percent
    want: Count
    """How much it tempts a bot to look after itself."""


class Stage(Strict):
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
    name: str
    """As it stands in a sentence, with its article."""
    phrases: Lines
    """What a player may call it. The first is its short name."""


class Thing(Named):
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
    values: Annotated[tuple[str, ...], Field(min_length=3)]


class Puzzle(Strict):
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
    name: str
    shield: Id
    warn: Lines
    strike: Lines


class Gain(Strict):
    air: int = 0
    others_air: int = 0
    stress: int = 0
    power: int = 0
    clue: bool = False


class Appeal(Strict):
    reason: int = 0
    care: int = 0
    safety: int = 0


class Option(Gain):
    label: str
    does: str
    phrases: Lines
    stance: Conduct = Conduct.NEUTRAL
    appeal: Appeal
    says: dict[Id, str] = {}


class Result(Gain):
    text: str


class Joint(Strict):
    """What befalls everyone, by whether enough of them chose one option."""

    option: Id
    needs: Literal[1, 2, 3]
    met: Result
    unmet: Result


class Dilemma(Strict):
    title: str
    level: Literal[1, 2, 3]
    text: str
    option: Annotated[dict[Id, Option], Field(min_length=2)]
    joint: Joint | None = None


class Resident(Named):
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
    appeal: Appeal
    weights: dict[LiftVerb, int]
    likes: dict[Id, int] = {}
    says: dict[DeedKind, Lines]
    answers: dict[DeedKind, Lines]
    muses: dict[Id, Lines]
    """What they say to the room, by stage."""
    epilogue: Lines


class MoveText(Strict):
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
    weights: dict[LiftVerb, int] = {}


class Remedy(Strict):
    danger: str
    helps: str
    verb: LiftVerb


class Learning(Strict):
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


class Thoughts(Strict):
    resources: Lines
    lacking: Lines
    ready: Lines
    failure: Lines
    no_failure: Lines
    relations: Lines
    mutual: Lines
    stress: Lines
    conflict: Lines
    no_conflict: Lines
    threat: Lines
    close_call: Lines
    no_close_call: Lines
    plan: Lines
    danger: Lines
    principle: Lines
    dropped: Lines


class Nudges(Strict):
    """The first step of a hint, by what the seat faces."""

    lacking: str
    unchecked: str
    early: str
    ready: str
    dilemma: str
    claim: str
    offer: str
    invite: str
    gate: str


class Pending(Strict):
    """Why a line's kind of move has to wait, by what the game is waiting for."""

    move: str
    dilemma: str
    claim: str
    offer: str
    invite: str
    gate: str


class Story(Strict):
    opening: Lines
    seat: str
    watching: str
    seed: str
    aim: str
    """The last of the opening, so that it is in sight on a small screen."""
    confirm: str
    revealed: str
    help: Lines
    watching_help: Lines
    stress: str
    goal: str
    """What a model in a seat is told of the game, and a person who asks."""
    topics: dict[Topic, Lines]
    """The words by which a question is of one topic. The first that fits is taken."""
    nudges: Nudges
    pending: Pending
    clue_words: Lines
    """What a player may call any clue."""
    haven: str
    haven_voice: str
    regard: Lines
    """Words for trust, from none to complete."""
    repute: Lines
    nerves: Lines
    endings: dict[Literal["escaped", "left", "watched", "time", "stagnation"], str] = Field(
        min_length=5
    )


class IntentText(Strict):
    label: str
    meaning: str = ""
    verbs: tuple[LiftVerb, ...] = ()
    """The moves that it may mean. Those that fit the moment are preferred."""
    untimely: str = ""
    """What to say when it is no move of an ordinary round."""
    examples: Lines


class WorldSchema(Strict):
    """A whole world."""

    world: Header
    numbers: Numbers
    story: Story
    learning: Learning
    thoughts: Thoughts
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

    def stage_at(self, left: int) -> Stage:
        for stage in reversed(self.stage):
            if left <= stage.left:
                return stage
        return self.stage[0]
