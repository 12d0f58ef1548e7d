"""What is said to a character in an adventure: which intent it has, and what it is about."""

from dataclasses import replace

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.language import context, topics
from bunker_tui.language.address import Utterance
from bunker_tui.language.decision import effect
from bunker_tui.language.examples import FOLLOW_UP, sentence
from bunker_tui.language.final import is_plainly_meant
from bunker_tui.language.hearing import WORD_FOR_WORD, Heard, converses, hear, in_conversation
from bunker_tui.language.reading import MOST_OFFERS, Reader, Reading, Scores
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import Words, unmarked

NONSENSE = 'That was not understood. Try a command such as "look", a plain sentence, or "help".'
_NO_SUBJECT = 'More about what? Name a subject, or type "topics" for some.'
_OVER_A_THING = 0.3
"""What an intent has to score, to beat the thing in sight that a question names."""
_OVER_UNSURE = {Reader.WORDS: 0.6, Reader.MEANING: 0.8}
"""The strength at which an answer is better than asking what was meant."""
_FAINT = 0.01
"""Enough to be listed after `oops`, when the best reading is known to be wrong."""


def settled(utterance: Utterance, scene: Scene) -> Reading | None:
    """Speech whose meaning takes no ranking: an example, a follow-up, or a named topic."""
    words = unmarked(sentence(utterance.words))
    name = example(words, scene, utterance.listener)
    if converses(utterance, scene):
        reply = None if name in scene.scope.favoured else context.plain_reply(utterance, scene)
        by = Reader.GRAMMAR if reply else scene.speech.reader
        meant = reply or (name if name and _stands_alone(name, words, scene) else None)
        return spoke(meant, utterance, by, scene) if meant else None
    if name in (None, OTHER) and (reading := _same_again(utterance, words, scene)):
        return reading
    if name:
        return spoke(name, utterance, scene.speech.reader, scene)
    return _named_topic(utterance, scene)


def example(words: Words, scene: Scene, listener: str | None = None) -> str | None:
    """The candidate that has these very words as an example, if it means something now."""
    owners = [name for name in scene.speech.owners(words) if scene.allows(name, listener)]
    return max(owners, key=lambda name: _precedence(name, scene), default=None)


def reading_of(heard: Heard, scene: Scene) -> Reading:
    utterance, ranking, verdict, by = heard
    words = sentence(utterance.words)
    if not ranking and utterance.frame and scene.vocabulary.passwords:
        return spoke(OTHER, utterance, by, scene)  # A guess at a password need not be a word.
    if not ranking:
        unknown = (word for word in words if not scene.speech.speller.is_real(word))
        return Reading(by, message=NONSENSE, unknown=next(unknown, ""))
    offers = tuple(saying(intent, utterance, scene) for intent in verdict.offers)
    is_faint = verdict.score < _OVER_A_THING
    if converses(utterance, scene):
        topic = _named_topic(utterance, scene) if ranking[0].nearest < WORD_FOR_WORD else None
        reading = topic or spoke(in_conversation(heard, scene), utterance, by, scene)
        reading = reading._replace(others=offers if verdict.intent else ())
    elif is_faint and (meant := topics.wondered_about(utterance, words, scene)):
        reading = spoke(meant, utterance, by, scene)._replace(others=offers)
    elif verdict.intent or not scene.scope.listeners:
        reading = spoke(verdict.intent or OTHER, utterance, by, scene)._replace(others=offers)
    elif offers := tuple(each for each in offers if each.intent != OTHER):
        choices = (*offers, saying(OTHER, utterance, scene))[:MOST_OFFERS]
        reading = Reading(by, choices=choices, message="What do you mean?")
    else:
        reading = spoke(verdict.offers[0], utterance, by, scene)
    return reading._replace(scores=scores_of(heard))


def about_the_end(intent: str, utterance: Utterance, scene: Scene) -> Reading:
    """A line on the subject of a final intent. If it is no request, a good answer may fit it."""
    reading = spoke(intent, utterance, scene.speech.reader, scene)
    if reading.actions[0].intent != OTHER:
        return reading
    heard, intents = hear(utterance, scene), scene.lexicon.candidates
    answers = (e for e in heard.ranking if intents[e.id].refines)
    best = next(answers, None)
    if best is None or best.strength < _OVER_UNSURE[heard.by]:
        return reading
    answered = spoke(best.id, utterance, heard.by, scene)
    return reading if answered.actions[0].intent in scene.scope.final else answered


def scores_of(heard: Heard) -> Scores:
    return tuple((each.id, min(max(each.score, 0.0), 1.0)) for each in heard.ranking)


def runners_up(heard: Heard, scene: Scene) -> list[Action]:
    """One for each effect that a line may have meant. A guarded intent has to be close."""
    intents = scene.lexicon.candidates
    faint = (e.id for e in heard.ranking if e.score >= _FAINT and not intents[e.id].guarded)
    by_effect: dict[tuple[str, str], Action] = {}
    for name in (heard.verdict.intent, *heard.verdict.offers, *faint):
        if name and name != OTHER:
            by_effect.setdefault(effect(intents[name]), saying(name, heard.utterance, scene))
    return [
        action for action in by_effect.values() if action.intent != OTHER or "answer" in action.args
    ]


def spoke(meant: Action | str, utterance: Utterance, by: Reader, scene: Scene) -> Reading:
    action = saying(meant, utterance, scene)
    return Reading(by, (action,), gloss=scene.label(action))


def saying(meant: Action | str, utterance: Utterance, scene: Scene) -> Action:
    """The action for a candidate. One that would end the story has to be plainly meant."""
    if isinstance(meant, Action):
        return meant
    is_anyones = meant == OTHER or meant.startswith(FOLLOW_UP)
    listener = utterance.listener or (scene.partner() if is_anyones else scene.listener(meant))
    action = Action(SAY, listener, OTHER, words=utterance.words)
    if meant.startswith(FOLLOW_UP):
        return replace(action, args={"follow_up": meant.removeprefix(FOLLOW_UP)})
    refined = scene.vocabulary.intents[meant].refines
    intent, args = (refined, {"answer": meant}) if refined else (meant, {})
    if intent in scene.scope.final and not is_plainly_meant(intent, sentence(action.words), scene):
        return replace(action, args=args or {"follow_up": context.UNSURE})
    return replace(action, intent=intent, args=args)


def _stands_alone(name: str, words: Words, scene: Scene) -> bool:
    """Whether an example means the same whatever came before, as "is it safe?" may not."""
    if scene.vocabulary.intents[name].refines and name not in scene.scope.favoured:
        return context.with_subject_named(words, scene) is None
    return name != OTHER


def _precedence(name: str, scene: Scene) -> tuple[bool, ...]:
    """Among candidates that share an example: what the context asks for, then what matters."""
    intent = scene.vocabulary.intents[name]
    is_partners = name != OTHER and scene.allows(name, scene.partner())
    return name in scene.scope.favoured, is_partners, intent.guarded, bool(intent.refines)


def _same_again(utterance: Utterance, words: Words, scene: Scene) -> Reading | None:
    """The last subject once more, for "why?" and its like."""
    kind, subject = context.follow_up_kind(words), scene.scope.subject
    if kind is None or kind in (context.OKAY, context.CORRECTION):
        return None
    if subject is None:
        return Reading(Reader.GRAMMAR, message=_NO_SUBJECT) if kind == "more" else None
    noun = None if subject in scene.vocabulary.intents else scene.noun(subject)
    if noun is None and (subject in scene.scope.final or subject not in scene.vocabulary.intents):
        subject = OTHER
    action = saying(
        topics.about_noun(noun, utterance, scene) if noun else subject, utterance, scene
    )
    return spoke(replace(action, args={"more": True}), utterance, Reader.GRAMMAR, scene)


def _named_topic(utterance: Utterance, scene: Scene) -> Reading | None:
    meant = topics.asked_about(utterance, unmarked(sentence(utterance.words)), scene)
    actions = tuple(dict.fromkeys(saying(each, utterance, scene) for each in meant))
    if converses(utterance, scene):
        actions = tuple(each for each in actions if _is_told(each, scene))[:1]
    if actions[1:]:
        return Reading(Reader.GRAMMAR, choices=actions, message="Which do you mean?")
    return spoke(actions[0], utterance, Reader.GRAMMAR, scene) if actions else None


def _is_told(action: Action, scene: Scene) -> bool:
    noun = scene.noun(action.second)
    return noun is None or action.target in noun.tellers
