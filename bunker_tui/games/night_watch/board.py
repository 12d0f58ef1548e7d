"""The board: everything that is public. A state holds one, and every view holds the same one."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, NonNegativeInt, ValidationInfo

from bunker_tui.games.night_watch.roles import STATEMENTS, MoveType, Role, Side

ALLOWANCE = 8
"""The statements that a seat may make in a day. Answers are allowed past it."""
DEFENCE_ALLOWANCE = 2


def _at_the_table(seat: int, info: ValidationInfo) -> int:
    if info.context and not 1 <= seat <= info.context["seats"]:
        raise ValueError(f"There is no seat {seat}")
    return seat


Seat = Annotated[int, AfterValidator(_at_the_table)]


class PhaseStep(StrEnum):
    REGISTER = "register"
    NIGHT = "night"
    TALK = "talk"
    NOMINATE = "nominate"
    DEFENCE = "defence"
    VOTE = "vote"
    OVER = "over"


class Topic(StrEnum):
    ROLE = "role"
    SUSPECT = "suspect"
    OPINION = "opinion"
    WHY = "why"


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


class Reason(NamedTuple):
    why: Why
    witness: Seat | None = None


class Finding(NamedTuple):
    """What a role learned or chose in one night."""

    night: NonNegativeInt = 0
    seats: tuple[Seat, ...] = ()
    role: Role | None = None
    number: int = 0


class SeatMove(NamedTuple):
    """An action, once it is known to be well formed."""

    by: Seat
    verb: MoveType
    phase: NonNegativeInt = 0
    seats: tuple[Seat, ...] = ()
    role: Role | None = None
    findings: tuple[Finding, ...] = ()
    topic: Topic | None = None
    reason: Reason | None = None

    @property
    def addressed(self) -> tuple[int, ...]:
        """A question may be put to several, but one about a player names that player second."""
        return self.seats[:1] if self.topic is Topic.OPINION else self.seats


class Cue(NamedTuple):
    """A seat that may answer a remark at once."""

    seat: Seat
    remark: SeatMove


class Trial(NamedTuple):
    """A nomination that is being heard. With no voters, the nominee is still speaking."""

    by: Seat
    nominee: Seat
    voters: tuple[Seat, ...] = ()


class Ballot(NamedTuple):
    """A show of hands. Whether each hand counted is not public."""

    phase: int
    by: Seat
    nominee: Seat
    votes: tuple[SeatMove, ...] = ()
    after: NonNegativeInt = 0
    """How many remarks had been made when it was held."""

    @property
    def hands(self) -> tuple[int, ...]:
        return tuple(vote.by for vote in self.votes if vote.verb is MoveType.VOTE)


class Cause(StrEnum):
    NIGHT = "night"
    EXECUTION = "execution"
    SHOT = "shot"


class Death(NamedTuple):
    phase: int
    seat: Seat
    cause: Cause


class Claim(NamedTuple):
    role: Role
    findings: tuple[Finding, ...] = ()
    changed: bool = False


class Board(NamedTuple):
    seats: int
    phase: NonNegativeInt = 0
    """0 is registration. Odd numbers are nights, and the other even ones are days."""
    round: PhaseStep = PhaseStep.REGISTER
    """The step that a trial interrupts."""
    queue: tuple[Seat, ...] = ()
    cues: tuple[Cue, ...] = ()
    trial: Trial | None = None
    remarks: tuple[SeatMove, ...] = ()
    ballots: tuple[Ballot, ...] = ()
    deaths: tuple[Death, ...] = ()
    ghost_votes_spent: tuple[Seat, ...] = ()
    winner: Side | None = None

    @property
    def step(self) -> PhaseStep:
        if self.trial:
            return PhaseStep.VOTE if self.trial.voters else PhaseStep.DEFENCE
        return self.round

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.trial:
            return self.trial.voters or (self.trial.nominee,)
        if not self.cues:
            return self.queue
        return tuple(dict.fromkeys([*(cue.seat for cue in self.cues), *self.queue]))

    @property
    def day(self) -> int:
        """The number in the phase's name, by day or by night."""
        return self.phase // 2

    @property
    def everyone(self) -> range:
        return range(1, self.seats + 1)

    @property
    def living(self) -> tuple[int, ...]:
        return survivors(self.seats, self.deaths)

    @property
    def needed(self) -> int:
        return (len(self.living) + 1) // 2

    @property
    def claims(self) -> Mapping[int, Claim]:
        return _claims(tuple([move for move in self.remarks if move.role]))

    @property
    def todays_ballots(self) -> list[Ballot]:
        return [ballot for ballot in self.ballots if ballot.phase == self.phase]

    @property
    def most_hands(self) -> int:
        return max((len(ballot.hands) for ballot in self.todays_ballots), default=0)

    def said_today(self, seat: int) -> list[SeatMove]:
        return [move for move in self.remarks if move.by == seat and move.phase == self.phase]

    def statements_left(self, seat: int) -> int:
        return ALLOWANCE - len([move for move in self.said_today(seat) if move.verb in STATEMENTS])

    def may_speak(self, seat: int) -> bool:
        extra = DEFENCE_ALLOWANCE if self.trial else 0
        return self.cue_for(seat) is not None or self.statements_left(seat) + extra > 0

    def cue_for(self, seat: int) -> SeatMove | None:
        return dict(self.cues).get(seat)

    def has_nominated(self, seat: int) -> bool:
        return any(ballot.by == seat for ballot in self.todays_ballots)

    def was_nominated(self, seat: int) -> bool:
        return any(ballot.nominee == seat for ballot in self.todays_ballots)

    def has_shot(self, seat: int) -> bool:
        return any(move.by == seat and move.verb is MoveType.SHOOT for move in self.remarks)

    def condemned(self, counts: Mapping[int, int] | None = None) -> int | None:
        """Who dies at dusk, given each nominee's votes. By default, if every hand counts."""
        if counts is None:
            counts = {ballot.nominee: len(ballot.hands) for ballot in self.todays_ballots}
        most = max(counts.values(), default=0)
        leaders = [seat for seat, count in counts.items() if count == most]
        if len(leaders) == 1 and most >= self.needed and leaders[0] in self.living:
            return leaders[0]
        return None


def phase_name(phase: int) -> str:
    if not phase:
        return "REGISTRATION"
    return f"{'NIGHT' if phase % 2 else 'DAY'}{phase // 2}"


@lru_cache(maxsize=64)
def survivors(seats: int, deaths: tuple[Death, ...]) -> tuple[int, ...]:
    dead = {death.seat for death in deaths}
    return tuple(seat for seat in range(1, seats + 1) if seat not in dead)


@lru_cache(maxsize=8)
def _claims(remarks: tuple[SeatMove, ...]) -> Mapping[int, Claim]:
    """Each seat's story as it now stands. A later word on a night replaces an earlier one."""
    claims: dict[int, Claim] = {}
    for move in remarks:
        if move.role:
            old = claims.get(move.by, Claim(move.role))
            kept = old.findings if old.role is move.role else ()
            nights = {finding.night: finding for finding in (*kept, *move.findings)}
            findings = tuple(nights[night] for night in sorted(nights))
            changed = old.role is not move.role or any(each not in findings for each in kept)
            claims[move.by] = Claim(move.role, findings, old.changed or changed)
    return claims
