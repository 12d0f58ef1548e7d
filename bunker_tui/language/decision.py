"""From a ranking to one reading, a question, or none, by what a mistake would cost."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Cost, Intent, Stance
from bunker_tui.language.reading import MOST_OFFERS, Evidence, Reader
from bunker_tui.language.stance import clauses_of, is_disavowal, stance_of
from bunker_tui.language.tokens import Words, unmarked


class Bar(NamedTuple):
    """What a candidate has to clear."""

    nearest: float
    """A line less like all of its examples than this is not about it."""
    offer: float
    sure: float
    lead: float
    """Over the next reading, to be taken without asking."""
    over_other: float


_FAIR = {Reader.WORDS: Bar(0.12, 0.1, 0.1, 0, -0.15), Reader.MEANING: Bar(0.22, 0.1, 0.1, 0, -0.15)}
_GOOD = {
    Reader.WORDS: Bar(0.14, 0.13, 0.2, 0.05, -0.03),
    Reader.MEANING: Bar(0.26, 0.13, 0.18, 0.05, -0.03),
}
_PLAIN = {
    Reader.WORDS: Bar(0.16, 0.22, 0.29, 0.06, 0),
    Reader.MEANING: Bar(0.3, 0.22, 0.28, 0.07, 0),
}
BARS = {
    Cost.ANSWER: _FAIR,
    Cost.UNDOABLE: _GOOD,
    Cost.DECISIVE: _PLAIN,
    Cost.BINDING: _PLAIN,
    Cost.GRAVE: _GOOD,
}

_FAMILIAR = {Reader.WORDS: 0.5, Reader.MEANING: 0.62}
"""Idioms that only share words with a move are seldom this near to one of its examples."""
_OTHER_SHARE = 0.75
"""Of the score of `other`, whose many examples lend it some from nearly any line."""
_OTHER_LEAD = 0.1
"""Brushing off a real question is worse than asking, so `other` has to win clearly."""
_GUARDED_LAG = 0.07
"""How far a guarded intent may trail the best reading and be offered, which gives it away."""
_GUARDED_SHARE = 0.4
"""Of the rest of its group's scores. Being a little like four arguments is not making one."""
_SHORT = 9
"""In a longer line, one cue says little of the stance of the whole."""
_ALIKE = 0.8
"""How near an example of the line's own stance must be, as a share of the nearest of all."""


class Verdict(NamedTuple):
    intent: str | None
    """None when the player should be asked. `other` when nothing fits."""
    offers: tuple[str, ...] = ()
    """The runners-up that are safe to show, best first: now if unsure, else after `oops`."""
    score: float = 0
    """Of the best reading but `other`."""


def decide(
    ranking: Sequence[Evidence], words: Words, intents: Mapping[str, Intent], by: Reader
) -> Verdict:
    stance = stance_of(words)
    other = next((_OTHER_SHARE * each.score for each in ranking if each.id == OTHER), 0)
    fitting = [e for e in ranking if e.id != OTHER and _is_about(e, words, intents[e.id], by)]
    close = [e for e in _pooled(fitting, intents) if e.score >= BARS[intents[e.id].cost][by].offer]
    least = max([other, *(each.score for each in close)]) - _GUARDED_LAG
    close = [each for each in close if each.score >= least or not intents[each.id].guarded]
    ids = tuple(each.id for each in close)
    if not close or other >= close[0].score + _OTHER_LEAD:
        return Verdict(OTHER, ids[:MOST_OFFERS])
    best, intent = close[0], intents[ids[0]]
    if stance is Stance.DENIED and not (stance in intent.stances and _is_alike(best)):
        # An argument may well have a "not" in it, so its side is found by `sides.sided`.
        if intent.opposite and intent.cost is not Cost.DECISIVE:
            return Verdict(intent.opposite, ids[:MOST_OFFERS], best.score)
        if stance not in intent.stances or is_disavowal(words):
            return Verdict(OTHER, ids[:MOST_OFFERS])
    bar = BARS[intent.cost][by]
    needed = max(bar.sure, other + bar.over_other, *(e.score + bar.lead for e in close[1:]))
    if best.score >= needed and stance in intent.stances:
        return Verdict(best.id, ids[1 : 1 + MOST_OFFERS], best.score)
    return Verdict(None, ids[:MOST_OFFERS], best.score)


def needs_confirming(intent: Intent, ranking: Sequence[Evidence], by: Reader) -> bool:
    """Whether a group move is put to the player first: a grave one, or a binding one put oddly."""
    nearest = next((each.nearest for each in ranking if each.id == intent.id), 0)
    return intent.cost is Cost.GRAVE or (intent.cost is Cost.BINDING and nearest < _FAMILIAR[by])


def effect(intent: Intent) -> tuple[str, str]:
    """Equal for intents that the rules treat alike."""
    return (intent.group, "" if intent.group else intent.id)


def _is_alike(evidence: Evidence) -> bool:
    return evidence.alike >= _ALIKE * evidence.nearest


def _is_about(evidence: Evidence, words: Words, intent: Intent, by: Reader) -> bool:
    if evidence.nearest < BARS[intent.cost][by].nearest:
        return False
    if intent.cost is not Cost.DECISIVE:
        return True
    # "It was your fault" is no argument for being so near to "it wasn't your fault".
    is_long = len(clauses_of(words)) > 1 or len(unmarked(words)) > _SHORT
    return len(unmarked(words)) > 1 and (is_long or bool(intent.opposite) or _is_alike(evidence))


def _pooled(ranking: Sequence[Evidence], intents: Mapping[str, Intent]) -> list[Evidence]:
    """The best of each group, with the score of the whole group."""
    effects: dict[tuple[str, str], Evidence] = {}
    for each in ranking:
        intent = intents[each.id]
        if best := effects.get(effect(intent)):
            share = _GUARDED_SHARE if intent.guarded else 1
            effects[effect(intent)] = best._replace(score=best.score + share * max(each.score, 0))
        else:
            effects[effect(intent)] = each
    return sorted(effects.values(), key=lambda each: -each.score)
