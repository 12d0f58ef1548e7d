"""What is said to a character in an adventure: which intent it has, and what it is about."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Noun, Stance
from bunker_tui.language import small_words as small
from bunker_tui.language.address import Utterance
from bunker_tui.language.decision import Verdict, decide, effect
from bunker_tui.language.examples import sentence
from bunker_tui.language.names import THING, Fit, could_be_name, key_of, mentions
from bunker_tui.language.reading import MOST_OFFERS, Evidence, Reader, Reading
from bunker_tui.language.replies import stock
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import clauses_of, is_retracted, stance_of
from bunker_tui.language.tokens import Words, unmarked
from bunker_tui.language.verbs import EXAMINE

NONSENSE = 'That was not understood. Try a command such as "look", a plain sentence, or "help".'
_NO_SUBJECT = 'More about what? Name a subject, or type "topics" for some.'
_LONGEST_TOPIC = 8
_PLAINLY = 0.5
"""What a secret intent has to score to count at all."""
_OVER_A_THING = 0.3
"""What an intent has to score, to beat the thing in sight that a question names."""
_FAINT = 0.01
"""Enough to be listed after `oops`, when the best reading is known to be wrong."""


class Heard(NamedTuple):
    """An utterance, ranked."""

    utterance: Utterance
    ranking: list[Evidence]
    """Empty if it is not language."""
    verdict: Verdict
    by: Reader


def settled(utterance: Utterance, scene: Scene) -> Reading | None:
    """Speech whose meaning takes no ranking: an example, a follow-up, or a named topic."""
    words = unmarked(sentence(utterance.words))
    intent = example(words, scene, utterance.listener)
    if intent in (None, OTHER) and (reading := _follow_up(utterance, words, scene)):
        return reading
    if intent:
        return spoke(intent, utterance, scene.speech.reader, scene)
    return _about(utterance, words, scene)


def example(words: Words, scene: Scene, listener: str | None = None) -> str | None:
    """The intent that has these very words as an example, if it means something now."""
    return next((name for name in scene.speech.owners(words) if scene.allows(name, listener)), None)


def hear(utterance: Utterance, scene: Scene) -> Heard:
    words, allowed = sentence(utterance.words), scene.intents(utterance.listener)
    among = None if allowed is None else allowed | {OTHER}
    ranking = scene.speech.rank(words, among, scene.scope.favoured)
    intents, by = scene.vocabulary.intents, scene.speech.reader
    secrets = {
        each.id
        for each in ranking
        if (flags := intents[each.id].secret_until) and set(flags).isdisjoint(scene.view.flags)
        if each.score < _PLAINLY or len(unmarked(words)) < 2
    }
    ranking = [each for each in ranking if each.id not in secrets]
    return Heard(utterance, ranking, decide(ranking, words, intents, by), by)


def reading_of(heard: Heard, scene: Scene) -> Reading:
    utterance, ranking, verdict, by = heard
    scores = tuple((each.id, min(max(each.score, 0.0), 1.0)) for each in ranking)
    offers = tuple(saying(intent, utterance, scene) for intent in verdict.offers)
    words = sentence(utterance.words)
    if not ranking:
        unknown = (word for word in words if not scene.speech.speller.is_real(word))
        return Reading(by, message=NONSENSE, unknown=next(unknown, ""))
    if verdict.score < _OVER_A_THING and (action := _wondering(utterance, words, scene)):
        reading = Reading(by, (action,), gloss=scene.label(action), others=offers)
    elif verdict.intent or not scene.scope.listeners:
        reading = spoke(verdict.intent or OTHER, utterance, by, scene)._replace(others=offers)
    elif offers := tuple(each for each in offers if each.intent != OTHER):
        choices = (*offers, saying(OTHER, utterance, scene))[:MOST_OFFERS]
        reading = Reading(by, choices=choices, message="What do you mean?")
    else:
        reading = spoke(verdict.offers[0], utterance, by, scene)
    return reading._replace(scores=scores)


def runners_up(heard: Heard, scene: Scene) -> list[Action]:
    """One for each effect that a line may have meant. A guarded intent has to be close."""
    intents = scene.vocabulary.intents
    faint = (e.id for e in heard.ranking if e.score >= _FAINT and not intents[e.id].guarded)
    by_effect: dict[tuple[str, str], Action] = {}
    for name in (heard.verdict.intent, *heard.verdict.offers, *faint):
        if name and name != OTHER:
            by_effect.setdefault(effect(intents[name]), saying(name, heard.utterance, scene))
    return [action for action in by_effect.values() if action.intent != OTHER]


def spoke(intent: str, utterance: Utterance, by: Reader, scene: Scene) -> Reading:
    action = saying(intent, utterance, scene)
    return Reading(by, (action,), gloss=scene.label(action))


def saying(intent: str, utterance: Utterance, scene: Scene) -> Action:
    """An intent that would end the story is `other`, marked unsure, unless it is plainly meant."""
    listener = utterance.listener or scene.listener(intent)
    if intent in scene.scope.final and not _is_plainly_meant(intent, utterance, scene):
        return Action(SAY, listener, OTHER, args={"unsure": True}, words=utterance.words)
    return Action(SAY, listener, intent, words=utterance.words)


def _is_plainly_meant(intent: str, utterance: Utterance, scene: Scene) -> bool:
    """Whether it is asked for here and now, in the stance that its examples usually have."""
    intents, words = scene.vocabulary.intents, sentence(utterance.words)
    group = {name for name, each in intents.items() if effect(each) == effect(intents[intent])}
    written = (sentence(text) for name in group for text in intents[name].examples)
    plain = {
        Stance.ASSERTED,
        *(each for each, _ in Counter(map(stance_of, written)).most_common(1)),
    }
    clauses = [(clause, stance_of(clause)) for clause in clauses_of(words)]
    hedges = {stance for _, stance in clauses} & {Stance.SUPPOSED, Stance.POSTPONED} - plain
    if hedges or is_retracted(words):
        return False
    if all(stance in plain for _, stance in clauses):
        return True
    # "I'm not afraid, open the door": only the clause that has the subject counts.
    about = [
        stance
        for clause, stance in clauses
        if hear(Utterance(" ".join(clause), utterance.listener), scene).verdict.intent in group
    ]
    return bool(about) and about[-1] in plain


def _follow_up(utterance: Utterance, words: Words, scene: Scene) -> Reading | None:
    """The last subject again, for "why?" and its like."""
    start = next((at for at, word in enumerate(words) if word not in small.FILLERS), 0)
    forms = {words, words[start:], words[start : -1 if words[-1:] == ("please",) else None]}
    subject = scene.scope.subject
    if subject is None:
        is_call = not forms.isdisjoint(stock("calls_for_more"))
        return Reading(Reader.GRAMMAR, message=_NO_SUBJECT) if is_call else None
    if forms.isdisjoint(stock("calls_for_more", "follow_ups")):
        return None
    noun = None if subject in scene.vocabulary.intents else scene.noun(subject)
    action = _about_noun(noun, utterance, scene) if noun else saying(subject, utterance, scene)
    if action.intent in scene.scope.final or action.intent not in scene.vocabulary.intents:
        action = replace(action, intent=OTHER)
    action = replace(action, args={"more": True})
    return Reading(Reader.GRAMMAR, (action,), gloss=scene.label(action))


def _about(utterance: Utterance, words: Words, scene: Scene) -> Reading | None:
    """Asking about something that the world has named, as a topic or as a noun."""
    openings = stock("about", "what_is")
    at = max((at for at in range(_LONGEST_TOPIC) if words[:at] in openings), default=0)
    topic = words[at:]
    if not at or not 0 < len(topic) <= _LONGEST_TOPIC:
        return None
    is_request = words[:at] in stock("about")
    for spelling in (topic, scene.speech.speller.mended(scene.respelt(("the", *topic))[1:])):
        # "What is the time" may mean many things, so only a noun settles such a question.
        if intent := _topic(key_of(spelling), utterance, scene):
            return spoke(intent, utterance, Reader.GRAMMAR, scene) if is_request else None
        match = scene.find(spelling) if is_request or could_be_name(spelling) else None
        if match and match.fit >= Fit.HEAD:
            actions = tuple({_about_noun(noun, utterance, scene): 0 for noun in match.nouns})
            if actions[1:]:
                return Reading(Reader.GRAMMAR, choices=actions, message="Which do you mean?")
            return Reading(Reader.GRAMMAR, actions, gloss=scene.label(actions[0]))
    return None


def _wondering(utterance: Utterance, words: Words, scene: Scene) -> Action | None:
    """A question about a thing in sight goes to whoever can tell of it, or else examines it."""
    if stance_of(words) is not Stance.ASKED:
        return None
    things = [noun for noun in scene.scope.nouns if noun.kind == THING]
    noun = next((each.nouns[0] for each in mentions(words, things) if not each.nouns[1:]), None)
    if noun is None:
        return None
    action = _about_noun(noun, utterance, scene)
    return (
        action if action.target in noun.tellers or not action.second else Action(EXAMINE, noun.id)
    )


def _about_noun(noun: Noun, utterance: Utterance, scene: Scene) -> Action:
    if intent := _topic(key_of(sentence(noun.id)), utterance, scene):
        return saying(intent, utterance, scene)
    tellers = (name for name in scene.scope.listeners if name in noun.tellers)
    listener = utterance.listener or next(tellers, scene.listener())
    return Action(SAY, listener, OTHER, noun.id, words=utterance.words)


def _topic(key: str, utterance: Utterance, scene: Scene) -> str | None:
    intents = scene.lexicon.topics.get(key, ())
    return next((intent for intent in intents if scene.allows(intent, utterance.listener)), None)
