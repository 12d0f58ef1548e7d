"""One bot's grasp of the game at one moment: whom it would see dead, and what it can say why."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.board import Claim, Reason, SeatMove, Why
from bunker_tui.games.night_watch.bots.belief import Belief, as_good, in_truth
from bunker_tui.games.night_watch.lies import untold
from bunker_tui.games.night_watch.roles import EVIL, MoveType, Role
from bunker_tui.games.night_watch.schema import Resident
from bunker_tui.games.night_watch.view import SeatView


@lru_cache(maxsize=16)
def _dislikes(seed: int, me: int, seats: int) -> list[float]:
    """From -1 to 1 for each seat, all game. Without them, bots that knew the same would agree."""
    chance = Chance(seed, "dislikes", me)
    return [2 * chance.fraction() - 1 for _ in range(seats + 1)]


class BotContext:
    def __init__(self, view: SeatView, seed: int, resident: Resident) -> None:
        self.view, self.seed, self.resident = view, seed, resident
        self.board, self.me = view.board, view.me
        self.evil = view.secret.role in EVIL
        self._dislike = _dislikes(seed, view.me, view.board.seats)

    @cached_property
    def claim(self) -> Claim | None:
        return self.board.claims.get(self.me)

    @cached_property
    def truth(self) -> Belief:
        return in_truth(self.board, self.me, self.view.secret)

    @cached_property
    def face(self) -> Belief:
        """The belief that it argues from. For an evil bot, that of whoever it pretends to be."""
        return as_good(self.board, self.me, self.claim) if self.evil else self.truth

    @cached_property
    def others(self) -> list[int]:
        return [seat for seat in self.board.living if seat != self.me]

    @cached_property
    def suspects(self) -> list[int]:
        """The living whom it would name, the first choice first."""
        fair_game = [seat for seat in self.others if not self.ally(seat)] or self.others
        return self.ranked(fair_game, self.suspicion)

    @property
    def public_role(self) -> Role | None:
        return self.claim.role if self.claim else None

    def chance(self, *purpose: str | int) -> Chance:
        """The same all through a phase, so that asking twice does not change its bot."""
        return Chance(self.seed, "bot", self.me, self.board.phase, *purpose)

    def ranked(self, seats: Iterable[int], score: Callable[[int], float]) -> list[int]:
        """Highest first, with ties left to chance."""
        return sorted(seats, key=lambda seat: (-round(score(seat), 9), self._dislike[seat]))

    def ally(self, seat: int) -> bool:
        return self.evil and self.truth.evil[seat] > 0.5

    def suspicion(self, seat: int) -> float:
        """The evidence, coloured by its own feelings: the more so, the bolder it is."""
        return self.face.threat(seat) * (1 + self._dislike[seat] * self.resident.boldness / 150)

    def standing(self, seat: int) -> float:
        """Its suspicion of the seat, as a share of the greatest that this bot would admit to."""
        return round(self.suspicion(seat) / max(self.suspicion(self.suspects[0]), 1e-9), 9)

    def move(self, verb: MoveType, *seats: int, reason: Reason | None = None) -> SeatMove:
        return SeatMove(self.me, verb, self.board.phase, seats, reason=reason)

    def against(self, verb: MoveType, seat: int) -> SeatMove:
        return self.move(verb, seat, reason=self._sayable(self.face.case_against(seat)))

    def in_favour(self, seat: int) -> Reason:
        return self._sayable(self.face.case_for(seat))

    def _sayable(self, reason: Reason) -> Reason:
        """It does not implicate an ally, and only hints at what it is holding back."""
        if reason.why is Why.VOTES and reason.witness and self.ally(reason.witness):
            return Reason(Why.ELIMINATION)
        hidden = not self.evil and (not self.claim or untold(self.view))
        return Reason(Why.PRIVATE) if hidden and reason.witness == self.me else reason
