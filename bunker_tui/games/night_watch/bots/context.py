"""What one bot knows and believes at one moment, and the reasons that it can give aloud."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from bunker_tui.engine.chance import Chance
from bunker_tui.games.night_watch.board import Board
from bunker_tui.games.night_watch.bots.belief import Belief, as_good, in_truth
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.grounds import AGAINST, IN_FAVOUR, checked, sound_reasons
from bunker_tui.games.night_watch.moves import Plan, Reason, SeatMove, Why
from bunker_tui.games.night_watch.pacts import promises
from bunker_tui.games.night_watch.roles import EVIL, INFORMED, OPINIONS, REPLIES, MoveType, Role
from bunker_tui.games.night_watch.schema import Resident
from bunker_tui.games.night_watch.view import SeatView

_BUSY_TABLE = 7
"""From this many seats up, a bot can't keep everyone's findings in mind. It evens the sides."""
_CALM = {5: 150, 6: 150, 7: 150, 8: 60, 9: 90, 10: 90}
"""By the number of seats. Boldness divided by this is how far feelings colour suspicion."""
_CITING = (Why.POINTED, Why.CLEARED)
_GLARING = (Why.CONFESSED, Why.RIVAL, Why.CHANGED, Why.BROKE)
_PLAINLY_EVIL = 0.85
_LEAST_SUSPICION = 0.05
_CONVICTION = 0.5


@lru_cache(maxsize=16)
def _dislikes(seed: int, me: int, seats: int) -> list[float]:
    """From -1 to 1 for each seat, all game. Without them, bots that knew the same would agree."""
    chance = Chance(seed, "dislikes", me)
    return [2 * chance.fraction() - 1 for _ in range(seats + 1)]


class BotContext:
    def __init__(
        self, view: SeatView, seed: int, resident: Resident, careful: bool = False
    ) -> None:
        """A `careful` one overlooks nothing."""
        self.view, self.seed, self.resident = view, seed, resident
        self.board, self.me = view.board, view.me
        self.evil = view.secret.role in EVIL
        self.known = view.known
        self._dislike = _dislikes(seed, view.me, view.board.seats)
        self._careful = careful

    @cached_property
    def claim(self) -> Claim | None:
        return self.board.claims.get(self.me)

    @cached_property
    def evidence(self) -> Board:
        """The board, with what it has been whispered. Plans with its own side are no evidence."""
        team, me = self.view.secret.team, self.me
        heard = [(at, m) for at, m in self.view.whispers if m.by != me and m.by not in team]
        board, missed = self.board.with_whispers(heard), self._overlooked()
        remarks = (
            m._replace(findings=()) if m.findings and m.by in missed else m for m in board.remarks
        )
        return board._replace(remarks=tuple(remarks)) if missed else board

    def _overlooked(self) -> set[int]:
        """Whose findings it has let slip: all but the latest, today's cited and those naming it."""
        board = self.board
        if self._careful or board.seats < _BUSY_TABLE:
            return set()
        reports = [move for move in board.remarks if move.findings and move.role in INFORMED]
        cited = [m.reason for m in board.today if m.verb in OPINIONS and m.why in _CITING]
        named = [m.by for m in reports if any(self.me in each.seats for each in m.findings)]
        latest = [move.by for move in reports[-1:]]
        kept = {self.me, *latest, *named, *(reason.witness for reason in cited if reason)}
        return {move.by for move in reports} - kept

    @cached_property
    def said(self) -> list[SeatMove]:
        """Its own statements today, whispers included."""
        return self.known.said_today(self.me)

    @cached_property
    def truth(self) -> Belief:
        return in_truth(self.evidence, self.me, self.view.secret)

    @cached_property
    def face(self) -> Belief:
        """The belief that it argues from. For an evil bot, that of whoever it pretends to be."""
        return as_good(self.evidence, self.me, self.claim) if self.evil else self.truth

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
        """The same all through a phase, so that asking twice does not change the answer."""
        return Chance(self.seed, "bot", self.me, self.board.phase, *purpose)

    def ranked(self, seats: Iterable[int], score: Callable[[int], float]) -> list[int]:
        """Highest first, with ties left to chance."""
        return sorted(seats, key=lambda seat: (-round(score(seat), 9), self._dislike[seat]))

    def ally(self, seat: int) -> bool:
        return self.evil and self.truth.evil[seat] > 0.5

    def suspicion(self, seat: int) -> float:
        """The evidence, coloured by its own feelings: the more so, the bolder it is."""
        sway = self.resident.boldness / _CALM[self.board.seats]
        return self.face.threat(seat) * max(1 + self._feeling(seat) * sway, _LEAST_SUSPICION)

    def _feeling(self, seat: int) -> float:
        """Once it has answered an argument about the seat, its feelings follow what it said."""
        dislike = self._dislike[seat]
        if any(m.verb in REPLIES and m.seats == (seat,) and not m.plan for m in self.said):
            return max(dislike, _CONVICTION) if self.doubts(seat) else min(dislike, 0)
        return max(dislike, 0) if self.face.evil[seat] > _PLAINLY_EVIL else dislike

    def standing(self, seat: int) -> float:
        """Its suspicion of the seat, as a share of the greatest that this bot would admit to."""
        return round(self.suspicion(seat) / max(self.suspicion(self.suspects[0]), 1e-9), 9)

    def move(self, verb: MoveType, *seats: int, reason: Reason | None = None) -> SeatMove:
        return SeatMove(self.me, verb, self.board.phase, seats, reason=reason)

    def has_said(self, verb: MoveType, *seats: int) -> bool:
        """Today, and about these seats if any are given."""
        return any(move.verb is verb and seats in ((), move.seats) for move in self.said)

    def is_new(self, move: SeatMove) -> bool:
        """Whether it has not made this very statement before, on any day."""
        own = (old for old in self.known.remarks if old.by == move.by and old.verb is move.verb)
        return all(old._replace(phase=move.phase) != move for old in own)

    def pledged(self, plan: Plan, phase: int | None = None) -> list[int]:
        """The seats about which it has agreed to this plan, by default today."""
        phase = self.board.phase if phase is None else phase
        mine = (each.agreement for each in promises(self.known) if each.by == self.me)
        return [move.seats[0] for move in mine if move.plan is plan and move.phase == phase]

    def doubts(self, seat: int) -> bool:
        """Whether it would say that the seat looks evil."""
        return self.face.stands_out(seat) and not self.ally(seat)

    def against(self, verb: MoveType, seat: int) -> SeatMove:
        reason = self._sayable(seat, self.face.case_against(seat))
        if reason.why is Why.ELIMINATION:  # Where clues pile up, none of them alone moves the odds.
            reason = next(iter(sound_reasons(self.board, seat, _GLARING)), reason)
        return self.move(verb, seat, reason=reason)

    def in_favour(self, seat: int) -> Reason:
        return self._sayable(seat, self.face.case_for(seat))

    def _sayable(self, seat: int, reason: Reason) -> Reason:
        """It does not implicate an ally, and only hints at what is not public."""
        why, witness = reason.why, reason.witness
        if why is Why.VOTES and witness and self.ally(witness):
            return Reason(Why.ELIMINATION)
        if why in (*AGAINST, *IN_FAVOUR):
            if checked(self.board, seat, reason) == reason:
                return reason
            if why is Why.CONFESSED:
                return Reason(Why.PLOTTED)
            told = why is Why.CHANGED or (why is Why.RIVAL and seat not in self.board.claims)
            return Reason(Why.TOLD if told else Why.PRIVATE)
        if why in (Why.MISFIT, Why.FITS) and self.board.stories.silent(seat):
            return Reason(Why.TOLD if why is Why.MISFIT else Why.PRIVATE)
        if why in (Why.ACCUSED, Why.VOUCHED) and all(
            move.by != witness or seat not in move.seats for move in self.board.remarks
        ):
            return Reason(Why.PRIVATE)
        return reason
