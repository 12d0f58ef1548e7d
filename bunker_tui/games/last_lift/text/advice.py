"""What a person is told when they are stuck. It reads only their view."""

from bunker_tui.engine.guide import Hint
from bunker_tui.engine.placeholders import filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.bots.bot import Bot
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import Step
from bunker_tui.games.last_lift.text import menu, panes
from bunker_tui.games.last_lift.text.wording import Names
from bunker_tui.games.last_lift.view import LiftView


def hint(book: WorldSchema, view: LiftView) -> Hint:
    """How things stand, then the reason for the move that a bot would make, then the move."""
    move = Bot(book).choose(view, seed=0)
    line = menu.label(book, view, move).partition(" (")[0]
    return Hint(_nudge(book, view), book.move[move.verb].why, line)


def untimely(book: WorldSchema, view: LiftView, intent: str) -> str:
    """Why no move of this kind can be made now."""
    if view.over or view.seat not in view.waiting:
        return ""
    names, matter = Names(book, view.puzzle), view.matter
    if matter is None:
        return book.intent[intent].untimely or book.story.pending.move
    facts = {
        "who": names.all(matter.seats),
        "item": names(matter.item),
        "dilemma": book.dilemma[matter.item].title if view.step == Step.DILEMMA else "",
    }
    return filled(getattr(book.story.pending, view.step), facts)


def _nudge(book: WorldSchema, view: LiftView) -> str:
    nudges, names, floor = book.story.nudges, Names(book, view.puzzle), book.numbers.power_floor
    if view.step != Step.MOVE:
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
