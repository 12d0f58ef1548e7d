"""A game's whole state: the public board, and the secrets behind it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import NonNegativeInt

from bunker_tui.games.night_watch.board import Board
from bunker_tui.games.night_watch.moves import Finding, Seat, SeatMove
from bunker_tui.games.night_watch.roles import MoveType, Role

EXECUTE = "execute"
"""The one applied action that is no seat's move."""


class Deal(NamedTuple):
    roles: tuple[Role, ...]
    decoy: Seat
    """The good player whom the Analyst reads as the demon."""
    dream: Role | None = None
    """What the Sleepwalker is told that it is."""
    bluffs: tuple[Role, ...] = ()


class Result(StrEnum):
    """What came of an action. Records store these names."""

    POISONED = "poisoned"
    PROTECTED = "protected"
    KILLED = "killed"
    BLOCKED = "blocked"
    IMMUNE = "immune"
    YES = "yes"
    NO = "no"
    CHOSEN = "chosen"
    IMPAIRED = "no_effect"
    DIED_FIRST = "died_first"
    NOMINATED = "nominated"
    COUNTED = "counted"
    EXECUTED = "executed"
    MISSED = "missed"


class AppliedAction(NamedTuple):
    type: str
    result: Result
    seats: tuple[Seat, ...]
    by: Seat | None = None


class Heir(NamedTuple):
    """A minion who became the demon."""

    phase: int
    seat: Seat


class PhaseRecord(NamedTuple):
    """Tables are keyed by seat. A night's choices wait in `responses` until all are in."""

    responses: Mapping[str, SeatMove] = {}
    deeds: tuple[AppliedAction, ...] = ()
    findings: Mapping[str, Finding] = {}
    poisoned: Seat | None = None


class Name(NamedTuple):
    name: str = ""
    email: str = ""


class Note(NamedTuple):
    by: Seat
    text: str


class StandIn(NamedTuple):
    """A turn in which the bot moved for a model."""

    seat: Seat
    phase: NonNegativeInt
    turn: int


class Said(NamedTuple):
    """Words and notes, which are left out of the hash."""

    responses: Mapping[str, str] = {}
    """The words of each last response that had any, by `PHASE.SEAT`."""
    notes: tuple[Note, ...] = ()
    stand_ins: tuple[StandIn, ...] = ()
    heard: Mapping[str, str] = {}
    """How each statement was worded, by its remark's index, or by `BALLOT.SEAT` for a vote."""
    typed: Mapping[str, str] = {}
    """What a person typed to make it, by the same keys."""


class State(NamedTuple):
    deal: Deal
    board: Board
    phases: tuple[PhaseRecord, ...]
    heirs: tuple[Heir, ...] = ()
    sealed: tuple[SeatMove, ...] = ()
    """The votes cast so far in a trial."""
    whispers: Mapping[str, SeatMove] = {}
    """What was whispered, by the index of the remark that stands for it on the board."""
    moves: int = 0
    asides: Mapping[str, int] = {}
    """Each seat's refused and private turns, which no other seat may count."""
    names: Mapping[str, Name] = {}
    said: Said = Said()
    seed: int = 0
    random_good: bool = False
    models: tuple[int, ...] = ()
    """The seats that a model holds."""

    @property
    def now(self) -> PhaseRecord:
        return self.phases[-1]

    @property
    def whispered(self) -> tuple[tuple[int, SeatMove], ...]:
        return tuple(sorted((int(index), move) for index, move in self.whispers.items()))

    def roles_after(self, phase: int) -> dict[int, Role]:
        heirs = {heir.seat: Role.MIMIC for heir in self.heirs if heir.phase <= phase}
        return dict(enumerate(self.deal.roles, 1)) | heirs

    def role(self, seat: int) -> Role:
        if self.heirs and any(heir.seat == seat for heir in self.heirs):
            return Role.MIMIC
        return self.deal.roles[seat - 1]

    def told_role(self, seat: int) -> Role:
        role = self.role(seat)
        return self.deal.dream or role if role is Role.SLEEPWALKER else role

    def impaired(self, seat: int) -> bool:
        return seat == self.now.poisoned or self.role(seat) is Role.SLEEPWALKER

    def able(self, seat: int, role: Role) -> bool:
        """Whether the seat holds the role, and its ability works."""
        return self.role(seat) is role and seat in self.board.living and not self.impaired(seat)

    def master_of(self, seat: int) -> int | None:
        """Whom the seat chose to serve last night."""
        choice = self.phases[-2].responses.get(str(seat))
        return choice.seats[0] if choice and choice.verb is MoveType.SERVE else None

    def with_board(self, **changes: Any) -> "State":
        return self._replace(board=self.board._replace(**changes))

    def with_now(self, **changes: Any) -> "State":
        return self._replace(phases=(*self.phases[:-1], self.now._replace(**changes)))

    def with_deeds(self, *deeds: AppliedAction) -> "State":
        return self.with_now(deeds=(*self.now.deeds, *deeds))
