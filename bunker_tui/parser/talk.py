"""The grammar of speech: who is addressed, which words are spoken, and what they are about."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.parser import english
from bunker_tui.parser.lexicon import topic_key
from bunker_tui.parser.nouns import CHARACTER, Fit, best_match, could_be_name, names, the
from bunker_tui.parser.reading import Reader, Reading
from bunker_tui.parser.respelling import respellings
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.spelling import corrections
from bunker_tui.parser.words import MARKS, QUOTE, Line, Phrases, Words, unmarked

_SAYING = english.word_set("say shout yell whisper scream reply answer")
_TELLING = english.word_set("tell inform remind")
_ASKING = english.word_set("ask question query")
_CHATTING = english.word_set("talk speak chat")
_FRAMES = _SAYING | _TELLING | _ASKING | _CHATTING
_HAILS = english.word_set("hey hi ok okay so please yo oh")
_ABOUT = Phrases(
    (phrase, None)
    for phrase in english.phrase_list(
        """about, regarding, tell me about, tell me more about, what about, what do you know about,
        what can you tell me about, can you tell me about, could you tell me about"""
    )
)
_WHAT_IS = Phrases(
    (phrase, None)
    for phrase in english.phrase_list("what is, whats, what are, who is, whos, who was, who were")
)
_QUESTIONING = english.word_set("if whether what whats who why when where which how for to")
_AFTER_A_HAIL = _QUESTIONING | english.word_set("i im you youre your please do are tell let we")
_LONGEST_NAME = 4
_LONGEST_TOPIC = 8
_LONGEST_OPENING = 12


class Utterance(NamedTuple):
    """Words spoken, whose meaning is still to be found."""

    words: str
    listener: str | None = None
    """None when no one was named."""
    rest: str = ""
    fallback: Reading | None = None
    """The command that the line may be instead."""
    doubt: float = 0
    """The fallback also stands if the line's meaning scores less than this."""


def framed(line: Line, end: int, scene: Scene) -> Utterance | Reading | None:
    """Speech that is marked as such: by ask, tell or say, by quotes, or by a name."""
    words = line.words[:end]
    if words[0] == QUOTE:
        return _quoted(line, 0, end, scene)
    at = past_openers(words)
    verb = _frame(words[at], scene) if at < end else None
    if verb is None:
        return _hailed(line, end, scene)
    at += 1 + (words[at + 1 : at + 2] in (("to",), ("with",)))
    listener, after = _listener(words, at, scene, loosely=verb not in _SAYING)
    if verb in _SAYING and words[at - 1] != "to":
        listener, after = None, at
    while after < end and words[after] in (",", ":"):
        after += 1
    said = unmarked(words[after:])
    if not said:
        return _incomplete(verb, listener, scene) if words[0] in _FRAMES - _CHATTING else None
    if verb in _SAYING or words[after] == QUOTE:
        spoken = _quoted(line, after, end, scene)
        return spoken._replace(listener=listener or spoken.listener)
    if said[1:] and (said[0] in ("about", "regarding") or _is_slip(said[0], "about", scene)):
        return Utterance(f"tell me about {line.typed(after + 1, end)}", listener)
    if listener is None and (verb not in _ASKING or said[0] not in _QUESTIONING):
        return _stranger(said) or _hailed(line, end, scene)
    if said[0] == "for" and said[1:] and verb in _ASKING:
        return Utterance(f"can I have {line.typed(after + 1, end)}", listener)
    after += said[0] in ("that", "to") and len(said) > 1
    return Utterance(line.typed(after, end), listener)


def _incomplete(verb: str, listener: str | None, scene: Scene) -> Reading:
    noun = scene.noun(listener or scene.listener(OTHER))
    name = the(noun) if noun else "someone"
    form = f"{verb} something" if verb in _SAYING else f"{verb} {name} about something"
    message = f'{verb.capitalize()} what? Type "{form}", or just your own words.'
    return Reading(Reader.GRAMMAR, message=message)


def _stranger(said: Words) -> Reading | None:
    """For "ask X about Y", where X is no one known."""
    name = said[: said.index("about")] if "about" in said else ()
    if not could_be_name(name):
        return None
    message = f'There is no "{" ".join(name)}" here to talk to.'
    return Reading(Reader.GRAMMAR, message=message, unknown=name[-1])


def is_frame(words: Words) -> bool:
    """Whether the words introduce speech, whoever turns out to be listening."""
    at = past_openers(words)
    if words[0] == QUOTE:
        return True
    return at + 1 < len(words) and words[at] in _FRAMES and words[at + 1] not in ("me", "us")


def saying(intent: str, utterance: Utterance, scene: Scene, second: str | None = None) -> Action:
    listener = utterance.listener or scene.listener(intent)
    return Action(SAY, listener, intent, second, words=utterance.words)


def follow_up(utterance: Utterance, words: Words, scene: Scene) -> Action | None:
    """The last subject again, for "why?" and its like."""
    subject = scene.scope.subject
    if subject is None or not _is_among(words, english.FOLLOW_UPS):
        return None
    if subject in scene.lexicon.vocabulary.intents:
        action = saying(subject, utterance, scene)
    else:
        action = _about_noun(subject, utterance, scene)
    return replace(action, args={"more": True})


def lacks_subject(words: Words, scene: Scene) -> bool:
    """For "tell me more", when nothing has been told."""
    return scene.scope.subject is None and _is_among(words, english.CALLS_FOR_MORE)


def about(utterance: Utterance, words: Words, scene: Scene) -> Reading | None:
    """Asking about something that the world has named, as a topic or as a noun."""
    opening = _ABOUT.longest(words) or _WHAT_IS.longest(words)
    topic = words[opening[0] :] if opening else ()
    if not 0 < len(topic) <= _LONGEST_TOPIC:
        return None
    if _ABOUT.longest(words):
        readings = (_asking(each, utterance, scene) for each in _spellings(topic, scene))
        return next(filter(None, readings), None)
    # "What is the time" may mean many things, so only a noun settles such a question.
    is_noun = could_be_name(topic) and not _topic(" ".join(topic), utterance, scene)
    return _asking(topic, utterance, scene) if is_noun else None


def _spellings(words: Words, scene: Scene) -> Iterator[Words]:
    yield words
    yield from respellings(words, scene)


def _asking(topic: Words, utterance: Utterance, scene: Scene) -> Reading | None:
    if intent := _topic(" ".join(topic), utterance, scene):
        return spoke(saying(intent, utterance, scene), Reader.GRAMMAR, scene)
    match = scene.find(topic)
    if match is None or match.fit < Fit.HEAD:
        return None
    actions = tuple(_about_noun(noun.id, utterance, scene) for noun in match.nouns)
    if len(set(actions)) > 1:
        return Reading(Reader.GRAMMAR, choices=actions, message="Which do you mean?")
    return spoke(actions[0], Reader.GRAMMAR, scene)


def spoke(action: Action, by: Reader, scene: Scene) -> Reading:
    intent = scene.lexicon.vocabulary.intents.get(action.intent or OTHER)
    gloss = intent.label if intent and not action.second else scene.label(action)
    return Reading(by, (action,), gloss=gloss)


def _about_noun(noun: str, utterance: Utterance, scene: Scene) -> Action:
    if intent := _topic(noun, utterance, scene):
        return saying(intent, utterance, scene)
    known = scene.noun(noun)
    teller = scene.teller(known, utterance.listener) if known else None
    return saying(OTHER, utterance._replace(listener=teller or utterance.listener), scene, noun)


def _topic(text: str, utterance: Utterance, scene: Scene) -> str | None:
    intents = scene.lexicon.topics.get(topic_key(text), ())
    return next((intent for intent in intents if scene.allows(intent, utterance.listener)), None)


def _is_among(words: Words, phrases: frozenset[Words]) -> bool:
    words = words[:-1] if words[-1:] == ("please",) else words
    return any(words[at:] in phrases for at in range(past_openers(words) + 1))


def past_openers(words: Words) -> int:
    """Where the words begin in earnest, after any "ok, so"."""
    at = 0
    while at < _LONGEST_OPENING and (opener := english.OPENERS.longest(words, at)):
        at = opener[0] + (words[opener[0] : opener[0] + 1] in ((",",), (".",)))
    return at


def _frame(word: str, scene: Scene) -> str | None:
    if word in _FRAMES:
        return word
    return next((verb for verb in ("ask", "tell") if _is_slip(word, verb, scene)), None)


def _is_slip(word: str, meant: str, scene: Scene) -> bool:
    is_near = abs(len(word) - len(meant)) <= 1 and word not in scene.lexicon.real_words
    return is_near and bool(corrections(word, [meant]))


def _listener(
    words: Words, at: int, scene: Scene, *, loosely: bool = False
) -> tuple[str | None, int]:
    """The character named at a place in the line, and where the name ends."""
    if words[at : at + 1] in (("him",), ("her",), ("it",), ("them",)) and loosely:
        match = scene.find(words[at : at + 1])
        is_person = match is not None and match.nouns[0].kind == CHARACTER
        return match.nouns[0].id if match and is_person else scene.listener(OTHER), at + 1
    people = scene.of_kind(CHARACTER)
    for end in range(min(at + _LONGEST_NAME, len(words)), at, -1):
        if words[end - 1] not in english.ARTICLES:
            match = best_match(words[at:end], people)
            if match and (match.fit >= Fit.HEAD or loosely or words[end : end + 1] == (",",)):
                return match.nouns[0].id, end
    if loosely and at < len(words) and words[at] not in scene.lexicon.real_words:
        for person in people:
            if corrections(words[at], names(person.phrases).words):
                return person.id, at + 1
    return None, at


def _quoted(line: Line, start: int, end: int, scene: Scene) -> Utterance:
    """What is said, in quotes or not, with "to NAME" after it."""
    words = line.words[:end]
    listener = None
    for at in range(max(end - _LONGEST_NAME - 2, start + 1), end - 1):
        if words[at] == "to":
            named, after = _listener(words, at + 1, scene)
            if named and MARKS.issuperset(words[after:]):
                listener, end = named, at
                break
    text = line.typed(start, end)
    # With narration between two quotations, the marks show which words are which.
    if words[start:end].count(QUOTE) <= 2:
        text = text.strip("\"“”„«»' ")
    inner = Line(text)
    hailed = _hailed(inner, len(inner.words), scene) if inner.words else None
    return hailed if hailed and not listener else Utterance(text, listener)


def _hailed(line: Line, end: int, scene: Scene) -> Utterance | None:
    """Speech with a name before it, or a comma and a name after it."""
    words = line.words[:end]
    at = 0
    while at < end and (words[at] in _HAILS or words[at] == ","):
        at += 1
    listener, after = _listener(words, at, scene)
    if listener and words[after : after + 1] in ((",",), (":",)) and unmarked(words[after:]):
        return Utterance(line.typed(after + 1, end), listener)
    # With no comma, the name is as often the sentence's subject: "Ada is lying".
    if listener in scene.scope.listeners and after < end:
        if words[after] in _AFTER_A_HAIL or scene.lexicon.verbs.longest(words, after):
            return Utterance(line.typed(after, end), listener)
    elif listener and after == end:
        return Utterance(line.typed(0, end), listener)
    for comma in range(max(end - _LONGEST_NAME - 2, 1), end - 1):
        if words[comma] == ",":
            listener, after = _listener(words, comma + 1, scene)
            if listener and MARKS.issuperset(words[after:]):
                return Utterance(line.typed(0, comma), listener)
    return None
