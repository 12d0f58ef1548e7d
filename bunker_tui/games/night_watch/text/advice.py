"""What a bot would make of a person's view, for that person alone."""

from dataclasses import replace

from bunker_tui.engine.placeholders import filled
from bunker_tui.games.night_watch.board import Claim, Move
from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.bot import reasoned
from bunker_tui.games.night_watch.bots.mind import Mind
from bunker_tui.games.night_watch.legality import legal_moves
from bunker_tui.games.night_watch.roles import Verb
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView

_SUSPECTS_NAMED = 2


class Adviser:
    def __init__(self, script: WorldSchema, view: SeatView) -> None:
        self._script, self._view = script, view
        self._wording = Wording(script, view.board, view.names)
        # Not the game's seed, which is a secret, and with no feelings to colour the odds.
        resident = script.resident[view.me - 1].model_copy(update={"boldness": 0})
        self._mind = Mind(view, 0, resident)

    def thoughts(self) -> list[str]:
        view = self._view
        if view.me not in view.board.waiting or not view.board.day:
            return self.odds()
        move = self._wording.label(self.move(), view.secret)
        return [*self.odds(), self._line("suggestion", move=move)]

    def odds(self) -> list[str]:
        mind, board, wording = self._mind, self._view.board, self._wording
        role = self._view.secret.role
        if not role or not board.day:
            return [self._line("too_early")]
        if mind.evil:
            table = as_onlooker(board, mind.me, None)
            names = wording.players(mind.ranked(board.living, table.threat)[:_SUSPECTS_NAMED])
            return [self._line("table_view", names=names, odds=f"{table.evil[mind.me]:.0%}")]
        claims, lines = {**board.claims, mind.me: Claim(role)}, []
        for seat in mind.ranked(mind.others, mind.truth.demon.__getitem__)[:_SUSPECTS_NAMED]:
            case = mind.move(Verb.ACCUSE, seat, reason=mind.truth.case_against(seat))
            odds, grounds = f"{mind.truth.demon[seat]:.0%}", wording.grounds(case, seat, claims)
            lines.append(
                self._line("suspect", target=wording.name(seat), odds=odds, grounds=grounds)
            )
        return lines

    def move(self) -> Move:
        """The nearest thing on offer to what a bot would do. For a seat that is waited on."""
        mind, offered = self._mind, legal_moves(self._view)
        wanted = reasoned(mind)
        if wanted.verb is Verb.LISTEN:
            unprompted = mind.view.board._replace(cues=())
            wanted = reasoned(Mind(replace(mind.view, board=unprompted), 0, mind.resident))
        alike = [move for move in offered if (move.verb, move.role) == (wanted.verb, wanted.role)]
        same = [m for m in alike if (m.seats, m.findings) == (wanted.seats, wanted.findings)]
        return (same or alike or offered)[0]

    def _line(self, key: str, **facts: str) -> str:
        return filled(self._script.tell[key][0], facts)
