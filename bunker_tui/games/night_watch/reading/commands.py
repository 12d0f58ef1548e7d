"""Lines that need no understanding: a name, a note, or a verb followed only by its targets."""

import re

from bunker_tui.engine.action import Action
from bunker_tui.games.night_watch.actions import AIMED
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.moves import SeatMove
from bunker_tui.games.night_watch.reading.sentence import asks, hedges, plain_words
from bunker_tui.games.night_watch.roles import NIGHT_VERBS, MoveType, claimable, night_verb
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView

_EMAIL = re.compile(r"[^\s<(,]+@[^\s>),]+")
_WRAPPING = " <>(),.!:\"'“”"
_WORD = re.compile(r"-?\d+|[^\W\d]+(?:['’-]\w+)*")


def command(world: WorldSchema, view: SeatView, line: str) -> Action | None:
    if line.isdecimal() or not line:
        return None
    for verb in (MoveType.NOTE, MoveType.SAY):
        for phrase in world.command[verb]:
            if found := re.fullmatch(rf"{re.escape(phrase)}(?:[\s:]+(.*))?", line, re.I | re.S):
                return Action(verb.value, words=found[1] or "")
    words = " ".join(_WORD.findall(line.casefold().replace("’", "'")))
    for subject, phrases in world.subject.items():
        if words == subject or (words in phrases and view.board.step is not PhaseStep.REGISTER):
            return Action(MoveType.RECALL.value, subject, words=line)
    if view.board.step is PhaseStep.REGISTER:
        return None if line.endswith("?") else _registration(world, line)
    if asks(world, line):
        return None
    if verb_meant := _short_answer(world, view, words):
        return Action(verb_meant.value, words=line)
    return _order(world, view, words, line)


def _short_answer(world: WorldSchema, view: SeatView, words: str) -> MoveType | None:
    """A bare yes or no answers whatever the step asks."""
    step, no = view.board.step, words in world.words["no"]
    if step is PhaseStep.VOTE:
        return MoveType.VOTE if words in world.words["yes"] else MoveType.ABSTAIN if no else None
    if step is PhaseStep.NOMINATE and not view.board.cue_for(view.me):
        return MoveType.PASS if no or words in world.words["content"] else None
    return MoveType.DEFEND if no and step is PhaseStep.DEFENCE else None


def _order(world: WorldSchema, view: SeatView, words: str, line: str) -> Action | None:
    for verb, phrases in world.command.items():
        for phrase in phrases:
            if words == phrase or words.startswith(f"{phrase} "):
                rest = words.removeprefix(phrase).strip()
                if action := _with_targets(world, view, verb, rest, line):
                    return action
    verb = night_verb(view.secret.role, view.board.day)
    if view.board.step is PhaseStep.NIGHT and verb is not MoveType.SLEEP:
        return _with_targets(world, view, verb, words, line)
    return None


def confirmation(world: WorldSchema, view: SeatView, move: SeatMove, action: Action) -> str:
    """There is no undo, so a guess must not spend a shot or a night, or give a role away."""
    if not action.words or _is_plainly_meant(world, view, move, action):
        return ""
    names = list(view.names)
    if move.verb is MoveType.REGISTER:
        names[move.by - 1] = str(action.args.get("name") or names[move.by - 1])
    label = Wording(world, view.board, names).label(move, view.secret)
    return world.label("confirm", move=label)


def _is_plainly_meant(world: WorldSchema, view: SeatView, move: SeatMove, action: Action) -> bool:
    line, words = action.words.casefold(), world.words
    for name in view.names:  # Someone may be called Will.
        line = re.sub(rf"\b{re.escape(name.casefold())}\b", "", line)
    if move.verb is MoveType.REGISTER:
        chatter = (*words["greeting"], *words["yes"], *words["no"], *words["start"])
        return str(action.args.get("name")).casefold() not in chatter
    if move.verb in NIGHT_VERBS.values():
        unsure = {*words["negation"], *words["stance"]} & {*plain_words(line)}
        return not unsure and not hedges(world, line)
    if move.verb in (MoveType.NOMINATE, MoveType.SHOOT):
        return any(stem in line for stem in words[move.verb]) and not hedges(world, line)
    claim = view.board.claims.get(move.by)
    if move.role and not (claim and claim.role is move.role):
        text = world.role[move.role]
        # "I may be drunk" is no claim to be the role that goes by that word.
        aliases = text.words if move.role in claimable(view.board.seats) else ()
        named = any(word in line for word in (*words[move.verb], text.name.casefold(), *aliases))
        if text.name.casefold() not in line and {*words["negation"]} & {*plain_words(line)}:
            return False
        return named and not asks(world, line)
    return True


def _registration(world: WorldSchema, line: str) -> Action:
    email = _EMAIL.search(line)
    name = _EMAIL.sub("", line).strip(_WRAPPING)
    for phrase in (*world.words["greeting"], *world.words["introduction"]):
        if re.match(rf"{re.escape(phrase)}[\s,.!:]", name.replace("’", "'"), re.I):
            name = name[len(phrase) :].strip(_WRAPPING)
    for phrase in world.words["courtesy"]:
        name = re.sub(rf"[\s,]+{re.escape(phrase)}$", "", name, flags=re.I)
    args = {"name": name} if name else {}
    return Action(
        MoveType.REGISTER.value, args=args | ({"email": email[0]} if email else {}), words=line
    )


def _with_targets(
    world: WorldSchema, view: SeatView, verb: MoveType, rest: str, line: str
) -> Action | None:
    if verb not in (*AIMED, MoveType.INSPECT, MoveType.VOTE):
        return None if rest else Action(verb.value, words=line)
    for seat, name in sorted(enumerate(view.names, 1), key=lambda each: -len(each[1])):
        rest = re.sub(rf"(?<!\S){re.escape(name.casefold())}(?!\S)", str(seat), rest)
    ignored = (*world.words["seat"], *world.words["joining"])
    targets = [
        str(view.me) if word in world.words["self"] else word
        for word in rest.split()
        if word not in ignored
    ]
    if not all(target.lstrip("-").isdecimal() for target in targets):
        return None
    if verb is MoveType.INSPECT and len(targets) == 2:
        return Action(verb.value, args={"targets": targets}, words=line)
    trial = view.board.trial
    if verb is MoveType.KILL and trial and trial.voters and targets == [str(trial.nominee)]:
        verb = MoveType.VOTE
    if len(targets) == 1 and verb is not MoveType.INSPECT:
        return Action(verb.value, targets[0], words=line)
    return None
