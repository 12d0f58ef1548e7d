"""What a line of speech takes from the talk before it: follow-ups, pronouns and open questions."""

from collections.abc import Iterator

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Noun, Stance
from bunker_tui.language import small_words as small
from bunker_tui.language import topics
from bunker_tui.language.address import Utterance
from bunker_tui.language.examples import FOLLOW_UP, NO, YES, follow_ups, sentence
from bunker_tui.language.names import mentions
from bunker_tui.language.replies import yes_or_no
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import clauses_of, stance_of
from bunker_tui.language.tokens import POSSESSIVE, Words, unmarked

UNKNOWN, UNSURE, OKAY, CORRECTION = "unknown", "unsure", "okay", "correction"
_OTHERWISE = "otherwise"


def follow_up_kind(words: Words) -> str | None:
    """For a line that is word for word a stock follow-up, give or take an "oh" and a "please"."""
    words = unmarked(words)
    start = next((at for at, word in enumerate(words) if word not in small.FILLERS), 0)
    forms = (words, words[start:], words[start : -1 if words[-1:] == ("please",) else None])
    kinds = follow_ups().items()
    return next((kind for form in forms for kind, lines in kinds if form in lines), None)


def plain_reply(utterance: Utterance, scene: Scene) -> str | None:
    """The candidate for a bare yes, no or follow-up: an open question's answer, if it has one."""
    answer, expected = yes_or_no(utterance.words, loosely=True), scene.scope.expected
    polarity = None if answer is None else YES if answer else NO
    if polarity and polarity in expected:
        return expected[polarity]
    kind = follow_up_kind(sentence(utterance.words)) or polarity
    return kind and FOLLOW_UP + kind


def opening_reply(words: Words, scene: Scene) -> str | None:
    """The open question's answer, for a line that starts with a yes or a no and then goes on."""
    if scene.scope.expected and stance_of(words) is not Stance.ASKED:
        for opening in (*clauses_of(words)[:1], words[:2], words[:1]):
            if (answer := yes_or_no(" ".join(opening), loosely=True)) is not None:
                return scene.scope.expected.get(YES if answer else NO)
    return None


def with_subject_named(words: Words, scene: Scene) -> Words | None:
    """The line with the present subject's name in place of its first pronoun for that."""
    subject = next(_referents(words, scene), None)
    if subject is None or any(mentions(words, [subject])):
        return None
    at = next(at for at, word in enumerate(words) if word in _pronouns(subject))
    if words[at] == "it" and not small.BEFORE_EMPTY_IT.isdisjoint(words[max(at - 2, 0) : at]):
        return None
    after = words[at + 1 : at + 2]
    owns = words[at] in small.OWNING and unmarked(after) and after[0] not in small.SENTENCE_WORDS
    return (*words[:at], *sentence(subject.name), *[POSSESSIVE] * bool(owns), *words[at + 1 :])


def unanswered(utterance: Utterance, listener: str | None, scene: Scene) -> Action | str:
    """For a line that fits nothing: the candidate that takes it all the same, or an admission."""
    words, expected = sentence(utterance.words), scene.scope.expected
    if not any(stance_of(clause) is Stance.ASKED for clause in clauses_of(words)):
        if reply := opening_reply(words, scene) or expected.get(_OTHERWISE):
            return reply
        if words[-1] != "?":
            return OTHER
    named = with_subject_named(words, scene) or words
    subjects = [noun for noun in scene.vocabulary.subjects.values() if listener in noun.tellers]
    found = max(mentions(named, subjects), key=lambda each: each.end - each.start, default=None)
    told = None if found else topics.wondered_about(utterance, words, scene)
    if isinstance(told, Action) and told.verb == SAY:
        return told
    args = {"follow_up": UNKNOWN} | ({"subject": found.nouns[0].id} if found else {})
    return Action(SAY, listener, OTHER, args=args, words=utterance.words)


def _referents(words: Words, scene: Scene) -> Iterator[Noun]:
    """The present subject, or for "he" and "she" the one most talked of, if a pronoun fits it."""
    subjects = scene.vocabulary.subjects
    present = subjects.get(scene.scope.topic or "") or scene.noun(scene.scope.topic)
    if present and not _pronouns(present).isdisjoint(words):
        yield present
    if personal := small.PERSONAL.intersection(words):
        yield from (each for each in subjects.values() if not personal.isdisjoint(each.pronouns))


def _pronouns(noun: Noun) -> frozenset[str]:
    return frozenset(form for each in noun.pronouns for form in small.FORMS.get(each, (each,)))
