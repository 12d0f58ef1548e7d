"""A hint for any game, in three steps: a nudge, a clue, and the line to type."""

from typing import Any

from bunker_tui.client.walkthrough import typed
from bunker_tui.engine.guide import Hint
from bunker_tui.engine.outcome import Event
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.narrator.authored import narrate
from bunker_tui.parser.parser import Parser


def hint_for(world: AnyWorld, parser: Parser, state: Any, view: View) -> Hint:
    if world.guide is None:
        return _from_the_view(world, view)
    nudge, clue, action = world.guide.advise(state)
    command = typed(world, parser, view, action).line if action else None
    return Hint(_worded(nudge), _worded(clue), command)


def _worded(event: Event) -> str:
    return " ".join(passage.text for passage in narrate([event], cast=()))


def _from_the_view(world: AnyWorld, view: View) -> Hint:
    """In a group game, where the state would give secrets away."""
    if view.seat in view.waiting and (hint := world.presenter.hint(view)):
        return hint
    text = "The game is over." if view.over else "It is not your move, so there is nothing to do."
    return Hint(text, text, None)
