"""The schema of a world of hidden roles: every word that the game shows."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from bunker_tui.engine.placeholders import filled
from bunker_tui.files.schema import Strict
from bunker_tui.games.header import Header
from bunker_tui.games.night_watch.roles import COUNTS, MoveType, Role

Lines = Annotated[
    list[str],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(min_length=1),
]
"""Wordings to choose among. One may be written without the brackets."""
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
    label: str
    meaning: str = ""
    group: str = ""
    examples: Lines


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
    command: dict[MoveType, Lines]
    """Words that make a move with no guessing, when only its targets follow."""
    words: dict[str, Lines]
    subject: dict[str, Lines]
    """What a player may look up, each with the words that ask for it."""

    def label(self, key: str, **facts: object) -> str:
        return filled(self.labels[key], facts)

    def phase_title(self, phase: int) -> str:
        if phase < 2:
            return self.label("first_night" if phase else "registration")
        return self.label("night" if phase % 2 else "day", number=phase // 2)
