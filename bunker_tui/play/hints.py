"""A hint for any game, in three steps: a nudge, a clue, and the line to type."""

from typing import Any

from bunker_tui.engine.guide import Hint
from bunker_tui.engine.outcome import Event
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.text import listed
from bunker_tui.narrator.authored import narrate
from bunker_tui.parser.parser import Parser
from bunker_tui.play.walkthrough import typed

_OPTIONS_NAMED = 3


def hint_for(world: AnyWorld, parser: Parser, state: Any, view: View, seed: int) -> Hint:
    if world.guide is None:
        return _from_the_bot(world, view, seed)
    nudge, clue, action = world.guide.advise(state)
    command = typed(world, parser, view, action).line if action else None
    return Hint(_worded(nudge), _worded(clue), command)


def _worded(event: Event) -> str:
    return " ".join(passage.text for passage in narrate([event], cast=()))


def _from_the_bot(world: AnyWorld, view: View, seed: int) -> Hint:
    """A bot sees only the view, so its advice gives no secret away."""
    if world.bot is None or view.seat not in view.waiting:
        text = (
            "The game is over." if view.over else "It is not your move, so there is nothing to do."
        )
        return Hint(text, text, None)
    if own := world.presenter.hint(view):
        return own
    action = world.bot(view, seed)
    kinds = list(dict.fromkeys(legal.verb.replace("_", " ") for legal in world.rules.legal(view)))
    kind = action.verb.replace("_", " ")
    few = sorted([kind, *[other for other in kinds if other != kind][: _OPTIONS_NAMED - 1]])
    label = world.presenter.label(view, action)
    return Hint(
        f"Go by what you know so far. Worth weighing now: {listed(few, 'or')}.",
        f"A bot in your seat, knowing only what you know, would choose this kind of move: {kind}.",
        label,
    )
