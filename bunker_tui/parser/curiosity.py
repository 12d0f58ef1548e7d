"""Questions about a thing in sight, for which no author can write an intent each."""

import re

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser import english
from bunker_tui.parser.lexicon import EXAMINE, topic_key
from bunker_tui.parser.mentions import is_topic, named_in
from bunker_tui.parser.nouns import ROOM, Fit
from bunker_tui.parser.reading import Reader, Reading
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.talk import Utterance, past_openers, spoke
from bunker_tui.parser.words import Words, words_of

_WHAT_IS = "(?:whats|what (?:is|are|was|were))"
_OF_PURPOSE = "|".join(
    (
        rf"{_WHAT_IS} (.+?) (?:(?:good |used |meant )?for|doing(?: here| there)?|made of)",
        rf"{_WHAT_IS} the (?:point|use|purpose) of (.+)",
        rf"{_WHAT_IS} (.+)",
        r"what (?:does|do|did) (.+) do",
        r"what (?:can|could|do|should|shall) (?:i|we) (?:do with|use|need) (.+?)(?: for)?",
        r"what am i (?:supposed|meant) to do with (.+)|what (?:use|good) (?:is|are) (.+)",
        r"how (?:does|do) (.+) work|how (?:do|can|should) (?:i|we) use (.+)",
        r"(?:why )?(?:do|would|will) (?:i|we) need (.+)",
        r"(?:is|are) (.+) (?:useful|important|any use|any good)",
        r"whose (?:is|are) (.+)|whose (.+) (?:is|are|was) (?:this|that|it|these|those|they)",
    )
)
_OPEN_QUESTIONS = english.word_set("what whats who whos whose why where wheres how which")
_CLOSED_QUESTIONS = english.word_set("is are was were does did has can could will would")
_SPEAKERS = english.word_set("i we you")
_LONGEST_QUESTION = 12


def what_for(utterance: Utterance, words: Words, scene: Scene) -> Reading | None:
    """For "what is this belt for?" and its like, which can mean nothing else."""
    words = words[past_openers(words) :]
    asked = len(words) <= _LONGEST_QUESTION and re.fullmatch(_OF_PURPOSE, " ".join(words))
    name = tuple(asked[asked.lastindex or 0].split()) if asked else ()
    if not name or (name in english.PRONOUNS and not scene.is_it_fresh):
        return None
    match = scene.find(name)
    if match is None or match.fit < Fit.HEAD or len(match.nouns) > 1:
        return None
    noun = match.nouns[0]
    # A belt in the hand comes before belts as a subject.
    is_subject = topic_key(" ".join(name)) in scene.lexicon.topics
    if not _is_on_show(noun, scene) or (is_subject and noun.id not in scene.scope.held):
        return None
    return _told(noun, utterance, scene) or _shown(noun, utterance, scene)


def wondering(utterance: Utterance, scene: Scene) -> Reading | None:
    """Any other question that names one thing here. It stands if no intent fits it well."""
    words = words_of(utterance.words)
    words = words[past_openers(words) :]
    if not 1 < len(words) <= _LONGEST_QUESTION:
        return None
    is_open = words[0] in _OPEN_QUESTIONS
    if not (is_open or words[0] in _CLOSED_QUESTIONS or utterance.words.endswith("?")):
        return None
    named = [each for each in named_in(words, scene) if _is_on_show(each.noun, scene)]
    if not named or any(is_topic(words, each, scene) for each in named):
        return None
    told = (_told(each.noun, utterance, scene) for each in named)
    is_of_the_thing = is_open and _SPEAKERS.isdisjoint(words)
    shown = _shown(named[0].noun, utterance, scene) if is_of_the_thing else None
    return next(filter(None, told), shown)


def _is_on_show(noun: Noun, scene: Scene) -> bool:
    is_listener = noun.id in scene.scope.listeners
    return noun.kind != ROOM and not is_listener and noun in scene.scope.nouns


def _told(noun: Noun, utterance: Utterance, scene: Scene) -> Reading | None:
    teller = scene.teller(noun, utterance.listener)
    action = Action(SAY, teller, OTHER, noun.id, words=utterance.words)
    return spoke(action, Reader.GRAMMAR, scene) if teller else None


def _shown(noun: Noun, utterance: Utterance, scene: Scene) -> Reading | None:
    """When nobody has a word to say about a thing, its description is the best answer."""
    action = Action(EXAMINE, noun.id)
    reading = Reading(Reader.GRAMMAR, (action,), gloss=scene.label(action))
    return None if utterance.listener else reading
