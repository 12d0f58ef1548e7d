"""Tells an argument from its denial, which has the same subject and nearly the same words."""

from bunker_tui.engine.vocabulary import Stance
from bunker_tui.language.reading import Evidence
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import clauses_of, has_cue, stance_of
from bunker_tui.language.tokens import Words

_AT_ISSUE = 0.2
"""What an argument and its denial must score between them, for a side to be worth finding."""
# By how much the arguments have to beat the denials. Few people deny a claim without a "not".
_LEAD_UNDENIED = -0.1
_LEAD_PARTLY_DENIED = 0.1
_LEAD_DENIED = 0.35
_SHARE = 0.6
"""Of the losing side's score, which goes to the other."""
_BOTH_STEPS = 1.3
"""Each clause of a whole argument is like one step, so the steps take some of the whole's score."""


def sided(ranking: list[Evidence], words: Words, scene: Scene) -> list[Evidence]:
    """With one of each argument and its `opposite`, found by ranking the two sides alone."""
    intents = scene.lexicon.candidates
    scores = {each.id: max(each.score, 0) for each in ranking}
    denials = {name: denial for name in scores if (denial := intents[name].opposite)}
    if all(scores[name] + scores.get(denial, 0) < _AT_ISSUE for name, denial in denials.items()):
        return ranking
    duel = scene.speech.rank(words, {*denials, *denials.values()})
    lead = sum(each.score if each.id in denials else -each.score for each in duel)
    is_argued = lead >= _lead_needed(words)
    beaten = denials if is_argued else {denial: name for name, denial in denials.items()}
    gain = _BOTH_STEPS if is_argued and clauses_of(words)[1:] and words[-1] != "?" else 1
    kept = (
        each._replace(score=gain * each.score + _SHARE * scores.get(beaten[each.id], 0))
        if each.id in beaten
        else each
        for each in ranking
        if each.id not in beaten.values()
    )
    return sorted(kept, key=lambda each: -each.score)


def _lead_needed(words: Words) -> float:
    clauses = clauses_of(words)
    if Stance.DENIED not in map(stance_of, clauses):
        return _LEAD_UNDENIED
    return _LEAD_PARTLY_DENIED if clauses[1:] or has_cue(words, "joins") else _LEAD_DENIED
