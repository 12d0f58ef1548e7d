"""What a bot would make of a person's view, for that person alone."""

from dataclasses import replace

from bunker_tui.engine.placeholders import filled
from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.bot import reasoned
from bunker_tui.games.night_watch.bots.context import BotContext
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.legal_moves import legal_moves
from bunker_tui.games.night_watch.moves import SeatMove
from bunker_tui.games.night_watch.roles import MoveType
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView

_SUSPECTS_NAMED = 2


class Adviser:
    def __init__(self, world: WorldSchema, view: SeatView) -> None:
        self._world, self._view = world, view
        self._wording = Wording(world, view.board, view.names)
        # Not the game's seed, which is a secret, and with no feelings to colour the odds.
        resident = world.resident[view.me - 1].model_copy(update={"boldness": 0})
        self._bot = BotContext(view, 0, resident, careful=True)

    def thoughts(self) -> list[str]:
        view = self._view
        if view.me not in view.board.waiting or not view.board.day:
            return self.odds()
        move = self._wording.label(self.move(), view.secret)
        return [*self.odds(), self._line("suggestion", move=move)]

    def odds(self) -> list[str]:
        bot, board, wording = self._bot, self._view.board, self._wording
        role = self._view.secret.role
        if not role or not board.day:
            return [self._line("too_early")]
        if bot.evil:
            table = as_onlooker(board, bot.me, None)
            names = wording.players(bot.ranked(board.living, table.threat)[:_SUSPECTS_NAMED])
            return [self._line("table_view", names=names, odds=f"{table.evil[bot.me]:.0%}")]
        claims, lines = {**board.claims, bot.me: Claim(role)}, []
        for seat in bot.ranked(bot.others, bot.truth.demon.__getitem__)[:_SUSPECTS_NAMED]:
            case = bot.move(MoveType.ACCUSE, seat, reason=bot.truth.case_against(seat))
            odds, grounds = f"{bot.truth.demon[seat]:.0%}", wording.grounds(case, seat, claims)
            lines.append(
                self._line("suspect", target=wording.name(seat), odds=odds, grounds=grounds)
            )
        return lines

    def move(self) -> SeatMove:
        """The nearest thing on offer to what a bot would do. For a seat that is waited on."""
        bot, offered = self._bot, legal_moves(self._view)
        wanted = reasoned(bot)
        if wanted.verb is MoveType.LISTEN:
            trial = bot.board.trial and bot.board.trial._replace(askers=())
            unprompted = bot.board._replace(cues=(), trial=trial)
            wanted = reasoned(
                BotContext(replace(bot.view, board=unprompted), 0, bot.resident, careful=True)
            )

        def likeness(move: SeatMove) -> tuple[bool, ...]:
            parts = ("verb", "private", "role", "plan", "seats", "findings", "roles", "topic", "to")
            return tuple(getattr(move, part) == getattr(wanted, part) for part in parts)

        best = max(offered, key=likeness)
        return best if all(likeness(best)[:4]) else offered[0]

    def _line(self, key: str, **facts: str) -> str:
        return filled(self._world.tell[key][0], facts)
