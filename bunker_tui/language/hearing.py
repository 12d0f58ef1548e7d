"""Ranks what is said to a character, in its context, and picks the reading worth acting on."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.vocabulary import Cost, Stance
from bunker_tui.language import context
from bunker_tui.language.address import Utterance
from bunker_tui.language.decision import Verdict, decide
from bunker_tui.language.examples import FOLLOW_UP, sentence
from bunker_tui.language.reading import Evidence, Reader
from bunker_tui.language.scene import Scene
from bunker_tui.language.sides import sided
from bunker_tui.language.stance import clauses_of, has_cue, is_withheld, stance_of
from bunker_tui.language.tokens import Words, unmarked

WORD_FOR_WORD = 0.8
"""A line this near an example is taken as it stands."""
_PLAINLY = 0.5
"""What a secret intent has to score to count at all."""
_NEARLY_AS_GOOD = 0.75
"""Of a doubtful reading's score: a harmless answer that has this much is given in its place."""
_PLAINLY_ARGUED = 0.35
_OWN_SUBJECT = 0.38
"""A line that starts with a yes, and scores this well, is no reply to an open question."""
_PARTNER = 0.08
_KIN_SHARE = 0.5

# Least values of `Evidence.strength`, for a character who can say that they don't follow.
_ON_THE_SUBJECT = {Reader.WORDS: 0.45, Reader.MEANING: 0.68}
_WORTH_LOSING = {Reader.WORDS: 0.6, Reader.MEANING: 0.88}
_WORTH_WEIGHING = {Reader.WORDS: 0.5, Reader.MEANING: 0.73}
# Of `Heard.certainty`. Below it a reply is likelier to answer some other question than this one.
_THE_VERY_QUESTION = {Reader.WORDS: 0.54, Reader.MEANING: 0.84}
_FULL_LEAD = 0.2
# A question argues only if it is this near an example that is a question too.
_RHETORICAL = {Reader.WORDS: 0.45, Reader.MEANING: 0.58}
_FEWEST_WORDS = 3
# A line as short as this holds a whole argument only if it is very near an example of one.
_CURT = 5
_A_CURT_WHOLE = {Reader.WORDS: 0.55, Reader.MEANING: 0.75}
_ONE_STEP = 10
# Stock follow-ups are too short to be about anything, so a line has to be very near one.
_A_FOLLOW_UP = 0.6


class Heard(NamedTuple):
    """An utterance, ranked."""

    utterance: Utterance
    ranking: list[Evidence]
    """Empty if it is not language."""
    verdict: Verdict
    by: Reader

    def strength(self, name: str) -> float:
        return next((each.strength for each in self.ranking if each.id == name), 0)

    def certainty(self, name: str) -> float:
        """A candidate's strength, with its lead over the next."""
        score = next((each.score for each in self.ranking if each.id == name), 0)
        rival = max((each.score for each in self.ranking if each.id != name), default=0)
        return self.strength(name) + min(score - rival, _FULL_LEAD)


def hear(utterance: Utterance, scene: Scene) -> Heard:
    words, allowed = sentence(utterance.words), scene.intents(utterance.listener)
    intents, scope = scene.lexicon.candidates, scene.scope
    leaning = scene.lexicon.follow_ups if converses(utterance, scene) else ()
    among = None if allowed is None else allowed.union([OTHER], leaning)
    bonus = scope.favoured if utterance.listener else _leaning_to_partner(scene)
    ranking = scene.speech.rank(words, among, bonus)
    by = scene.speech.reader  # Not before: ranking a script's first line loads the sentence model.
    if ranking and (named := context.with_subject_named(words, scene)):
        other = scene.speech.rank(named, among, bonus)
        ranking = _likelier(ranking, other, scene)
    ranking = sided(ranking, words, scene)
    barred = {
        each.id
        for each in ranking
        if (flags := intents[each.id].secret_until) and set(flags).isdisjoint(scene.view.flags)
        if each.score < _PLAINLY or len(unmarked(words)) < 2
    }
    barred.update(e.id for e in ranking if e.id in leaning and e.nearest < _A_FOLLOW_UP)
    decisive = [each for each in ranking if intents[each.id].cost is Cost.DECISIVE]
    if len(unmarked(words)) <= _CURT:
        least = _A_CURT_WHOLE[by]
        barred.update(e.id for e in decisive if intents[e.id].group and e.nearest < least)
    if is_withheld(words):
        barred.update(each.id for each in decisive)
    elif leaning:
        barred.update(e.id for e in decisive if not _is_argued(e, decisive, words, scene))
    ranking = [each for each in ranking if each.id not in barred]
    return Heard(utterance, ranking, decide(ranking, words, intents, by), by)


def converses(utterance: Utterance, scene: Scene) -> bool:
    """Whether the listener has words of their own for follow-ups, and for not understanding."""
    return (utterance.listener or scene.partner()) in scene.scope.conversing


def in_conversation(heard: Heard, scene: Scene) -> Action | str:
    """The best reading. A character who converses is never given a menu to offer."""
    utterance, ranking, verdict, by = heard
    intents = scene.lexicon.candidates
    name = verdict.intent or verdict.offers[0]
    if verdict.intent is None:
        harmless = (e for e in ranking if intents[e.id].cost is Cost.ANSWER and e.id != OTHER)
        answer = next(harmless, None)
        # Doubt between an argument and one of its own steps is no doubt that something was argued.
        is_argued = [intents[each].guarded for each in verdict.offers[:2]] == [True, True]
        if answer and answer.score >= _NEARLY_AS_GOOD * verdict.score:
            name = answer.id
        elif is_argued and verdict.score >= _PLAINLY_ARGUED:
            return name
        elif intents[name].guarded or name in scene.scope.final:
            return FOLLOW_UP + context.UNSURE
    is_own = name in scene.scope.favoured or intents[name].guarded or verdict.score >= _OWN_SUBJECT
    if not is_own and (reply := context.opening_reply(sentence(utterance.words), scene)):
        return reply
    # Several answers of one intent share a line's score, and each speaks for the others.
    subject = intents[name].refines or name
    kin = (e for e in ranking if e.id != name and (intents[e.id].refines or e.id) == subject)
    support = 0 if subject == OTHER else _KIN_SHARE * sum(max(each.score, 0) for each in kin)
    is_on_subject = name != OTHER and heard.strength(name) + support >= _ON_THE_SUBJECT[by]
    is_harmless = intents[subject].cost is Cost.ANSWER
    if is_on_subject and (not is_harmless or heard.certainty(name) >= _THE_VERY_QUESTION[by]):
        return name
    meant = context.unanswered(utterance, utterance.listener or scene.partner(), scene)
    if isinstance(meant, Action) and is_on_subject and subject in scene.vocabulary.intents:
        return replace(meant, intent=subject)
    return meant


def _is_argued(each: Evidence, decisive: list[Evidence], words: Words, scene: Scene) -> bool:
    """Whether a line is enough of an assertion to be weighed as this argument or point."""
    intents, by, length = scene.lexicon.candidates, scene.speech.reader, len(unmarked(words))
    if each.strength < _WORTH_WEIGHING[by] or length < _FEWEST_WORDS:
        return False
    if intents[each.id].loses:
        return each.strength >= _WORTH_LOSING[by] and words[-1] != "?"
    if clauses_of(words)[1:]:
        return True
    is_asked = stance_of(words) is Stance.ASKED and not has_cue(words, "rhetorical")
    if is_asked and each.alike < _RHETORICAL[by]:
        return False
    # One short clause that fits a step nearly as well is that step, and not the whole.
    steps = [other for other in decisive if not intents[other.id].group]
    is_whole = intents[each.id].group and length <= _ONE_STEP and not has_cue(words, "joins")
    return not is_whole or not any(
        step.score >= _NEARLY_AS_GOOD * each.score or step.nearest >= each.nearest for step in steps
    )


def _leaning_to_partner(scene: Scene) -> Mapping[str, float]:
    """With several listeners, a line is likeliest to be for whoever the player is talking to."""
    scope, partner = scene.scope, scene.partner()
    if len(scope.listeners) < 2 or partner not in scope.conversing:
        return scope.favoured
    theirs = scope.answers[str(partner)]
    return {**scope.favoured, **{n: _PARTNER + scope.favoured.get(n, 0) for n in theirs - {OTHER}}}


def _likelier(typed: list[Evidence], named: list[Evidence], scene: Scene) -> list[Evidence]:
    """Of a line's ranking as typed, and with its pronoun spelt out."""
    best, rival = typed[0], named[0]
    intent = scene.lexicon.candidates[best.id]
    if intent.guarded or best.id in scene.scope.final:
        return typed
    # "It" is as often no reference at all, as in "what year is it", so its line has to lose.
    is_settled = best.nearest >= WORD_FOR_WORD and rival.nearest < best.nearest
    return typed if is_settled or rival.score < _NEARLY_AS_GOOD * best.score else named
