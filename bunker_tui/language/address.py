"""Who is spoken to, and which of a line's words are the ones spoken."""

from typing import NamedTuple

from bunker_tui.language import small_words as small
from bunker_tui.language.names import CHARACTER, Fit, best_match, could_be_name
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import MARKS, QUOTE, Line, Words, unmarked

SAY, TELL, ASK, TALK, WHISPER = "say", "tell", "ask", "talk", "whisper"
_LONGEST_NAME = 4
_QUOTES = "\"“”„«»' "


class Utterance(NamedTuple):
    """Words spoken, whose meaning is still to be found."""

    words: str
    listener: str | None = None
    """None when no one was named."""
    frame: str = ""
    """What marked the words as speech: `say`, `tell`, `ask`, `talk` or `whisper`."""
    stranger: str = ""
    """A name that was addressed, and is nobody's."""


def addressed(line: Line, scene: Scene) -> Utterance | None:
    """Speech that is marked as such: by ask, tell or say, by quotes, or by a name."""
    return framed(line, scene) or hailed(line, scene)


def framed(line: Line, scene: Scene) -> Utterance | None:
    words, end = line.words, len(line.words)
    if words[:1] == (QUOTE,):
        return _quoted(line, 0, scene)
    start = 0
    while not small.FRAMES.longest(words, start) and (
        opener := small.OPENERS.longest(words, start)
    ):
        start = opener[0] + (words[opener[0] : opener[0] + 1] == (",",))
    frame = small.FRAMES.longest(words, start) or _misspelt_frame(words, scene)
    if frame is None:
        return None
    at, kind = frame
    at += words[at : at + 1] == (",",)
    listener, after = person_at(words, at, scene, pronouns=True)
    if kind == SAY and words[at - 1] not in small.PREPOSITIONS:
        listener, after = None, at
    while after < end and words[after] in (",", ":"):
        after += 1
    said = unmarked(words[after:])
    if not said:
        return Utterance("", listener, kind) if start == 0 and kind != TALK else None
    if kind == SAY or words[after] == QUOTE or (kind == WHISPER and not listener):
        spoken = _quoted(line, after, scene)
        is_remark = start and not listener and words[after] != QUOTE  # "I say we leave."
        return (
            None if is_remark else spoken._replace(listener=listener or spoken.listener, frame=kind)
        )
    if said[1:] and scene.speech.speller.towards(said[:1], ["about"]) == ("about",):
        return Utterance(f"tell me about {line.typed(after + 1)}", listener, kind)
    if listener is None and (kind != ASK or said[0] not in small.QUESTION_WORDS | {"for", "to"}):
        name = said[: said.index("about")] if "about" in said else ()
        return Utterance(line.text, None, kind, " ".join(name)) if could_be_name(name) else None
    if said[0] == "for" and said[1:] and kind == ASK:
        return Utterance(f"can I have {line.typed(after + 1)}", listener, kind)
    after += said[0] in ("that", "to") and said[1:2] not in ((), ("is",), ("was",))
    return Utterance(line.typed(after), listener, kind)


def hailed(line: Line, scene: Scene) -> Utterance | None:
    """Speech with a name before it, or a comma and a name after it."""
    words, end = line.words, len(line.words)
    at = next((at for at, word in enumerate(words) if word not in small.FILLERS | MARKS), end)
    listener, after = person_at(words, at, scene)
    said = unmarked(words[after:])
    if listener and said:
        if words[after] in (",", ":", "!"):
            return Utterance(line.typed(after + 1), listener)
        # With no comma, the name is as often the sentence's subject: "Ada is lying".
        is_hail = said[0] in small.AFTER_A_HAIL or scene.lexicon.verbs.longest(said)
        if is_hail or line.text.lstrip().startswith("@"):
            return Utterance(line.typed(after), listener)
    elif listener:
        return Utterance(line.text.strip(), listener)
    before = _before_last_name(line, 0, ",", scene)
    return (
        Utterance(line.typed(0, before[0]) + "?" * (words[-1] == "?"), before[1])
        if before
        else None
    )


def person_at(
    words: Words, at: int, scene: Scene, pronouns: bool = False
) -> tuple[str | None, int]:
    """The character named at a place in the line, and where the name ends."""
    if pronouns and words[at : at + 1] in (("him",), ("her",), ("it",), ("them",)):
        match = scene.find(words[at : at + 1])
        is_person = match is not None and match.nouns[0].kind == CHARACTER
        return match.nouns[0].id if match and is_person else scene.listener(), at + 1
    people = scene.of_kind(CHARACTER)
    for end in range(min(at + _LONGEST_NAME, len(words)), at, -1) if people else ():
        name = words[at:end]
        if name[-1] not in small.ARTICLES and MARKS.isdisjoint(name):
            is_set_off = pronouns or end == len(words) or words[end] in MARKS
            match = best_match(name, people)
            if not match and is_set_off and end == at + 1:
                match = best_match(scene.respelt(("the", *name)), people)
            if match and (match.fit >= Fit.HEAD or is_set_off):
                return match.nouns[0].id, end
    return None, at


def _misspelt_frame(words: Words, scene: Scene) -> tuple[int, str] | None:
    return small.FRAMES.longest(scene.speech.speller.towards(words[:1], [ASK, TELL]))


def _quoted(line: Line, start: int, scene: Scene) -> Utterance:
    """What is said, in quotes or not, with "to NAME" after it."""
    end, listener = _before_last_name(line, start, "to", scene) or (len(line.words), None)
    text = line.typed(start, end)
    # With narration between two quotations, the marks show which words are which.
    if line.words[start:end].count(QUOTE) <= 2:
        text = text.strip(_QUOTES)
    inner = None if listener else hailed(Line(text), scene)
    return (inner or Utterance(text, listener))._replace(frame=SAY)


def _before_last_name(line: Line, start: int, link: str, scene: Scene) -> tuple[int, str] | None:
    """Where a link comes that only a character's name follows, and who that is."""
    words = line.words
    for at in range(max(len(words) - _LONGEST_NAME - 2, start + 1), len(words) - 1):
        if words[at] == link:
            named, after = person_at(words, at + 1, scene)
            if named and MARKS.issuperset(words[after:]):
                return at, named
    return None
