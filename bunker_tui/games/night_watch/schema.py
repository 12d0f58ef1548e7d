"""The schema of a Night Watch world: every word that the game shows or reads."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from bunker_tui.engine.placeholders import filled
from bunker_tui.engine.vocabulary import Cost, Stance
from bunker_tui.files.schema import Strict
from bunker_tui.games.header import Header
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.roles import COUNTS, Role

Lines = Annotated[
    list[str],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(min_length=1),
]
"""Wordings to choose among. One may be written without the brackets."""
_AFTER_THE_ROLL: list[PhaseStep] = [step for step in PhaseStep if step is not PhaseStep.REGISTER]
Percent = Annotated[int, Field(ge=0, le=100)]


class FindingText(Strict):
    short: str
    learned: str = ""
    """What the storyteller says to the one who finds it."""
    told: Lines


class RoleText(Strict):
    name: str
    words: list[str] = []
    """Other things that players may call it."""
    ability: str
    tip: str
    prompt: str = ""
    finding: list[FindingText] = []
    """One for each number that the role can be told, from 0."""
    points: list[str] = []
    clears: list[str] = []
    """How a finding is cited against a player, and for one. `{whose}` is `my` or `Dov's`."""


class Resident(Strict):
    name: str
    manner: str
    boldness: Percent
    """How readily it speaks up, trusts its feelings, and votes on thin evidence."""
    openness: Percent
    """How often it claims a role on the first day that it might do better to hide."""
    voice: dict[str, Lines]


class IntentText(Strict):
    """One thing that a line can mean. `engine.vocabulary.Intent` explains the shared fields."""

    label: str
    meaning: str = ""
    group: str = ""
    cost: Annotated[Cost, Field(strict=False)] = Cost.UNDOABLE
    stances: list[Annotated[Stance, Field(strict=False)]] = [Stance.ASSERTED]
    opposite: str = ""
    steps: list[Annotated[PhaseStep, Field(strict=False)]] = _AFTER_THE_ROLL
    """When a line may be read as this."""
    page: str = ""
    """What it looks up, if it is a look-up."""
    commands: list[str] = []
    examples: list[str] = []


class WorldSchema(Strict):
    world: Header
    storyteller: str
    storyteller_manner: str
    role: dict[Role, RoleText]
    resident: Annotated[list[Resident], Field(min_length=max(COUNTS))]
    voice: dict[str, Lines]
    """How people speak, and residents where they have no line of their own."""
    tell: dict[str, Lines]
    reason: dict[str, Lines]
    refusal: dict[str, str]
    labels: dict[str, str]
    moves: dict[str, str]
    chronicle: dict[str, str]
    remarks: dict[str, str]
    help: dict[str, Lines]
    intent: dict[str, IntentText]
    seat_words: Lines
    """The ways to name a seat by its number."""

    def label(self, key: str, **facts: object) -> str:
        return filled(self.labels[key], facts)

    def phase_title(self, phase: int) -> str:
        if phase < 2:
            return self.label("first_night" if phase else "registration")
        return self.label("night" if phase % 2 else "day", number=phase // 2)
