"""A world's vocabulary, arranged for looking words up."""

import re
from collections import Counter
from functools import cached_property

from bunker_tui.engine.action import GO, SAY
from bunker_tui.engine.vocabulary import Verb, Vocabulary
from bunker_tui.parser import english
from bunker_tui.parser.nouns import stems
from bunker_tui.parser.speech.english import COMMON_WORDS
from bunker_tui.parser.words import Phrases, words_of

LOOK = "look"
EXAMINE = "examine"
TAKE = "take"
DROP = "drop"
ENTER = "enter"
TALK = "talk"
INVENTORY = "inventory"

_GOING = """go, walk, run, head, move, travel, proceed, step, come, return, get, climb, crawl,
    wander, stroll, sprint, dash, march, jog, carry on,
    continue, keep going, make my way, make your way, visit, goto"""
_SPEAKING = "ask tell say shout yell whisper about talk speak"
_REAL_COUNT = 3
"""A word that is rarer in the examples may be one of their deliberate slips."""


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        verbs = vocabulary.verbs
        self.verbs: Phrases[Verb] = Phrases(
            (" ".join(words_of(phrase)), verb)
            for verb in verbs.values()
            if verb.id not in (GO, SAY)
            for phrase in verb.phrases
        )
        self.request_verbs = frozenset(request.verb for request in vocabulary.requests)
        going = [*english.phrase_list(_GOING), *(verbs[GO].phrases if GO in verbs else ())]
        self.going = Phrases((phrase, GO) for phrase in going)

    @cached_property
    def topics(self) -> dict[str, list[str]]:
        """For each phrase or thing id, the intents that asking about it may mean."""
        found: dict[str, list[str]] = {}
        for intent in self.vocabulary.intents.values():
            for about in intent.about:
                found.setdefault(topic_key(about), []).append(intent.id)
        return found

    @cached_property
    def noun_keys(self) -> frozenset[str]:
        """Of every name in the world, met or not."""
        return frozenset(map(topic_key, self.vocabulary.names))

    @cached_property
    def first_words(self) -> list[str]:
        """What a misspelt word at the start of a command may be corrected to."""
        tables = (english.WAYS, self.verbs, self.going)
        words = (word for table in tables for word in table.vocabulary())
        return list(dict.fromkeys([*words, *_SPEAKING.split(), "leave", "exit", "back", "room"]))

    @cached_property
    def rare_verbs(self) -> frozenset[str]:
        """The words that are only ever a verb's synonyms: `rest` and `bang`, but not `look`."""
        phrases = [verb.phrases for verb in self.vocabulary.verbs.values() if verb.phrases]
        plainest = {word for each in phrases for word in each[0].split()}
        return frozenset(self.verbs.vocabulary()).difference(plainest, english.WAYS.vocabulary())

    @cached_property
    def spoken_words(self) -> Counter[str]:
        """The words of the example sentences, which show what gets talked of."""
        text = " ".join(" ".join(intent.examples) for intent in self.vocabulary.intents.values())
        return Counter(re.findall(r"\w+", re.sub("['’]", "", text.lower())))

    @cached_property
    def real_words(self) -> frozenset[str]:
        """Never taken for a slip."""
        return frozenset().union(
            (word for word, count in self.spoken_words.items() if count >= _REAL_COUNT),
            COMMON_WORDS,
            words_of(" ".join(self.vocabulary.names)),
            self.first_words,
            english.SENTENCE_WORDS,
            english.ARTICLES,
            english.EVERYTHING,
            english.OPENERS.vocabulary(),
            *english.CLOSERS,
        )


def topic_key(text: str) -> str:
    return "".join(stems(words_of(text)))
