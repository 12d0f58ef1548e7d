"""What a seat's lines can name and mean now."""

from collections.abc import Sequence

from bunker_tui.engine.placeholders import filled
from bunker_tui.engine.vocabulary import NUMBER, TEXT, Intent, Noun, Scope, Slot, Vocabulary
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.pacts import open_proposal
from bunker_tui.games.night_watch.roles import EVIL, MoveType, night_verb
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.view import SeatView

CHARACTER, ROLE, VILLAIN = "character", "role", "villain"
SLOTS = {
    "who": Slot(CHARACTER),
    "to": Slot(CHARACTER, many=True),
    "people": Slot(CHARACTER, many=True),
    "witness": Slot(CHARACTER),
    "role": Slot(ROLE),
    "roles": Slot(ROLE, many=True),
    "shown": Slot(ROLE),
    # A kind of its own, since "Dov is the Mimic" and "Dov is the Warden" are opposites.
    "villain": Slot(VILLAIN),
    "count": Slot(NUMBER),
    "text": Slot(TEXT),
}
_EXPECTED = 0.1
"""The bonus for an intent that answers what the seat has just been asked."""


def vocabulary(world: WorldSchema) -> Vocabulary:
    intents = {
        name: Intent(
            name,
            text.label,
            tuple(text.examples),
            text.meaning,
            text.group,
            cost=text.cost,
            stances=frozenset(text.stances),
            opposite=text.opposite,
            commands=tuple(text.commands),
        )
        for name, text in world.intent.items()
    }
    return Vocabulary(intents, cast=frozenset({world.storyteller}), slots=SLOTS)


def scope(world: WorldSchema, view: SeatView) -> Scope:
    nouns = []
    for seat, name in enumerate(view.names, 1):
        numbered = [filled(each, {"number": seat}) for each in world.seat_words]
        phrases = dict.fromkeys([name.lower(), *_short_names(name, view.names), *numbered])
        nouns.append(Noun(str(seat), name, tuple(phrases), CHARACTER))
    for role, text in world.role.items():
        kind = VILLAIN if role in EVIL else ROLE
        nouns.append(Noun(role.value, text.name, (text.name.lower(), *text.words), kind))
    step = view.board.step
    you, it = last_speaker(view), last_subject(view)
    return Scope(
        tuple(nouns),
        intents=frozenset(name for name, text in world.intent.items() if step in text.steps),
        me=view.seat,
        you=str(you) if you else None,
        it=str(it) if it else None,
        favoured=dict.fromkeys(_expected(view), _EXPECTED),
    )


def last_speaker(view: SeatView) -> int | None:
    """Whom a line is for if it names nobody: the nominee, or else whoever it would answer."""
    board = view.board
    if board.trial and board.trial.nominee != view.me:
        return board.trial.nominee
    to_me = [m for m in view.known.today if view.me in (*m.addressed, *m.seats)]
    aloud = [m for m in board.remarks if m.verb is not MoveType.WHISPER]
    spoke = [*aloud, *to_me[-1:]] if board.cues else aloud
    return next((move.by for move in reversed(spoke) if move.by != view.me), None)


def last_subject(view: SeatView) -> int | None:
    """Whom "he" or "she" means: the nominee, or else whoever was last talked about."""
    board = view.board
    if board.trial and board.trial.nominee != view.me:
        return board.trial.nominee
    about = (move.seats[0] for move in reversed(view.known.today) if move.seats and not move.topic)
    return next((seat for seat in about if seat != view.me), None)


def _expected(view: SeatView) -> tuple[str, ...]:
    if view.board.step is PhaseStep.NIGHT:
        return (
            ("choose",)
            if night_verb(view.secret.role, view.board.day) is not MoveType.SLEEP
            else ()
        )
    if view.board.step is PhaseStep.VOTE:
        return () if view.board.cues else ("vote", "abstain")
    return ("agree", "disagree") if open_proposal(view.known, view.me) else ()


def _short_names(name: str, names: Sequence[str]) -> list[str]:
    """The parts of a name that are enough on their own: not "the", nor one that is shared."""
    parts = [part for each in names for part in each.lower().split()]
    own = [part for part in name.lower().split() if parts.count(part) == 1]
    return [part for part in own if len(part) > 2 and part != "the"]
