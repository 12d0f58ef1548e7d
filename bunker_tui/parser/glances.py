"""Lines that examine a thing without a verb for it: a question about it, or just its name."""

import re

from bunker_tui.engine.action import Action
from bunker_tui.parser import english
from bunker_tui.parser.lexicon import EXAMINE, LOOK, TALK, topic_key
from bunker_tui.parser.movement import go_to
from bunker_tui.parser.nouns import CHARACTER, ROOM, Fit, Match, stems
from bunker_tui.parser.parse import Parse, Sure, asking, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Phrases, Words

_QUESTIONS = Phrases(
    (phrase, None)
    for phrase in (
        *(
            f"{what} {where}"
            for what in ("whats", "what is", "see whats", "see what is", "tell me whats")
            for where in ("in", "on", "inside", "under", "behind", "written on")
        ),
        *("see", "show me", "show", "read me", "pull up", "bring up", "display"),
    )
)
_FINDING_OUT = "(?:(?:see|check|read|find out|know|(?:tell|show|remind) me) )?"
_OF_ITS_LOOKS = "|".join(
    (
        rf"{_FINDING_OUT}what(?:s| does| do| is| are)? (.+?) (?:looks? like|ha(?:s|ve) to say)",
        rf"{_FINDING_OUT}what(?:s| does| do| is| are)? (.+?) (?:say|show|read)(?:s|ing)?",
        r"how (?:does|do) (.+) look",
    )
)


def asked_of(words: Words) -> Words:
    """The name in "what does the sign say?" or "what's the well look like?"."""
    asked = re.fullmatch(_OF_ITS_LOOKS, " ".join(words))
    return tuple(asked[asked.lastindex or 0].split()) if asked else ()


def question(words: Words, scene: Scene) -> Parse | None:
    """Asking to see a thing, or what it holds or says, examines it. Of a topic, it may be talk."""
    if opening := _QUESTIONS.longest(words):
        name = words[opening[0] :]
    elif name := asked_of(words):
        if english.THIS_PLACE.issuperset(stems(name)) and name not in english.PRONOUNS:
            return doing(Action(LOOK), sure=Sure.LIKELY)
        if name[0] not in english.PERSONS and name not in english.PRONOUNS:
            return _seen(name, scene, is_of_looks=words[-1] in ("look", "like"))
    else:
        return None
    if not name or name[0] in english.PERSONS or name in (("that",), ("this",)):
        return None
    match = scene.find(name)
    if match and words[:2] == ("show", name[0]) and match.nouns[0].id in scene.scope.held:
        return None
    if match and words[0] == "see" and match.nouns[0].kind == ROOM and match.fit >= Fit.EXACT:
        return noun_alone(name, scene)
    found = _looked_at(match, scene)
    is_topic = topic_key(" ".join(name)) in scene.lexicon.topics and words[0] != "see"
    return found.at_most(Sure.DOUBTFUL) if found and is_topic else found


def _seen(name: Words, scene: Scene, *, is_of_looks: bool) -> Parse | None:
    """To ask what the logs say is to read them. What the rules say may be for a listener."""
    match = scene.find(name) or scene.guess(name, parts=False)
    if match is None:
        return None
    found = _looked_at(match._replace(fit=max(match.fit, Fit.HEAD)), scene)
    noun = match.nouns[0]
    is_at_hand = noun.name.lower().endswith(name[-1]) and not scene.is_asked_for(noun.id)
    is_talk = topic_key(" ".join(name)) in scene.lexicon.topics and not (is_at_hand or is_of_looks)
    return found.at_most(Sure.DOUBTFUL) if found and is_talk else found


def noun_alone(words: Words, scene: Scene) -> Parse | None:
    if words in english.PRONOUNS or words[0] in english.PERSONS or words[0].isdigit():
        return None
    match = scene.find(words)
    if match and match.nouns[0].kind == ROOM and match.nouns[0].id != scene.view.room:
        sure = Sure.LIKELY if match.fit >= Fit.EXACT else Sure.DOUBTFUL
        return go_to(match.nouns[0], scene).at_most(sure)
    if match and match.nouns[0].id in scene.scope.listeners:
        return doing(Action(TALK, match.nouns[0].id), sure=Sure.DOUBTFUL)
    found = _looked_at(match, scene)
    is_loose = match and match.fit is Fit.HEAD and words[-1] in english.KINDS_OF_THING
    return found.at_most(Sure.DOUBTFUL) if found and is_loose else found  # "Sensor report."


def _looked_at(match: Match | None, scene: Scene) -> Parse | None:
    if match is None or match.nouns[0].kind == CHARACTER:
        return None
    first = match.nouns[0]
    is_here = first in scene.scope.nouns or first.id == scene.view.room
    sure = Sure.LIKELY if is_here and match.fit >= Fit.HEAD else Sure.DOUBTFUL
    if first.kind == ROOM:
        return doing(Action(LOOK), sure=sure) if is_here else None
    actions = [Action(EXAMINE, noun.id) for noun in match.nouns]
    if len(actions) > 1:
        return asking("Which do you mean?", actions, sure)
    return doing(*actions, sure=sure)
