"""Speech of several sentences: which of them call for a reply of their own."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Stance
from bunker_tui.language import context, talk
from bunker_tui.language import small_words as small
from bunker_tui.language.address import Utterance
from bunker_tui.language.chains import Cut, cuts
from bunker_tui.language.decision import effect
from bunker_tui.language.examples import FOLLOW_UP, sentence
from bunker_tui.language.hearing import WORD_FOR_WORD, Heard, converses, hear, in_conversation
from bunker_tui.language.reading import Reading
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import is_withheld, stance_of
from bunker_tui.language.tokens import Line, words_of

_MOST_SENTENCES = 4
_FEWEST_WORDS = 3
"""A shorter sentence is an exclamation, or half of the next one."""
# Least values of `Evidence.strength`. A remark beside a question mostly just leads up to it.
_A_QUESTION = 0.8
_A_POINT = 0.85
_A_REMARK = 0.95
_A_REMARK_BESIDE = 1.3


class Remark(NamedTuple):
    text: str
    meant: str
    strength: float
    is_question: bool


def first_remark(line: Line, whole: Heard, scene: Scene) -> Reading | None:
    """The first sentence to reply to, with the others in `rest`. None if the whole does better."""
    intents, texts = scene.lexicon.candidates, _sentences(line)
    meant = intents[whole.verdict.intent or OTHER]
    if meant.id in scene.lexicon.denials and (steps := _steps(line, scene)):
        return _reading(steps, whole, scene)
    is_argument = meant.guarded and meant.group
    if (
        not texts[1:]
        or not whole.ranking
        or whole.ranking[0].nearest >= WORD_FOR_WORD
        or is_argument
    ):
        return None
    remarks = [each for text in texts if (each := _remark(text, scene))]
    if is_withheld(line.words):
        remarks = [each for each in remarks if not _is_point(each, scene)]
    chosen = [each for each in remarks if _calls_for_reply(each, remarks, scene)]
    by_effect = {effect(intents[each.meant]): each for each in chosen}
    chosen = list(by_effect.values())
    if not chosen or (not chosen[1:] and _is_outdone(chosen[0], whole, line)):
        return None
    return _reading(chosen, whole, scene)


def _steps(line: Line, scene: Scene) -> list[Remark]:
    """The clauses, if each makes a point: only they tell an argument from its reverse."""
    texts = _divided(line, cuts(line.words))
    if not texts[1:] or is_withheld(line.words):
        return []
    remarks = (_remark(text, scene) for text in texts)
    points = [each for each in remarks if each and _is_point(each, scene)]
    return points if len({each.meant for each in points}) == len(texts) else []


def _reading(chosen: list[Remark], whole: Heard, scene: Scene) -> Reading:
    first, *others = chosen
    reading = talk.spoke(first.meant, Utterance(first.text), whole.by, scene)
    rest = " ".join(each.text if each.text[-1] in "?!" else f"{each.text}." for each in others)
    return reading._replace(rest=rest, scores=talk.scores_of(whole))


def _sentences(line: Line) -> list[str]:
    """Divided at full stops, and before a question that is joined on with "and" or a comma."""
    found = (c for c in cuts(line.words) if c.is_firm or line.words[c.rest] in small.QUESTION_WORDS)
    return _divided(line, found)


def _divided(line: Line, found: Iterable[Cut]) -> list[str]:
    start, texts = 0, []
    for cut in islice(found, _MOST_SENTENCES - 1):
        texts.append(line.typed(start, cut.end))
        start = cut.rest
    return [*texts, line.typed(start)]


def _remark(text: str, scene: Scene) -> Remark | None:
    utterance = Utterance(text)
    if reply := context.plain_reply(utterance, scene):
        return None if reply.startswith(FOLLOW_UP) else Remark(text, reply, _A_REMARK_BESIDE, False)
    if len(words_of(text)) < _FEWEST_WORDS:
        return None
    heard = hear(utterance, scene)
    is_talk = heard.ranking and converses(utterance, scene)
    meant = in_conversation(heard, scene) if is_talk else heard.verdict.intent
    if not isinstance(meant, str) or meant == OTHER or meant.startswith(FOLLOW_UP):
        return None
    if scene.lexicon.candidates[meant].loses:
        return None  # Only a whole line gives up.
    return Remark(text, meant, heard.strength(meant), stance_of(sentence(text)) is Stance.ASKED)


def _calls_for_reply(remark: Remark, remarks: list[Remark], scene: Scene) -> bool:
    if remark.is_question or _is_point(remark, scene):
        return remark.strength >= (_A_QUESTION if remark.is_question else _A_POINT)
    is_foremost = remark is max(remarks, key=lambda each: (each.is_question, each.strength))
    return remark.strength >= (_A_REMARK if is_foremost else _A_REMARK_BESIDE)


def _is_point(remark: Remark, scene: Scene) -> bool:
    return scene.lexicon.candidates[remark.meant].guarded


def _is_outdone(remark: Remark, whole: Heard, line: Line) -> bool:
    """Whether the line as a whole is the better match. A closing question is given an edge."""
    name = whole.verdict.intent or OTHER
    edge = _A_REMARK - _A_QUESTION if remark.is_question and line.text.endswith(remark.text) else 0
    return name != OTHER and whole.strength(name) > remark.strength + edge
