"""A hint for any game, in three steps: a nudge, a clue, and the line to type."""

from bunker_tui.client.walkthrough import Typist
from bunker_tui.engine.guide import Hint
from bunker_tui.engine.outcome import Event
from bunker_tui.language.parser import Parser
from bunker_tui.match.seat import Seat
from bunker_tui.narrator.authored import narrate

LEVELS = 3


def hint_for(seat: Seat, parser: Parser) -> Hint:
    """From the world's solver, or where the state would give secrets away from the view alone."""
    world, view = seat.world, seat.view
    typist = Typist(world, parser)
    if advice := seat.advice(typist.can_type):
        command = typist.line(view, advice.action).text if advice.action else None
        return Hint(_worded(advice.nudge), _worded(advice.clue), command)
    if view.seat in view.waiting and (hint := world.presenter.hint(view)):
        return hint
    text = "The game is over." if view.over else "It is not your move, so there is nothing to do."
    return Hint(text, text, None)


def hint_text(hint: Hint, level: int) -> str:
    clue = hint.clue or hint.nudge
    text = (hint.nudge, clue, f"Type: {hint.command}" if hint.command else clue)[level - 1]
    return f"Hint {level} of {LEVELS}: {text}"


def _worded(event: Event) -> str:
    return " ".join(passage.text for passage in narrate([event], cast=()))
