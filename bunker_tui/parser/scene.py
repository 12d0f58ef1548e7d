"""What one line is read against: the nouns here, and those remembered from elsewhere."""

from collections.abc import Sequence
from typing import Any

from bunker_tui.engine.action import GO, OTHER, Action
from bunker_tui.engine.presenter import Presenter
from bunker_tui.engine.view import View
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.parser import cues
from bunker_tui.parser.english import ARTICLES, PARTS, PREPOSITIONS, PRONOUNS
from bunker_tui.parser.lexicon import Lexicon, topic_key
from bunker_tui.parser.nouns import CHARACTER, Fit, Match, best_match, could_be_name, names
from bunker_tui.parser.spelling import is_short_for
from bunker_tui.parser.words import Words

_SOME_OF = (("one", "of"), ("any", "of"), ("some", "of"), ("each", "of"))


class Scene:
    __slots__ = ("_remembered", "lexicon", "presenter", "scope", "view")

    def __init__(self, lexicon: Lexicon, presenter: Presenter[Any], view: View) -> None:
        self.lexicon = lexicon
        self.presenter = presenter
        self.view = view
        self.scope = presenter.scope(view)
        self._remembered: Sequence[Noun] | None = None

    @property
    def remembered(self) -> Sequence[Noun]:
        if self._remembered is None:
            self._remembered = self.presenter.remembered(self.view)
        return self._remembered

    @property
    def known(self) -> list[Noun]:
        return list({noun.id: noun for noun in (*self.scope.nouns, *self.remembered)}.values())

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

    def intents(self, listener: str | None) -> frozenset[str] | None:
        """Those that mean something to the listener, or to any if none is named. None is all."""
        return self.scope.answers.get(listener or "", self.scope.intents)

    def allows(self, intent: str, listener: str | None) -> bool:
        allowed = self.intents(listener)
        return allowed is None or intent in allowed or intent == OTHER

    def listener(self, intent: str) -> str | None:
        """Whom unaddressed speech is for: the first who has an answer to it."""
        listeners = self.scope.listeners
        able = (name for name in listeners if self.allows(intent, name))
        return next(able, listeners[0] if listeners else None)

    def teller(self, noun: Noun, named: str | None) -> str | None:
        """Who has something to say about a noun: the listener who was named, or else any."""
        listeners = (named,) if named else self.scope.listeners
        return next((name for name in listeners if name in noun.tellers), None)

    @property
    def secrets(self) -> frozenset[str]:
        """The intents that the story has not come to yet."""
        flags = set(self.view.flags)
        intents = self.lexicon.vocabulary.intents.values()
        return frozenset(
            each.id for each in intents if each.secret_until and flags.isdisjoint(each.secret_until)
        )

    def step(self, direction: str) -> Action:
        """Going that way. With no exit there, the rules get the direction itself to refuse."""
        for way, room in self.scope.exits:
            if way == direction:
                return Action(GO, room)
        is_free = direction == "out" and self.view.room not in self.lexicon.vocabulary.ruled_outs
        return (is_free and self.only_exit()) or Action(GO, direction)

    def only_exit(self) -> Action | None:
        rooms = {exit.room for exit in self.scope.exits}
        return Action(GO, rooms.pop()) if len(rooms) == 1 else None

    def is_within(self, noun: Noun, holder: Noun) -> bool:
        place = self.scope.holders.get(noun.id)
        while place and place != holder.id:
            place = self.scope.holders.get(place)
        return place is not None or holder.id == self.view.room

    def knows(self, word: str) -> bool:
        is_real = word in self.lexicon.real_words or word in cues.WORDS
        return is_real or best_match((word,), self.known) is not None

    def is_asked_for(self, noun_id: str | None) -> bool:
        """Whether it is a thing that a character works, and so is more talked of than handled."""
        return any(each.noun.id == noun_id for each in self.lexicon.vocabulary.requests)

    def is_subject(self, noun: Noun) -> bool:
        """Whether the talk has just been of this noun."""
        intents = self.lexicon.topics.get(topic_key(noun.id), [])
        asked = [each.intent for each in self.lexicon.vocabulary.requests if each.noun == noun]
        return self.scope.subject in (noun.id, *intents, *asked)

    def find(self, words: Words) -> Match | None:
        """What the words name. A fair match here beats a better one elsewhere."""
        if words in PRONOUNS:
            return self._pronoun(words[0])
        here = best_match(words, self.scope.nouns)
        if here and here.fit >= Fit.HEAD:
            return here
        elsewhere = best_match(words, self.remembered)
        if elsewhere and len(elsewhere.nouns) > 1:
            # There is no point in asking which, of things that are all out of reach.
            return here
        return elsewhere if elsewhere and (not here or elsewhere.fit > here.fit) else here

    def guess(self, words: Words, *, parts: bool) -> Match | None:
        """For words that name nothing as they stand: "the dusty pod", "the logs on the desk".

        With `parts`, an unknown part of a thing stands for the thing: "the lid of the pod".
        """
        if words[:2] in _SOME_OF and words[2:]:
            return self.find(words[2:]) or self.guess(words[2:], parts=parts)
        for at, word in enumerate(words):
            if at and word in PREPOSITIONS:
                return self._placed(words[:at], words[at + 1 :], parts)
        # In "the chair facing the door", a second article starts the name of something else.
        if not ARTICLES.isdisjoint(words[2:]):
            return None
        if not could_be_name(words):
            return None
        # "A hazmat suit" is not whatever suit is here.
        if words[0] in ("a", "an") or topic_key(" ".join(words)) in self.lexicon.noun_keys:
            return None
        pieces = [words[at:] for at in range(1, len(words))]
        if parts:
            pieces += [words[:at] for at in range(len(words) - 1, 0, -1)]
        for piece in pieces:
            match = best_match(piece, self.scope.nouns)
            if match and match.fit >= Fit.HEAD:
                return Match(match.nouns, Fit.GUESSED)
        return self._clipped(words)

    def _clipped(self, words: Words) -> Match | None:
        """With letters left out of the last word: "oil lmp"."""
        if words[-1] in self.lexicon.real_words:
            return None
        nouns = self.scope.nouns if words[1:] else ()
        spelt = (word for noun in nouns for word in names(noun.phrases).words)
        fuller = ((*words[:-1], word) for word in spelt if is_short_for(words[-1], word))
        matches = filter(None, (best_match(name, nouns) for name in fuller))
        match = max(matches, key=lambda each: each.fit, default=None)
        return Match(match.nouns, Fit.GUESSED) if match and match.fit >= Fit.EXACT else None

    def _placed(self, thing: Words, place: Words, parts: bool) -> Match | None:
        holder = self.find(place)
        if not holder and (thing in PRONOUNS or not could_be_name(place)):
            return None
        if holder and parts and thing[-1] in PARTS:
            return Match(holder.nouns, Fit.GUESSED)
        match = self.find(thing) or self.guess(thing, parts=False)
        if match:
            return match if holder else Match(match.nouns, Fit.GUESSED)
        if holder and parts and could_be_name(thing):
            return Match(holder.nouns, Fit.GUESSED)
        return None

    def _pronoun(self, word: str) -> Match | None:
        meant = self.noun(self.scope.it) if self.scope.it else None
        if word in ("him", "her") and not (meant and meant.kind == CHARACTER):
            people = [noun for noun in self.scope.nouns if noun.kind == CHARACTER]
            people.sort(key=lambda noun: (noun.id,) != self.scope.listeners[:1])
            meant = people[0] if people else None
        return Match((meant,), Fit.EXACT) if meant else None
