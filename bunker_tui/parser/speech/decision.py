"""From the evidence for each intent to one reading, a few offers, or `other`."""

from collections.abc import Mapping
from typing import NamedTuple

from bunker_tui.engine.vocabulary import Intent
from bunker_tui.parser.reading import Guess, Reader

OTHER = "other"
MOST_OFFERS = 3


class Evidence(NamedTuple):
    score: float
    """About one for a line that is plainly of this intent, and about zero for one that is not."""
    nearest: float
    """How like the intent's closest example the line is, from zero to one."""


class Bars(NamedTuple):
    """What a reading has to clear."""

    nearest: float
    """A line less like all of an intent's examples than this is not about it."""
    sure: float
    lead: float
    """Over the next reading, to be taken without asking."""
    offer: float
    guarded_sure: float
    guarded_offer: float


BARS = {
    Reader.WORDS: Bars(0.1, 0.25, 0.04, 0.12, 0.36, 0.25),
    Reader.MEANING: Bars(0.2, 0.28, 0.04, 0.12, 0.4, 0.27),
}


class Candidate(NamedTuple):
    """One effect: an intent, or the best of a group with the score of the whole group."""

    intent: str
    score: float
    guarded: bool


def decide(by: Reader, evidence: Mapping[str, Evidence], intents: Mapping[str, Intent]) -> Guess:
    bars = BARS[by]
    ranked = sorted(evidence, key=lambda name: (-evidence[name].score, name))
    scores = tuple((name, min(max(evidence[name].score, 0.0), 1.0)) for name in ranked)
    candidates = _pooled({name: evidence[name] for name in ranked}, intents, bars)
    close = [
        each
        for each in candidates
        if each.intent != OTHER
        and each.score >= (bars.guarded_offer if each.guarded else bars.offer)
    ]
    intent = _taken(candidates, bars) if close else OTHER
    offers = tuple(each.intent for each in close if each.intent != intent)
    return Guess(by, intent, offers[:MOST_OFFERS], scores)


def _pooled(
    ranked: Mapping[str, Evidence], intents: Mapping[str, Intent], bars: Bars
) -> list[Candidate]:
    effects: dict[tuple[str, str], list[str]] = {}
    for name in ranked:
        effects.setdefault(effect(intents[name]), []).append(name)
    candidates = [
        Candidate(names[0], sum(ranked[name].score for name in names), intents[names[0]].guarded)
        for names in effects.values()
        if max(ranked[name].nearest for name in names) >= bars.nearest
    ]
    return sorted(candidates, key=lambda each: -each.score)


def effect(intent: Intent) -> tuple[str, str]:
    """Equal for intents that the rules treat alike."""
    return (intent.group, "" if intent.group else intent.id)


def _taken(candidates: list[Candidate], bars: Bars) -> str | None:
    best, *rest = candidates
    lead = best.score - (rest[0].score if rest else 0)
    sure = best.score >= (bars.guarded_sure if best.guarded else bars.sure)
    return best.intent if sure and lead >= bars.lead else None
