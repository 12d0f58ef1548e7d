"""Lines that would end the story, such as asking for the last door. They must be plainly meant."""

from collections import Counter
from collections.abc import Iterable

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Stance
from bunker_tui.language import small_words as small
from bunker_tui.language.decision import effect
from bunker_tui.language.examples import sentence
from bunker_tui.language.reading import Reader
from bunker_tui.language.replies import stock
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import clauses_of, has_cue, is_retracted, literal, stance_of
from bunker_tui.language.tokens import Words, unmarked

_MOST_CLAUSES = 4
_CURT = 6
"""A closing denial no longer than this is about the request, whatever its words."""
_EXPECTED = 0.2
"""The bonus for an intent that the whole story has led up to."""
_LEAST_SCORE = 0.38
_LEAST_NEAREST = {Reader.WORDS: 0.25, Reader.MEANING: 0.45}


def final_intent(words: Words, scene: Scene, listener: str | None) -> str | None:
    """The intent that would end the story, if the line or a clause of it has that subject."""
    finals = sorted(name for name in scene.scope.final if scene.allows(name, listener))
    if not finals or not scene.scope.listeners:
        return None
    clauses = clauses_of(words)[-_MOST_CLAUSES:]
    # A mere phrase, such as "in order", asks for nothing.
    whole_clauses = (clause for clause in clauses if clause[0] not in small.PREPOSITIONS)
    for part in dict.fromkeys((words, *whole_clauses)):
        if intent := _subject(part, finals, scene):
            return intent
    intents = scene.vocabulary.intents
    last = intents.get(scene.scope.subject or "")
    said = {_unpadded(clause) for clause in clauses} - small.CLOSERS - {()}
    said -= set(stock("yes")) - set(stock("go_ahead"))
    is_go_ahead = bool(said) and said <= set(map(_unpadded, stock("go_ahead")))
    is_yes = last is not None and last.guarded and unmarked(words) in stock("consent")
    is_alone = len({effect(intents[name]) for name in finals}) == 1
    return finals[-1] if is_alone and (is_go_ahead or is_yes) else None


def is_plainly_meant(intent: str, words: Words, scene: Scene) -> bool:
    """Whether it is asked for here and now: by its cues, and by its likeness to examples."""
    intents = scene.vocabulary.intents
    group = sorted(
        name for name, each in intents.items() if effect(each) == effect(intents[intent])
    )
    examples = [text for name in group for text in intents[name].examples]
    plain = _plain_stances(examples)
    # A lone "please" or "then" has no stance of its own.
    parts = list(filter(_unpadded, clauses_of(words))) or clauses_of(words)
    clauses = [(clause, stance_of(clause)) for clause in parts]
    hedges = {stance for _, stance in clauses} & {Stance.SUPPOSED, Stance.POSTPONED} - plain
    if hedges or is_retracted(words) or not any(stance in plain for _, stance in clauses):
        return False
    # "I'm not afraid, open the door" denies something else, so the last word on it counts.
    about = [
        each for each in clauses[-_MOST_CLAUSES:] if clauses[1:] and _subject(each[0], group, scene)
    ]
    request, stance = (about or clauses)[-1]
    last = clauses[-1][0]
    is_curt_no = clauses[-1][1] is Stance.DENIED and len(unmarked(last)) <= _CURT
    if stance not in plain or is_curt_no:
        return False
    if intent in scene.speech.owners(words):
        return True
    is_qualified = last[0] == "but" and has_cue(last, "reservations")
    if is_qualified or has_cue(words, "sequence") or _is_reserved(request, examples):
        return False
    said = [word for clause, stance in clauses if stance in plain for word in literal(clause)]
    # A remark or a farewell beside the request takes nothing from it.
    if about and _ranked_stance(said, scene) == Stance.REPORTED:
        said = list(literal(request))
    return _ranked_stance(said, scene) in plain


def _ranked_stance(words: list[str], scene: Scene) -> str:
    return scene.speech.rank_stances(tuple(words))[0].id if words else Stance.ASSERTED


def _plain_stances(examples: Iterable[str]) -> set[Stance]:
    """An assertion, or whatever stance the examples usually have, as for a last question."""
    usual = Counter(stance_of(sentence(text)) for text in examples).most_common(1)
    return {Stance.ASSERTED, *(stance for stance, _ in usual)}


def _is_reserved(clause: Words, examples: list[str]) -> bool:
    """Whether it names another time, or only tells of the speaker: "I'm mulling it over"."""
    is_avowal = 2 * sum(sentence(text)[:1] == ("i",) for text in examples) > len(examples)
    is_told = literal(clause)[:1] == ("i",) and not (is_avowal or has_cue(clause, "wishes"))
    return is_told or has_cue(clause, "reservations")


def _subject(words: Words, finals: list[str], scene: Scene) -> str | None:
    allowed = scene.intents()
    ranking = scene.speech.rank(words, allowed and allowed | {OTHER})
    own = [each for each in ranking if each.id in finals]
    rival = max((each.score for each in ranking if each.id not in (*finals, OTHER)), default=0)
    score = sum(max(each.score, 0) for each in own) + _EXPECTED
    is_near = any(each.nearest >= _LEAST_NEAREST[scene.speech.reader] for each in own)
    return own[0].id if is_near and score >= max(rival, _LEAST_SCORE) else None


def _unpadded(clause: Words) -> Words:
    return tuple(word for word in unmarked(clause) if word not in small.FILLERS)
