"""Lines that need no understanding: a name, a note, or a verb followed only by its targets."""

import re

from bunker_tui.engine.action import Action
from bunker_tui.games.hidden_roles.board import Move, Step
from bunker_tui.games.hidden_roles.moves import AIMED
from bunker_tui.games.hidden_roles.roles import Verb, night_verb
from bunker_tui.games.hidden_roles.script import Script
from bunker_tui.games.hidden_roles.text.wording import Wording
from bunker_tui.games.hidden_roles.view import SeatView

_EMAIL = re.compile(r"[^\s<(,]+@[^\s>),]+")
_WORD = re.compile(r"-?\d+|[^\W\d]+(?:['’-]\w+)*")


def command(script: Script, view: SeatView, line: str) -> Action | None:
    if line.isdecimal() or not line:
        return None
    for verb in (Verb.NOTE, Verb.SAY):
        for phrase in script.command[verb]:
            if found := re.fullmatch(rf"{re.escape(phrase)}(?:[\s:]+(.*))?", line, re.I | re.S):
                return Action(verb.value, words=found[1] or "")
    if view.board.step is Step.REGISTER:
        return _registration(script, line)
    words = " ".join(_WORD.findall(line.casefold().replace("’", "'")))
    if view.board.step is Step.VOTE:
        for answer, verb in (("yes", Verb.VOTE), ("no", Verb.ABSTAIN)):
            if words in script.words[answer]:
                return Action(verb.value, words=line)
    return _order(script, view, words, line)


def _order(script: Script, view: SeatView, words: str, line: str) -> Action | None:
    for verb, phrases in script.command.items():
        for phrase in phrases:
            if words == phrase or words.startswith(f"{phrase} "):
                rest = words.removeprefix(phrase).strip()
                if action := _with_targets(script, view, verb, rest, line):
                    return action
    verb = night_verb(view.secret.role, view.board.day)
    if view.board.step is Step.NIGHT and verb is not Verb.SLEEP:
        return _with_targets(script, view, verb, words, line)
    return None


def confirmation(script: Script, view: SeatView, move: Move, words: str) -> str:
    """There is no undo, so a guess must not spend a shot or a nomination, or give a role away."""
    new_role = move.role and getattr(view.board.claims.get(move.by), "role", None) is not move.role
    if not words or not (new_role or move.verb in (Verb.NOMINATE, Verb.SHOOT)):
        return ""
    plain = list(script.words[move.verb])
    if move.role:
        plain += [script.role[move.role].name.casefold(), *script.role[move.role].words]
    if any(word in words.casefold() for word in plain):
        return ""
    label = Wording(script, view.board, view.names).label(move, view.secret.role)
    return script.label("confirm", move=label)


def _registration(script: Script, line: str) -> Action:
    email = _EMAIL.search(line)
    name = _EMAIL.sub("", line).strip(" <>(),.!\"'“”")
    for phrase in script.words["introduction"]:
        if name.casefold().replace("’", "'").startswith(f"{phrase} "):
            name = name[len(phrase) :].strip()
    args = {"name": name} if name else {}
    return Action(
        Verb.REGISTER.value, args=args | ({"email": email[0]} if email else {}), words=line
    )


def _with_targets(
    script: Script, view: SeatView, verb: Verb, rest: str, line: str
) -> Action | None:
    if verb not in (*AIMED, Verb.INSPECT, Verb.VOTE):
        return None if rest else Action(verb.value, words=line)
    for seat, name in sorted(enumerate(view.names, 1), key=lambda each: -len(each[1])):
        rest = re.sub(rf"(?<!\S){re.escape(name.casefold())}(?!\S)", str(seat), rest)
    ignored = (*script.words["seat"], *script.words["joining"])
    targets = [
        str(view.me) if word in script.words["self"] else word
        for word in rest.split()
        if word not in ignored
    ]
    if not all(target.lstrip("-").isdecimal() for target in targets):
        return None
    if verb is Verb.INSPECT and len(targets) == 2:
        return Action(verb.value, args={"targets": targets}, words=line)
    if len(targets) == 1 and verb is not Verb.INSPECT:
        return Action(verb.value, targets[0], words=line)
    return None
