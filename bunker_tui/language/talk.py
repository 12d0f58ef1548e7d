"""What is said to a character in an adventure: which intent it has, and what it is about."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Cost, Stance
from bunker_tui.language import context, topics
from bunker_tui.language.address import Utterance
from bunker_tui.language.decision import Verdict, decide, effect, is_answer
from bunker_tui.language.examples import FOLLOW_UP, sentence
from bunker_tui.language.final import is_plainly_meant
from bunker_tui.language.reading import MOST_OFFERS, Evidence, Reader, Reading
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import is_withheld, stance_of
from bunker_tui.language.tokens import Words, unmarked

NONSENSE = 'That was not understood. Try a command such as "look", a plain sentence, or "help".'
_NO_SUBJECT = 'More about what? Name a subject, or type "topics" for some.'
_PLAINLY = 0.5
"""What a secret intent has to score to count at all."""
_OVER_A_THING = 0.3
"""What an intent has to score, to beat the thing in sight that a question names."""
_NEARLY_AS_GOOD = 0.75
"""Of a doubtful reading's score: a harmless answer that has this much is given in its place."""
_WORD_FOR_WORD = 0.8
"""A line this near an example needs no pronoun spelt out, and names no mere topic."""
_PLAINLY_ARGUED = 0.35
_EACH_PART = 0.3
_REMARK_APART = 0.5
_OWN_SUBJECT = 0.38
"""A line that starts with a yes, and matches this well, is no reply to an open question."""
_A_FOLLOW_UP = {Reader.WORDS: 0.6, Reader.MEANING: 0.62}
"""How near a stock follow-up a line must be, since those are too short to be about anything."""
_PARTNER = 0.08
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
    name = example(words, scene, utterance.listener)
    if _converses(utterance, scene):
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


def hear(utterance: Utterance, scene: Scene) -> Heard:
    words, allowed = sentence(utterance.words), scene.intents(utterance.listener)
    intents, by, scope = scene.lexicon.candidates, scene.speech.reader, scene.scope
    leaning = scene.lexicon.follow_ups if _converses(utterance, scene) else ()
    among = None if allowed is None else allowed.union([OTHER], leaning)
    bonus = scope.favoured if utterance.listener else _leaning_to_partner(scene)
    ranking = scene.speech.rank(words, among, bonus)
    if ranking and (named := context.with_subject_named(words, scene)):
        other = scene.speech.rank(named, among, bonus)
        ranking = _likelier(ranking, other, scene)
    barred = {
        each.id
        for each in ranking
        if (flags := intents[each.id].secret_until) and set(flags).isdisjoint(scene.view.flags)
        if each.score < _PLAINLY or len(unmarked(words)) < 2
    }
    barred.update(e.id for e in ranking if e.id in leaning and e.nearest < _A_FOLLOW_UP[by])
    if is_withheld(words):
        barred.update(each.id for each in ranking if intents[each.id].cost is Cost.DECISIVE)
    ranking = [each for each in ranking if each.id not in barred]
    return Heard(utterance, ranking, decide(ranking, words, intents, by), by)


def reading_of(heard: Heard, scene: Scene) -> Reading:
    utterance, ranking, verdict, by = heard
    words = sentence(utterance.words)
    if not ranking:
        unknown = (word for word in words if not scene.speech.speller.is_real(word))
        return Reading(by, message=NONSENSE, unknown=next(unknown, ""))
    offers = tuple(saying(intent, utterance, scene) for intent in verdict.offers)
    is_faint = verdict.score < _OVER_A_THING
    if _converses(utterance, scene):
        topic = _named_topic(utterance, scene) if ranking[0].nearest < _WORD_FOR_WORD else None
        reading = topic or spoke(_in_conversation(heard, scene), utterance, by, scene)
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
    return reading._replace(scores=tuple((e.id, min(max(e.score, 0.0), 1.0)) for e in ranking))


def first_of_two(whole: Heard, first: str, second: str, scene: Scene) -> Reading | None:
    """A line read in two parts, where they do better so. A mere "I see" gets no reply."""
    intents = scene.lexicon.candidates
    meant = intents[whole.verdict.intent or OTHER]
    if (
        not whole.ranking
        or whole.ranking[0].nearest >= _WORD_FOR_WORD
        or (meant.group and meant.guarded)
    ):
        return None
    two = hear(Utterance(second), scene)
    is_question = stance_of(sentence(second)) is Stance.ASKED
    if two.verdict.score < _EACH_PART or not two.verdict.intent:
        return None
    is_preamble = context.plain_reply(Utterance(first), scene)
    if is_preamble and is_preamble.startswith(FOLLOW_UP):
        return reading_of(two, scene) if two.verdict.score > whole.verdict.score else None
    one = hear(Utterance(first), scene)
    names = [one.verdict.intent or OTHER, two.verdict.intent]
    effects = {effect(intents[name]) for name in names}
    # A remark that leads up to a question needs no reply, and one part of an argument is no whole.
    least = _EACH_PART if stance_of(sentence(first)) is Stance.ASKED else _REMARK_APART
    if is_preamble or (one.verdict.score >= least and len(effects) == 2 and OTHER not in names):
        if is_withheld(sentence(whole.utterance.words)) and any(intents[n].guarded for n in names):
            return None
        reading = settled(one.utterance, scene) if is_preamble else None
        return (reading or reading_of(one, scene))._replace(rest=second)
    is_clearer = is_question and two.verdict.score > whole.verdict.score
    return reading_of(two, scene) if is_clearer and _converses(two.utterance, scene) else None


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


def _converses(utterance: Utterance, scene: Scene) -> bool:
    """Whether the listener has words of their own for follow-ups, and for not understanding."""
    return (utterance.listener or scene.partner()) in scene.scope.conversing


def _stands_alone(name: str, words: Words, scene: Scene) -> bool:
    """Whether an example means the same whatever came before, as "is it safe?" may not."""
    if scene.vocabulary.intents[name].refines and name not in scene.scope.favoured:
        return context.with_subject_named(words, scene) is None
    return name != OTHER


def _leaning_to_partner(scene: Scene) -> Mapping[str, float]:
    """With several listeners, a line is likeliest to be for whoever the player is talking to."""
    scope, partner = scene.scope, scene.partner()
    if len(scope.listeners) < 2 or partner not in scope.conversing:
        return scope.favoured
    theirs = scope.answers[str(partner)]
    return {**scope.favoured, **{n: _PARTNER + scope.favoured.get(n, 0) for n in theirs - {OTHER}}}


def _precedence(name: str, scene: Scene) -> tuple[bool, ...]:
    """Among candidates that share an example: what the context asks for, then what matters."""
    intent = scene.vocabulary.intents[name]
    is_partners = name != OTHER and scene.allows(name, scene.partner())
    return name in scene.scope.favoured, is_partners, intent.guarded, bool(intent.refines)


def _likelier(typed: list[Evidence], named: list[Evidence], scene: Scene) -> list[Evidence]:
    """Of a line's ranking as typed, and with its pronoun spelt out."""
    best, rival = typed[0], named[0]
    intent = scene.lexicon.candidates[best.id]
    if intent.guarded or best.id in scene.scope.final:
        return typed
    # "It" is as often no reference at all, as in "what year is it", so its line has to lose.
    is_settled = best.nearest >= _WORD_FOR_WORD and rival.nearest < best.nearest
    return typed if is_settled or rival.score < _NEARLY_AS_GOOD * best.score else named


def _in_conversation(heard: Heard, scene: Scene) -> Action | str:
    """The best reading, since a character who converses asks what was meant in their own words."""
    utterance, ranking, verdict, by = heard
    intents, words = scene.lexicon.candidates, sentence(utterance.words)
    name = verdict.intent or verdict.offers[0]
    if verdict.intent is None:
        harmless = (e for e in ranking if intents[e.id].cost is Cost.ANSWER and e.id != OTHER)
        answer = next(harmless, None)
        # Doubt between an argument and one of its own steps is no doubt that something was argued.
        rivals = [intents[each].guarded for each in verdict.offers[:2]]
        if answer and answer.score >= _NEARLY_AS_GOOD * verdict.score:
            name = answer.id
        elif rivals == [True, True] and verdict.score >= _PLAINLY_ARGUED:
            return name
        elif intents[name].guarded or name in scene.scope.final:
            return FOLLOW_UP + context.UNSURE
    evidence = next((each for each in ranking if each.id == name), None)
    is_own = name in scene.scope.favoured or intents[name].guarded or verdict.score >= _OWN_SUBJECT
    if not is_own and (reply := context.opening_reply(words, scene)):
        return reply
    if evidence and name != OTHER and (intents[name].guarded or is_answer(evidence, by)):
        return name
    return context.unanswered(utterance, utterance.listener or scene.partner(), scene)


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
    if _converses(utterance, scene):
        actions = tuple(each for each in actions if _is_told(each, scene))[:1]
    if actions[1:]:
        return Reading(Reader.GRAMMAR, choices=actions, message="Which do you mean?")
    return spoke(actions[0], utterance, Reader.GRAMMAR, scene) if actions else None


def _is_told(action: Action, scene: Scene) -> bool:
    noun = scene.noun(action.second)
    return noun is None or action.target in noun.tellers
