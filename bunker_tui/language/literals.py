"""Exact words and numbers, such as codes and passwords. They are never respelt or ranked."""

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Stance, Verb
from bunker_tui.language import small_words as small
from bunker_tui.language.names import Fit
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import clauses_of, stance_of
from bunker_tui.language.tokens import Line, Words, unmarked, words_of

_TYPE = "type"
WRAPPING = " \"'“”‘’„«».,;:!?"


def typed_literal(line: Line, end: int, scene: Scene) -> Action | None:
    """For `type 1234`, `type 1234 on the keypad` and `set the dial to seven`."""
    words, verbs = line.words[:end], scene.vocabulary.verbs
    opener = small.OPENERS.longest(words)
    for start in (0, opener[0]) if opener else (0,):
        for at, verb in scene.lexicon.verbs.at(words, start):
            if verb.text and (action := _with_text(verb, line, at, end, scene)):
                return action
            # "Enter" and "turn" have other uses, so for them the text must be a number or a code.
            meant = verbs.get("set" if "to" in words[at:] else _TYPE)
            if verb.id in ("enter", "turn") and meant and meant.text:
                action = _with_text(meant, line, at, end, scene)
                text = action.args["text"] if action else ""
                if (
                    text.lstrip("-")[:1].isdigit()
                    or text.casefold() in scene.vocabulary.exact_words
                ):
                    return action
    return None


def offered_code(line: Line, scene: Scene) -> Action | None:
    """For `1234` and `the code is 1234`, where one thing here is typed on."""
    keypads = [noun for noun in scene.scope.nouns if _TYPE in noun.verbs]
    start = next((at for at, w in enumerate(line.words) if w not in small.BEFORE_A_CODE), 0)
    code = unmarked(line.words[start:])
    if len(keypads) != 1 or not "".join(code).isdigit():
        return None
    return _action(scene.vocabulary.verbs[_TYPE], keypads[0].id, line.typed(start), scene)


def password(words: Words, listener: str | None, scene: Scene) -> Action | None:
    """For a line that holds a password, in whole words, and does not deny it."""
    for text in sorted(scene.vocabulary.passwords, key=lambda each: (-len(each), each)):
        wanted = words_of(text)
        for clause in (words,) if len(wanted) > 1 else clauses_of(words):
            said = unmarked(clause)
            for at in range(len(said)):
                around = (*said[:at], "x", *said[at + len(wanted) :])
                if said[at : at + len(wanted)] == wanted and not _denies(around):
                    return Action(SAY, listener or scene.listener(), OTHER, args={"text": text})
    return None


def _denies(words: Words) -> bool:
    return stance_of(words) is Stance.DENIED


def _with_text(verb: Verb, line: Line, start: int, end: int, scene: Scene) -> Action | None:
    words = line.words[:end]
    for at in range(start + 1, end - 1):
        if words[at] == "to" and (thing := _thing(words[start:at], scene)):
            return _action(verb, thing, _signed(line, at + 1, end), scene)
        if words[at] in small.PREPOSITIONS and (thing := _thing(words[at + 1 :], scene)):
            return _action(verb, thing, _signed(line, start, at), scene)
    is_bare = verb.target != "needed" and not _thing(words[start:], scene)
    return _action(verb, None, _signed(line, start, end), scene) if is_bare else None


def _signed(line: Line, start: int, end: int) -> str:
    """The text of these words, with the minus sign that a number may have before it."""
    before, text = line.text.rstrip().removesuffix(line.typed(start)), line.typed(start, end)
    return f"-{text}" if before.endswith(" -") else text


def _thing(words: Words, scene: Scene) -> str | None:
    match = scene.find(unmarked(words)) if unmarked(words) else None
    return match.nouns[0].id if match and match.fit >= Fit.HEAD else None


def _action(verb: Verb, thing: str | None, typed: str, scene: Scene) -> Action | None:
    text = typed.strip(WRAPPING)
    digits = [small.NUMBERS.get(word, word) for word in words_of(text)]
    if text.casefold() not in scene.vocabulary.exact_words and "".join(digits).isdigit():
        is_compound = len(digits) == 2 and digits[0][1:] == "0" and len(digits[1]) == 1
        is_spelt = not any(map(str.isdigit, text))
        number = digits[0][0] + digits[1] if is_compound and is_spelt else "".join(digits)
        text = f"-{number}" if text[0] == "-" else number
    return Action(verb.id, thing, args={"text": text}) if text else None
