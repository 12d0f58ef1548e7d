"""The gist of a wordy command: a verb anywhere in the line, and the thing or place after it.

It reads "I tuck the manual under my arm", which the grammar can't account for word by word. Such a
line may still be speech, so the gist stands only if the line means little when spoken.
"""

import math
from typing import NamedTuple

from bunker_tui.engine.action import GO, Action
from bunker_tui.parser import cues, english
from bunker_tui.parser.deeds import Sentence
from bunker_tui.parser.lexicon import EXAMINE, LOOK
from bunker_tui.parser.mentions import is_topic, named_in
from bunker_tui.parser.movement import go_to
from bunker_tui.parser.nouns import CHARACTER, ROOM
from bunker_tui.parser.parse import Parse, doing
from bunker_tui.parser.reading import Reading
from bunker_tui.parser.respelling import respellings
from bunker_tui.parser.routines import routine
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import QUOTE, Words

_SURE, PLAIN, _WORDY, _VERBLESS = math.inf, 0.7, 0.35, 0.0
_LONGEST_LINE = 20
_LONGEST_HINT = 7


class Gist(NamedTuple):
    reading: Reading
    doubt: float
    """What the line has to score as speech, to be speech."""


def gist(words: Words, scene: Scene) -> Gist | None:
    if len(words) > _LONGEST_LINE:
        return None
    words = _without_asking_leave(words)
    spellings = (words, *list(respellings(words, scene))[:2])
    routines = filter(None, (routine(spelt, scene) for spelt in spellings))
    verb, strays = min(routines, key=lambda each: each[1], default=("", None))
    if strays == 0:
        return _simply(verb, _SURE, scene)
    if not words or _is_talk(words):
        return None
    sentences = {spelt: Sentence(spelt, scene) for spelt in spellings}
    # A mended word may complete a name: "the sensor diag".
    for spelt, sentence in sorted(sentences.items(), key=lambda each: -each[1].words_named):
        # Walking up to a thing matters less than what is then done to it.
        found = min(sentence.deeds(), key=_weight, default=None)
        if found:
            at, parse = found
            actions = parse.reading.actions
            gloss = scene.label(actions[-1])
            is_plain = spelt == words and sentence.is_plain(at, actions[-1])
            doubt = _SURE if sentence.is_only(at, actions[-1]) else PLAIN if is_plain else _WORDY
            return Gist(parse.reading._replace(gloss=gloss), doubt)
    if verb:
        return _simply(verb, _VERBLESS, scene)
    bare = _without_a_verb(words, scene)
    if bare is None or not bare.reading.actions:
        return None
    # "Relocate to the kitchen" is going there, whatever the verb.
    is_bound = bare.actions[-1].verb == GO and not english.TOWARD.isdisjoint(words[1:3])
    reading = bare.reading._replace(gloss=scene.label(bare.actions[-1]))
    return Gist(reading, PLAIN if is_bound else _VERBLESS)


def _simply(verb: str, doubt: float, scene: Scene) -> Gist:
    action = Action(verb)
    return Gist(doing(action).reading._replace(gloss=scene.label(action)), doubt)


def _without_asking_leave(words: Words) -> Words:
    """In "would you mind if I opened it", only the last words count."""
    end, _ = english.OPENERS.longest(words) or (0, None)
    return words[end - 1 :] if words[max(end - 2, 0) : end] == ("if", "i") else words


def _without_a_verb(words: Words, scene: Scene) -> Parse | None:
    """A few words around a way, a room or a thing: "eastward ho", "approach the pod"."""
    is_remark = not cues.STATING.isdisjoint(words[1:] if words[:2] == ("have", "a") else words)
    if len(words) > _LONGEST_HINT or is_remark or not english.VIOLENT_VERBS.isdisjoint(words):
        return None
    exits = dict(scene.scope.exits)
    ways = (english.WAYS.longest(words, at) for at, word in enumerate(words) if len(word) > 1)
    for _, way in filter(None, ways):
        if way in exits and way not in english.NOT_ONLY_WAYS:
            return doing(scene.step(way))
    named = list(named_in(words, scene))
    if len(named) != 1 or is_topic(words, named[0], scene) or words[0] in english.ARTICLES:
        return None
    noun = named[0].noun
    if noun.kind == ROOM:
        return go_to(noun, scene)
    is_here = noun.kind != CHARACTER and noun in scene.scope.nouns
    start, end, _ = named[0]
    is_alone = len(words) <= end - start + 1 and words[start].isalpha()
    is_alone = is_alone and words[-1] not in english.PARTICLES  # "Log in" reads no logs.
    is_last = end == len(words) and words[start - 1] in ("the", "that", "those")
    is_pointed_at = is_alone or (is_last and english.ARTICLES.isdisjoint(words[2 : start - 1]))
    return doing(Action(EXAMINE, noun.id)) if is_here and is_pointed_at else None


def _is_talk(words: Words) -> bool:
    asks_how = "how" in words and words[:2] != ("how", "about")
    return asks_how or QUOTE in words or not cues.TALK.isdisjoint(words)


def _weight(deed: tuple[int, Parse]) -> tuple[int, int]:
    at, parse = deed
    action = parse.reading.actions[-1]
    rank = {GO: 2, LOOK: 3, cues.WAIT: 3, EXAMINE: 1}.get(action.verb, 0)
    return rank, at
