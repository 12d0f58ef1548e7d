"""A verb as it was typed: which nouns make sense for it, and the actions that they give."""

from collections.abc import Sequence
from typing import NamedTuple

from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.vocabulary import Noun, Verb
from bunker_tui.parser import english
from bunker_tui.parser.lexicon import DROP, ENTER, EXAMINE, INVENTORY, LOOK, TAKE, TALK
from bunker_tui.parser.nouns import (
    CHARACTER,
    Fit,
    Match,
    best_match,
    could_be_name,
    names,
    stems,
    the,
)
from bunker_tui.parser.parse import Parse, Sure, asking, declining, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Words

LOOKING = frozenset({LOOK, EXAMINE, "search", "read"})
OF_HELD = frozenset({DROP, "put", "give", "show", "throw", "wear", "remove"})
TO_SOMEONE = frozenset({"give", "show"})
_OF_ONESELF = LOOKING | {"touch", "smell", "hug"}
_SHORT_LIST = 6


class TypedVerb(NamedTuple):
    meant: Verb
    typed: Words
    scene: Scene

    @property
    def id(self) -> str:
        return self.meant.id

    @property
    def name(self) -> str:
        return self.meant.phrases[0]

    def match(self, words: Words) -> Match | None:
        if words[0] in english.PERSONS and (words[1:] or self.id not in _OF_ONESELF):
            return None
        if match := self.scene.find(words):
            return match
        if words[0] == "your" and (match := self.scene.find(words[1:])):
            return Match(match.nouns, Fit.GUESSED)
        return self.scene.guess(words, parts=self.id in LOOKING)

    def sureness(self, match: Match) -> Sure:
        is_here = match.nouns[0] in self.scene.scope.nouns
        if self.typed[0] in english.REPAIRING_VERBS and not is_here:
            return Sure.DOUBTFUL
        if match.fit >= Fit.HEAD:
            return Sure.CERTAIN
        return Sure.DOUBTFUL if self.typed[0] in english.CONVERSATIONAL_VERBS else Sure.LIKELY

    def sensible(self, nouns: Sequence[Noun]) -> list[Noun]:
        held = self.scene.scope.held
        if self.id == TAKE:
            return [noun for noun in nouns if noun.portable and noun.id not in held]
        if self.id == ENTER:
            nouns = [noun for noun in nouns if not noun.portable]
        if self.id in OF_HELD:
            return [noun for noun in nouns if noun.id in held]
        return [noun for noun in nouns if (noun.kind == CHARACTER) == (self.id == TALK)]

    def action(self, noun: Noun, second: Noun | None = None) -> Action:
        verb = noun.synonyms.get(self.id, self.id)
        if self.typed == ("go", "through") and not _is_passable(noun):
            verb = EXAMINE
        for request in self.scene.lexicon.vocabulary.requests:
            if (request.verb, request.noun.id) == (verb, noun.id) and second is None:
                return Action(SAY, self.scene.listener(request.intent), request.intent)
        return Action(verb, noun.id, second=second.id if second else None)

    def alone(self) -> Parse:
        """With no noun. One that needs a noun takes the only sensible one, or asks."""
        if self.typed == ("climb", "up") and "up" in dict(self.scene.scope.exits):
            return doing(self.scene.step("up"))
        if self.meant.target != "needed":
            return doing(Action(self.id))
        nouns = self.sensible(self.scene.scope.nouns)
        if not nouns:
            return declining(f"There is nothing here to {self.name}.", sure=self._vague)
        if len(nouns) == 1:
            return self.on(nouns, None).at_most(self._vague)
        choices = [self.action(noun) for noun in _foreground(nouns)]
        is_bare = self.typed == (self.name,) and self.name not in english.CONVERSATIONAL_VERBS
        sure = Sure.LIKELY if is_bare else self._vague
        return asking(f"What do you want to {self.name}?", choices, sure)

    def on(self, nouns: Sequence[Noun], other: Match | None) -> Parse:
        """With each of the nouns. A second object that is missing or unclear is asked for."""
        if other is None and self.meant.second != "needed":
            return doing(*map(self.action, nouns))
        seconds = list(other.nouns) if other else self._seconds(nouns)
        if len(seconds) < 2:
            actions = (self.action(noun, *seconds) for noun in nouns)
            return doing(*actions, sure=Sure.CERTAIN if other else Sure.LIKELY)
        link = next(iter(self.meant.links), "with")
        whom = "whom" if self.id in TO_SOMEONE else "what"
        question = f"{self.name.capitalize()} {the(nouns[0])} {link} {whom}?"
        choices = [
            self.action(nouns[0], noun) for noun in (seconds if other else _foreground(seconds))
        ]
        return asking(question, choices, Sure.LIKELY)

    def request(self, words: Words) -> Parse | None:
        """A command that is speech in any room, unless something here fits the words better."""
        for verb, noun, _ in self.scene.lexicon.vocabulary.requests:
            if noun.synonyms.get(self.id, self.id) != verb:
                continue
            if words in english.PRONOUNS and self.scene.is_subject(noun):
                return doing(self.action(noun))
            match = best_match(words, [noun, *self.scene.scope.nouns])
            if match and match.fit >= Fit.HEAD and noun in match.nouns:
                return doing(self.action(noun))
            parts = (best_match((word,), [noun]) for word in words)
            is_named = any(part and part.fit >= Fit.EXACT for part in parts)
            if is_named and could_be_name(words) and not self.scene.find(words):
                return doing(self.action(noun), sure=Sure.DOUBTFUL)
        return None

    def may_be_talk(self, words: Words) -> bool:
        """For "open it" or "drop it" in the midst of talk, and for "break the rules"."""
        lexicon = self.scene.lexicon
        if self.id in LOOKING:
            return False
        if words in english.PRONOUNS:
            return not self.scene.is_it_fresh and self.scene.scope.subject is not None
        is_loose = self.id in lexicon.request_verbs or self.typed[0] in english.FIGURATIVE_VERBS
        if not is_loose or "".join(stems(words)) not in lexicon.topics:
            return False
        # "Cut the belt" means the belt that is here, however much belts are talked of.
        match = best_match(words, self.scene.scope.nouns)
        return not (match and match.nouns[0].name.lower().endswith(words[-1]))

    def unknown(self, words: Words) -> Parse | None:
        """For words that name nothing. None if they are no name, but the rest of a sentence."""
        if words in english.SELF and self.id in LOOKING:
            return doing(Action(INVENTORY), sure=Sure.LIKELY)
        if words in english.PRONOUNS:
            message = f'It isn\'t clear what "{words[0]}" means. Name it.'
            return declining(message, words[0], self._vague)
        is_gesture = words[0] == "my" and words[-1] in english.BODY  # "Shake my head."
        if is_gesture or not could_be_name(words):
            return None
        name = [word for word in words if word not in english.ARTICLES]
        verbs = english.FIGURATIVE_VERBS if name[1:] else english.CONVERSATIONAL_VERBS
        is_talk = self.typed[0] in verbs and name[-1] in self.scene.lexicon.spoken_words
        odd = next((word for word in name if not self.scene.knows(word)), name[-1])
        message = f'You see no "{" ".join(name)}" here.'
        return declining(message, odd, Sure.DOUBTFUL if is_talk else Sure.LIKELY)

    def _seconds(self, targets: Sequence[Noun]) -> list[Noun]:
        scope = self.scene.scope
        nouns = [noun for noun in scope.nouns if noun not in targets]
        if english.INSTRUMENT_LINKS.isdisjoint(self.meant.links[:1]):
            return [noun for noun in nouns if (noun.kind == CHARACTER) == (self.id in TO_SOMEONE)]
        return [noun for noun in nouns if noun.id in scope.held]

    @property
    def _vague(self) -> Sure:
        """How sure it is as a command when it names no thing: "open up" is likely talk."""
        is_request = self.id in self.scene.lexicon.request_verbs
        is_talk = is_request or self.typed[0] in english.CONVERSATIONAL_VERBS
        return Sure.DOUBTFUL if is_talk else Sure.LIKELY


def _is_passable(noun: Noun) -> bool:
    """To go through anything else, such as papers, is to look through it."""
    is_opening = not english.OPENINGS.isdisjoint(names(noun.phrases).heads)
    return not noun.portable and (is_opening or ENTER in noun.synonyms)


def _foreground(nouns: list[Noun]) -> list[Noun]:
    """A long list leaves out the scenery, some of which the player has yet to notice."""
    prominent = [noun for noun in nouns if not noun.scenery]
    return prominent if len(nouns) > _SHORT_LIST and prominent[1:] else nouns
