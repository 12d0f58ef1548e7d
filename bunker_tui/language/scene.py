"""What one line is read against: the world's words, the nouns here, and those remembered."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bunker_tui.engine.action import GO, OTHER, Action
from bunker_tui.engine.presenter import Presenter
from bunker_tui.engine.view import View
from bunker_tui.engine.vocabulary import Cost, Intent, Noun, Stance, Vocabulary
from bunker_tui.language import small_words as small
from bunker_tui.language.examples import FOLLOW_UP, follow_ups
from bunker_tui.language.names import CHARACTER, Fit, Match, best_match, key_of, names
from bunker_tui.language.speech import Speech
from bunker_tui.language.tokens import Phrases, Words, stem, words_of

GET_OFF = "get_off"


class Lexicon:
    """A world's vocabulary, indexed."""

    def __init__(self, vocabulary: Vocabulary, speech: Speech) -> None:
        self.vocabulary = vocabulary
        self.speech = speech
        verbs = vocabulary.verbs.values()
        self.verbs = Phrases((phrase, verb) for verb in verbs for phrase in verb.phrases)

    @cached_property
    def follow_ups(self) -> dict[str, Intent]:
        names = (FOLLOW_UP + kind for kind in follow_ups())
        return {n: Intent(n, "", (), cost=Cost.ANSWER, stances=frozenset(Stance)) for n in names}

    @cached_property
    def candidates(self) -> dict[str, Intent]:
        """All that speech may be ranked as."""
        return {**self.vocabulary.intents, **self.follow_ups}

    @cached_property
    def denials(self) -> frozenset[str]:
        """The candidates that deny another."""
        return frozenset(each.opposite for each in self.vocabulary.intents.values())

    @cached_property
    def verb_stems(self) -> dict[str, str]:
        """For reading "opening" as "open"."""
        firsts = (words_of(p)[:1] for v in self.vocabulary.verbs.values() for p in v.phrases)
        return {stem(word): word for first in firsts for word in first}

    @cached_property
    def command_words(self) -> Words:
        """Every word but a name that a command may have."""
        lists = (small.DIRECTIONS, self.verbs, small.FRAMES, small.OPENERS)
        words = [word for each in lists for word in each.vocabulary()]
        words += sorted(word for each in small.CLOSERS for word in each)
        return tuple(dict.fromkeys(words)) if self.vocabulary.verbs else ()

    @cached_property
    def name_keys(self) -> frozenset[str]:
        """Of every noun, met or not."""
        return frozenset(key_of(words_of(name)) for name in self.vocabulary.names)

    @cached_property
    def topics(self) -> dict[str, list[str]]:
        """The intents that asking about a phrase may mean, by the phrase's key."""
        topics: dict[str, list[str]] = {}
        for name, intent in self.vocabulary.intents.items():
            for phrase in intent.about:
                topics.setdefault(key_of(words_of(phrase)), []).append(name)
        return topics


class Scene:
    def __init__(
        self, lexicon: Lexicon, presenter: Presenter[Any], view: View, them: Sequence[str] = ()
    ) -> None:
        self.lexicon = lexicon
        self.vocabulary = lexicon.vocabulary
        self.speech = lexicon.speech
        self.presenter = presenter
        self.view = view
        self.scope = presenter.scope(view)
        self.them = them if self.scope.it in them else ()
        """The things that the last command handled together."""

    @cached_property
    def known(self) -> list[Noun]:
        nouns = (*self.scope.nouns, *self.presenter.remembered(self.view))
        return list({(noun.kind, noun.id): noun for noun in nouns}.values())

    @property
    def is_it_fresh(self) -> bool:
        """Whether `it` is a thing here, with no talk of anything else since."""
        scope = self.scope
        is_here = any(noun.id == scope.it for noun in scope.nouns)
        return is_here and scope.subject in (scope.it, None)

    def noun(self, noun_id: str | None) -> Noun | None:
        return next((noun for noun in self.known if noun.id == noun_id), None)

    def of_kind(self, kind: str) -> list[Noun]:
        return [noun for noun in self.known if noun.kind == kind]

    def label(self, action: Action) -> str:
        return self.presenter.label(self.view, action)

    def intents(self, listener: str | None = None) -> frozenset[str] | None:
        """Those that mean something to the listener, or to any if none is named. None is all."""
        return self.scope.answers.get(listener or "", self.scope.intents)

    def allows(self, intent: str, listener: str | None = None) -> bool:
        allowed = self.intents(listener)
        return allowed is None or intent in allowed or intent == OTHER

    def listener(self, intent: str = OTHER) -> str | None:
        """Whom unaddressed speech is for: the first who has an answer to it."""
        listeners = self.scope.listeners
        able = (name for name in listeners if self.allows(intent, name))
        return next(able, listeners[0] if listeners else None)

    def partner(self) -> str | None:
        """Whom a follow-up is for: the listener who spoke last, if they are one who converses."""
        you = self.scope.you
        return (
            you if you in self.scope.listeners and you in self.scope.conversing else self.listener()
        )

    def step(self, direction: str) -> Action:
        """Where nothing else answers to it, "out" takes a room's only exit."""
        exits = dict(self.scope.exits)
        if direction == "out" and self.scope.aboard:
            return Action(GET_OFF)
        is_free = direction == "out" and self.view.room not in self.vocabulary.ruled_outs
        if is_free and len(rooms := set(exits.values())) == 1:
            return Action(GO, rooms.pop())
        return Action(GO, exits.get(direction, direction))

    def find(self, words: Words) -> Match | None:
        """What the words name. A fair match here beats a better one elsewhere."""
        if words in small.PRONOUNS:
            return self._pronoun(words[0])
        here = best_match(words, self.scope.nouns)
        if here and here.fit >= Fit.HEAD:
            return here
        anywhere = best_match(words, self.known)
        # There is no point in asking which, of things that are all out of reach.
        return anywhere if anywhere and len(anywhere.nouns) == 1 else here

    def respelt(self, words: Words) -> Words:
        """With slips mended towards the words of a command here."""
        speller = self.speech.speller
        if all(map(speller.is_real, words)):
            return words
        as_verb, as_noun = self._expected
        return speller.towards(words[:1], as_verb) + speller.towards(words[1:], as_noun)

    @cached_property
    def _expected(self) -> tuple[Words, Words]:
        """The words of a command, likeliest first: at the start of a line, and later in it."""
        nouns = {word: 0 for noun in self.known for word in names(noun.phrases).words}
        verbs = self.lexicon.command_words
        return (*verbs, *nouns), (*nouns, *verbs)

    def _pronoun(self, word: str) -> Match | None:
        meant = self.noun(self.scope.it) if self.scope.it else None
        if word in ("him", "her") and not (meant and meant.kind == CHARACTER):
            people = [noun for noun in self.scope.nouns if noun.kind == CHARACTER]
            meant = self.noun(self.listener()) or next(iter(people), None)
        return Match((meant,), Fit.EXACT) if meant else None
