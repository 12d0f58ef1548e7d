"""What one seat may know: the board, and its own secrets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.view import Ending, View
from bunker_tui.games.night_watch.board import Board, phase_name
from bunker_tui.games.night_watch.moves import Finding, SeatMove
from bunker_tui.games.night_watch.roles import EVIL, EVIL_MEET_FROM, MoveType, Role, side_of
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import State


class Secret(NamedTuple):
    """What the storyteller has told one seat. Until the first night, nothing."""

    role: Role | None = None
    was: Role | None = None
    """The minion that this demon used to be."""
    team: tuple[int, ...] = ()
    """The evil seats, with the first demon first."""
    bluffs: tuple[Role, ...] = ()
    findings: tuple[Finding, ...] = ()
    victims: tuple[Finding, ...] = ()
    """Whom it chose to kill or poison."""

    def bears_out(self, claim: SeatMove) -> bool:
        return claim.role is self.role and {*claim.findings} <= {*self.findings}


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView(View):
    me: int
    """0 for a watcher."""
    board: Board
    secret: Secret
    revealed: tuple[Role, ...]
    """Every seat's role, for a watcher, and for all once the game is over."""
    whispers: tuple[tuple[int, SeatMove], ...]
    """Those that the seat sent or received, each with its place among the board's remarks."""
    random_good: bool
    of_model: bool = field(compare=False)
    names: tuple[str, ...] = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    @property
    def known(self) -> Board:
        """The board, with the whispers that this seat has heard."""
        return self.board.with_whispers(self.whispers)


def names_in(world: WorldSchema, state: State) -> tuple[str, ...]:
    names = [resident.name for resident in world.resident[: state.board.seats]]
    for seat, given in state.names.items():
        names[int(seat) - 1] = given.name or names[int(seat) - 1]
    return tuple(names)


def seat_number(board: Board, seat: str) -> int:
    """0 if there is no such seat."""
    number = int(seat) if seat.isdecimal() and len(seat) <= 2 else 0
    return number if number <= board.seats else 0


def seat_view(world: WorldSchema, state: State, seat: str) -> SeatView:
    board = state.board
    me = seat_number(board, seat)
    secret = secret_of(state, me) if me and board.phase else Secret()
    sees_all = seat == WATCHER or board.winner is not None
    asides: Sequence[int] = [*state.asides.values()] if sees_all else [state.asides.get(seat, 0)]
    ending = None
    if board.winner:
        wins = not me or side_of(secret.role) is board.winner
        ending = Ending(board.winner.value, world.label(f"{board.winner}_wins"), wins)
    return SeatView(
        seat=seat,
        turn=state.moves + sum(asides),
        phase=phase_name(board.phase),
        title=world.phase_title(board.phase),
        waiting=tuple(map(str, board.waiting)),
        ending=ending,
        over=ending is not None,
        me=me,
        board=board,
        secret=secret,
        revealed=tuple(map(state.role, board.everyone)) if sees_all else (),
        whispers=tuple((at, m) for at, m in state.whispered if sees_all or me in (m.by, *m.to)),
        random_good=state.random_good,
        of_model=me in state.models,
        names=names_in(world, state),
        notes=tuple(note.text for note in state.said.notes if note.by == me),
    )


def secret_of(state: State, me: int) -> Secret:
    role, key = state.told_role(me), str(me)
    nights = state.phases[1::2]
    if role not in EVIL:
        return Secret(role, findings=tuple(n.findings[key] for n in nights if key in n.findings))
    roles = state.deal.roles
    first = roles[me - 1]
    team = [seat for seat, held in enumerate(roles, 1) if held in EVIL]
    team.sort(key=lambda seat: roles[seat - 1] is not Role.MIMIC)
    return Secret(
        role,
        was=first if first is not role else None,
        team=tuple(team) if len(roles) >= EVIL_MEET_FROM else (),
        bluffs=state.deal.bluffs if first is Role.MIMIC else (),
        victims=tuple(
            Finding(night, move.seats)
            for night, phase in enumerate(nights)
            if (move := phase.responses.get(key)) and move.verb is not MoveType.SLEEP
        ),
    )
