"""The board: everything that is public. A state holds one, and every view holds the same one."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from pydantic import NonNegativeInt

from bunker_tui.games.night_watch.claims import Claim, Stories, stories_in
from bunker_tui.games.night_watch.moves import Seat, SeatMove
from bunker_tui.games.night_watch.roles import STATEMENTS, MoveType, Side

ALLOWANCE = 12
"""The statements that a seat may make in a day. Answers are allowed past it."""
DEFENCE_ALLOWANCE = 2


class PhaseStep(StrEnum):
    """What a phase is waiting for."""

    REGISTER = "register"
    NIGHT = "night"
    TALK = "talk"
    NOMINATE = "nominate"
    DEFENCE = "defence"
    VOTE = "vote"
    OVER = "over"


class Cue(NamedTuple):
    """A seat that may answer a remark at once."""

    seat: Seat
    remark: SeatMove


class Trial(NamedTuple):
    """A nomination that is being heard. With no voters, the nominee is still speaking."""

    by: Seat
    nominee: Seat
    voters: tuple[Seat, ...] = ()
    askers: tuple[Seat, ...] = ()
    """The voters who may still speak or question the nominee. The rest wait for them."""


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
        if trial := self.trial:
            speaks = self.cues or not trial.voters
            return (trial.nominee,) if speaks else trial.askers or trial.voters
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
    def stories(self) -> Stories:
        return stories_in(self.remarks)

    @property
    def claims(self) -> Mapping[int, Claim]:
        return self.stories.claims

    @property
    def today(self) -> list[SeatMove]:
        return [move for move in self.remarks if move.phase == self.phase]

    @property
    def todays_ballots(self) -> list[Ballot]:
        return [ballot for ballot in self.ballots if ballot.phase == self.phase]

    @property
    def most_hands(self) -> int:
        return max((len(ballot.hands) for ballot in self.todays_ballots), default=0)

    @property
    def hits(self) -> list[SeatMove]:
        """The shots that killed."""
        last = {(m.phase, m.seats[0]): m for m in self.remarks if m.verb is MoveType.SHOOT}
        killed = [(d.phase, d.seat) for d in self.deaths if d.cause is Cause.SHOT]
        return [shot for at, shot in last.items() if at in killed]

    def with_whispers(self, whispers: Iterable[tuple[int, SeatMove]]) -> "Board":
        """With these whispers, each by its place among the remarks, in place of what was seen."""
        if not (known := dict(whispers)):
            return self
        return self._replace(remarks=tuple(known.get(*each) for each in enumerate(self.remarks)))

    def said_today(self, seat: int) -> list[SeatMove]:
        return [move for move in self.remarks if move.by == seat and move.phase == self.phase]

    def statements_left(self, seat: int) -> int:
        return ALLOWANCE - len([move for move in self.said_today(seat) if move.verb in STATEMENTS])

    def may_speak(self, seat: int) -> bool:
        extra = DEFENCE_ALLOWANCE if self.trial else 0
        return self.cue_for(seat) is not None or self.statements_left(seat) + extra > 0

    def cue_for(self, seat: int) -> SeatMove | None:
        """The latest remark that the seat has yet to answer."""
        return next((cue.remark for cue in self.cues if cue.seat == seat), None)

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
