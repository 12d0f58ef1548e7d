"""A move: an action that is known to be well formed, and the parts that it is made of."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, NonNegativeInt, ValidationInfo

from bunker_tui.games.night_watch.roles import MoveType, Role


def _at_the_table(seat: int, info: ValidationInfo) -> int:
    if info.context and not 1 <= seat <= info.context["seats"]:
        raise ValueError(f"There is no seat {seat}")
    return seat


Seat = Annotated[int, AfterValidator(_at_the_table)]


class Topic(StrEnum):
    """What a question asks for."""

    ROLE = "role"
    OPTIONS = "options"
    """Two or three roles, one of them true."""
    SUSPECT = "suspect"
    OPINION = "opinion"
    WHY = "why"
    DEFENCE = "defence"


class Plan(StrEnum):
    """What a proposal is for."""

    EXECUTE = "execute"
    SPARE = "spare"
    KILL = "kill"
    POISON = "poison"
    BLUFF = "bluff"


PACTS = (Plan.EXECUTE, Plan.SPARE)
"""Promises about today's votes. The other plans make sense only among the evil."""


class Why(StrEnum):
    """The grounds that a speaker gives. They are spoken aloud, so they may be a lie."""

    RIVAL = "rival"
    POINTED = "pointed"
    MISFIT = "misfit"
    CHANGED = "changed"
    IMPOSSIBLE = "impossible"
    SILENT = "silent"
    VOTES = "votes"
    ACCUSED = "accused"
    ELIMINATION = "elimination"
    HUNCH = "hunch"
    PRIVATE = "private"
    CLEARED = "cleared"
    FITS = "fits"
    VOUCHED = "vouched"
    PROVEN = "proven"
    VICTIM = "victim"
    WORSE = "worse"
    THIN = "thin"
    SAVING = "saving"
    FOUR = "four"
    CONFESSED = "confessed"
    BROKE = "broke"
    PAIRED = "paired"
    TOLD = "told"
    PLOTTED = "plotted"
    UNFOUNDED = "unfounded"
    PLEDGED = "pledged"
    UNABLE = "unable"


class Reason(NamedTuple):
    why: Why
    witness: Seat | None = None
    false: bool = False
    """Anyone could see that it was untrue when it was given."""


class Finding(NamedTuple):
    """What a role learned or chose in one night."""

    night: NonNegativeInt = 0
    seats: tuple[Seat, ...] = ()
    role: Role | None = None
    number: int = 0


class SeatMove(NamedTuple):
    by: Seat
    verb: MoveType
    phase: NonNegativeInt = 0
    seats: tuple[Seat, ...] = ()
    """Whom it is about. A question starts with those who are asked."""
    role: Role | None = None
    findings: tuple[Finding, ...] = ()
    topic: Topic | None = None
    reason: Reason | None = None
    roles: tuple[Role, ...] = ()
    """The roles of a hedged claim, or the one that is confessed to or is to be bluffed."""
    plan: Plan | None = None
    to: tuple[Seat, ...] = ()
    """Whom it is whispered to, proposed to or in answer to."""
    private: bool = False

    @property
    def addressed(self) -> tuple[int, ...]:
        """Whom it is said to. Nobody stands for the whole table."""
        if self.verb is not MoveType.ASK:
            return self.to
        return self.seats[:1] if self.topic is Topic.OPINION else self.seats

    @property
    def claimed_role(self) -> Role | None:
        """To shoot is to claim the one role that can."""
        return Role.MARSHAL if self.verb is MoveType.SHOOT else self.role

    @property
    def why(self) -> Why | None:
        return self.reason.why if self.reason else None

    @property
    def kind(self) -> str:
        """The key of its wordings: `accuse`, `ask_role`, `propose_spare`."""
        if self.verb in (MoveType.AGREE, MoveType.DISAGREE):
            return f"{self.verb}_proposal" if self.plan else self.verb
        detail = self.topic or self.plan
        return f"{self.verb}_{detail}" if detail else self.verb
