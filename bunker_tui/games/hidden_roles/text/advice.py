"""Thinking it over: what a bot would make of a person's view, for that person alone."""

from collections.abc import Iterator

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.hidden_roles.board import Claim
from bunker_tui.games.hidden_roles.bots.belief import as_onlooker
from bunker_tui.games.hidden_roles.bots.bot import reasoned
from bunker_tui.games.hidden_roles.bots.mind import Mind
from bunker_tui.games.hidden_roles.roles import Verb
from bunker_tui.games.hidden_roles.text.teller import Teller
from bunker_tui.games.hidden_roles.view import SeatView

_SUSPECTS_NAMED = 2


def advice(teller: Teller, view: SeatView) -> Iterator[Event]:
    board, me, role, wording = view.board, view.me, view.secret.role, teller.wording
    if not role or not board.day:
        yield teller.event("too_early", Style.THOUGHT, [me])
        return
    # Not the game's seed, which is a secret, and with no feelings to colour the odds.
    mind = Mind(view, 0, teller.script.resident[me - 1].model_copy(update={"boldness": 0}))
    if mind.evil:
        table = as_onlooker(board, me, None)
        suspects = mind.ranked(board.living, table.threat)[:_SUSPECTS_NAMED]
        names = wording.players(suspects)
        yield teller.event(
            "table_view", Style.THOUGHT, [me], names=names, odds=f"{table.evil[me]:.0%}"
        )
    for seat in [] if mind.evil else mind.suspects[:_SUSPECTS_NAMED]:
        case = mind.move(Verb.ACCUSE, seat, reason=mind.truth.case_against(seat))
        yield teller.event(
            "suspect",
            Style.THOUGHT,
            [me],
            target=wording.name(seat),
            odds=f"{mind.truth.demon[seat]:.0%}",
            grounds=wording.grounds(case, seat, {**board.claims, me: Claim(role)}),
        )
    if me in board.waiting and (move := reasoned(mind)).verb is not Verb.LISTEN:
        yield teller.event("suggestion", Style.THOUGHT, [me], move=wording.label(move, role))
