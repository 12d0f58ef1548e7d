"""What a person is told when they are stuck. It reads only their view."""

from bunker_tui.engine.guide import Hint
from bunker_tui.engine.placeholders import filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.bots.bot import Bot
from bunker_tui.games.last_lift.legality import legal_moves
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import LiftStep
from bunker_tui.games.last_lift.text import panes
from bunker_tui.games.last_lift.text.labels import label
from bunker_tui.games.last_lift.text.menu import shortlist
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.view import LiftView


def hint(schema: WorldSchema, view: LiftView) -> Hint:
    """How things stand, then why a bot would pick one move from the menu, then that move."""
    listed_moves = shortlist(schema, view, legal_moves(schema, view))
    move = next(move for move in Bot(schema).ranked(view, seed=0) if move in listed_moves)
    line = label(schema, view, move, stakes=False)
    return Hint(_nudge(schema, view), schema.move[move.verb].why, line)


def untimely(schema: WorldSchema, view: LiftView, intent: str) -> str:
    """Why no move of this kind can be made now."""
    if view.over or view.seat not in view.waiting:
        return ""
    names, decision = Names(schema, view.puzzle), view.decision
    if decision is None:
        return schema.intent[intent].untimely or schema.story.pending.move
    facts = {
        "who": names.all(decision.seats),
        "item": names(decision.item),
        "dilemma": schema.dilemma[decision.item].title if view.step == LiftStep.DILEMMA else "",
    }
    return filled(getattr(schema.story.pending, view.step), facts)


def _nudge(schema: WorldSchema, view: LiftView) -> str:
    nudges, names, floor = (
        schema.story.nudges,
        Names(schema, view.puzzle),
        schema.numbers.power_floor,
    )
    if view.step != LiftStep.MOVE:
        return str(getattr(nudges, view.step))
    lacking = [
        f"{names(item)} ({panes.need(names, view, item)[1]})"
        for item in names.puzzle.needs
        if not view.has(item)
    ]
    if lacking:
        return filled(nudges.lacking, {"lacking": listed(lacking)})
    if unchecked := [clue for clue, note in sorted(view.notes.items()) if not note.sure]:
        return filled(nudges.unchecked, {"unchecked": names.all(unchecked)})
    return filled(nudges.early if view.power < floor else nudges.ready, {"floor": floor})
