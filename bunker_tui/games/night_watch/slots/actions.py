"""The actions that a statement may mean: a look-up, a name, a note or a move."""

import re

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.delta import sparse
from bunker_tui.engine.vocabulary import Cost, Stance, Statement
from bunker_tui.games.night_watch.actions import to_action
from bunker_tui.games.night_watch.roles import REPLIES, MoveType
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.slots.moves import Interpreter
from bunker_tui.games.night_watch.view import SeatView

_EMAIL = re.compile(r"[^\s<(,]+@[^\s>),]+")
_AROUND_A_NAME = " <>(),.!:"
_WORDS_IN_A_NAME = 4
_CLAUSE_END = re.compile(r"[,;!?] ")


def actions_for(world: WorldSchema, view: SeatView, said: Statement) -> list[Action]:
    """An illegal one is welcome, since the rules refuse it with its reason."""
    intent, text = world.intent.get(said.intent), said.one("text") or ""
    if said.private and intent and intent.cost is Cost.ANSWER:
        said = said._replace(intent=OTHER)  # It is said to someone, so it looks nothing up.
    elif intent and intent.page:
        named = (said.one(slot) for slot in ("who", "role", "villain"))
        return [Action(MoveType.RECALL.value, next(filter(None, named), intent.page))]
    if said.intent == "register":
        return _registration(text) if said.stance is not Stance.ASKED else []
    if said.intent in ("note", "say"):
        whisper = sparse(whisper=said.private and said.addressee)
        return [Action(said.intent, args=whisper if said.intent == "say" else {}, words=text)]
    if text:  # A command's target, which is nobody's name. It may still be a seat's number.
        return (
            [] if " " in text or said.stance is not Stance.ASSERTED else [Action(said.intent, text)]
        )
    moves = Interpreter(view, said).moves()
    if said.private and said.addressee:
        ear = (int(said.addressee),)
        moves = [m if m.verb in REPLIES else m._replace(to=ear, private=True) for m in moves]
    return [to_action(move) for move in moves]


def _registration(text: str) -> list[Action]:
    email = _EMAIL.search(text)
    # What follows a comma is chat, as in "Kit, hi all".
    name = _CLAUSE_END.split(_EMAIL.sub("", text).strip(_AROUND_A_NAME))[0]
    if len(name.split()) > _WORDS_IN_A_NAME:
        return []
    return [Action(MoveType.REGISTER.value, args=sparse(name=name, email=email and email[0]))]
