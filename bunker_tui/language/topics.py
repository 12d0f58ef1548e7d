"""Asking about something that the world has named: "tell me about the gate"."""

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.engine.vocabulary import Noun, Stance
from bunker_tui.language.address import Utterance
from bunker_tui.language.examples import sentence
from bunker_tui.language.names import THING, Fit, could_be_name, key_of, mentions
from bunker_tui.language.replies import stock
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import stance_of
from bunker_tui.language.tokens import Words
from bunker_tui.language.verbs import EXAMINE

_LONGEST_TOPIC = 8


def asked_about(utterance: Utterance, words: Words, scene: Scene) -> list[Action | str]:
    """The intent, or for each noun that the words may name the action, that the line asks for."""
    openings = stock("about", "what_is")
    at = max((at for at in range(_LONGEST_TOPIC) if words[:at] in openings), default=0)
    topic = words[at:]
    if not at or not 0 < len(topic) <= _LONGEST_TOPIC:
        return []
    is_request = words[:at] in stock("about")
    for spelling in (topic, scene.speech.speller.mended(scene.respelt(("the", *topic))[1:])):
        # "What is the time" may mean many things, so only a noun settles such a question.
        if intent := _topic(key_of(spelling), utterance, scene):
            return [intent] if is_request else []
        match = scene.find(spelling) if is_request or could_be_name(spelling) else None
        if match and match.fit >= Fit.HEAD:
            return list({about_noun(noun, utterance, scene): 0 for noun in match.nouns})
    return []


def wondered_about(utterance: Utterance, words: Words, scene: Scene) -> Action | str | None:
    """A question about a thing in sight goes to whoever can tell of it, or else examines it."""
    if stance_of(words) is not Stance.ASKED:
        return None
    things = [noun for noun in scene.scope.nouns if noun.kind == THING]
    noun = next((each.nouns[0] for each in mentions(words, things) if not each.nouns[1:]), None)
    if noun is None:
        return None
    meant = about_noun(noun, utterance, scene)
    is_told = isinstance(meant, str) or meant.target in noun.tellers
    return meant if is_told else Action(EXAMINE, noun.id)


def about_noun(noun: Noun, utterance: Utterance, scene: Scene) -> Action | str:
    if intent := _topic(key_of(sentence(noun.id)), utterance, scene):
        return intent
    tellers = (name for name in scene.scope.listeners if name in noun.tellers)
    listener = utterance.listener or next(tellers, scene.listener())
    return Action(SAY, listener, OTHER, noun.id, words=utterance.words)


def _topic(key: str, utterance: Utterance, scene: Scene) -> str | None:
    intents = scene.lexicon.topics.get(key, ())
    return next((intent for intent in intents if scene.allows(intent, utterance.listener)), None)
