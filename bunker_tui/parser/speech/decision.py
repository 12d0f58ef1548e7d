"""From the evidence for each intent to one reading, a few offers, or `other`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Intent
from bunker_tui.parser.reading import Guess, Reader

MOST_OFFERS = 3


class Evidence(NamedTuple):
    score: float
    """About one for a line that is plainly of this intent, and about zero for one that is not."""
    nearest: float
    """The line's cosine with the intent's closest example."""


class Bar(NamedTuple):
    """What an intent has to clear."""

    nearest: float
    """A line less like all of the intent's examples than this is not about it."""
    offer: float
    sure: float
    lead: float
    """Over the next reading, to be taken without asking."""
    over_other: float
    """Over `other`, whose many examples lend it some score from nearly any line."""


# Keyed by reader, and by whether the intent is guarded.
BARS = {
    (Reader.WORDS, False): Bar(nearest=0.16, offer=0.16, sure=0.22, lead=0.06, over_other=-0.03),
    (Reader.WORDS, True): Bar(nearest=0.18, offer=0.23, sure=0.29, lead=0.06, over_other=0.04),
    (Reader.MEANING, False): Bar(nearest=0.34, offer=0.13, sure=0.18, lead=0.05, over_other=-0.02),
    (Reader.MEANING, True): Bar(nearest=0.4, offer=0.22, sure=0.25, lead=0.07, over_other=0.02),
}
_OTHER_LEAD = 0.1
"""Brushing off a real question is worse than asking, so `other` has to win clearly."""
_GUARDED_LAG = 0.07
"""How far a guarded intent may trail the best reading and be offered, which gives it away."""
_GUARDED_SHARE = 0.4
"""Of the rest of its group's scores. Being a little like four arguments is not making one."""
_PLAINLY = 0.5
"""What a secret intent has to score to count at all."""
_FAINT = 0.01
"""Enough to be listed after `oops`, when the best reading is known to be wrong."""


class Candidate(NamedTuple):
    """One effect: an intent, or the best of a group with the score of the whole group."""

    intent: str
    score: float
    alone: float
    """Its own score, without its group's."""
    bar: Bar


def decide(by: Reader, evidence: Mapping[str, Evidence], intents: Mapping[str, Intent]) -> Guess:
    ranked = dict(sorted(evidence.items(), key=lambda each: (-each[1].score, each[0])))
    scores = tuple((name, min(max(each.score, 0.0), 1.0)) for name, each in ranked.items())
    candidates = _pooled(by, ranked, intents)
    close = [each for each in candidates if each.score >= each.bar.offer]
    other = evidence[OTHER].score if OTHER in evidence else 0
    least = max([other, *(each.score for each in close)]) - _GUARDED_LAG
    close = [each for each in close if each.score >= least or not intents[each.intent].guarded]
    intent = _taken(close, other)
    # An argument that leads only by its group's help is a close call.
    if intent and intent != OTHER and intents[intent].guarded:
        intent = intent if close[0].alone == max(each.alone for each in close) else None
    offers = tuple(each.intent for each in close if each.intent != intent)
    return Guess(by, intent, offers[:MOST_OFFERS], scores)


def discreet(
    evidence: Mapping[str, Evidence], secrets: Collection[str], line: str
) -> dict[str, Evidence]:
    """Without the secret intents, unless the line all but says one. A lone word never does."""
    is_sentence = len(line.split()) > 1
    return {
        name: each
        for name, each in evidence.items()
        if name not in secrets or (is_sentence and each.score >= _PLAINLY)
    }


def runners_up(guess: Guess, intents: Mapping[str, Intent]) -> list[str]:
    """One intent of each effect that a line may have meant. A guarded one has to be close."""
    faint = (name for name, score in guess.scores if score >= _FAINT and not intents[name].guarded)
    by_effect: dict[tuple[str, str], str] = {}
    for name in (guess.intent, *guess.offers, *faint):
        if name and name != OTHER:
            by_effect.setdefault(effect(intents[name]), name)
    return list(by_effect.values())


def effect(intent: Intent) -> tuple[str, str]:
    """Equal for intents that the rules treat alike."""
    return (intent.group, "" if intent.group else intent.id)


def _pooled(
    by: Reader, ranked: Mapping[str, Evidence], intents: Mapping[str, Intent]
) -> list[Candidate]:
    effects: dict[tuple[str, str], list[str]] = {}
    for name in ranked:
        if name != OTHER:
            effects.setdefault(effect(intents[name]), []).append(name)
    candidates = []
    for names in effects.values():
        bar = BARS[by, intents[names[0]].guarded]
        if max(ranked[name].nearest for name in names) >= bar.nearest:
            best, *rest = (ranked[name].score for name in names)
            share = _GUARDED_SHARE if intents[names[0]].guarded else 1
            candidates.append(Candidate(names[0], best + share * sum(rest), best, bar))
    return sorted(candidates, key=lambda each: -each.score)


def _taken(close: list[Candidate], other: float) -> str | None:
    if not close or other >= close[0].score + _OTHER_LEAD:
        return OTHER
    best = close[0]
    rivals = (each.score + best.bar.lead for each in close[1:])
    needed = max(best.bar.sure, other + best.bar.over_other, *rivals)
    return best.intent if best.score >= needed else None
