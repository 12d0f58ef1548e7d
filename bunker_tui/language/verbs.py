"""A verb as it was typed: which nouns make sense for it, and the actions that they give."""

from collections.abc import Sequence
from typing import NamedTuple

from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.vocabulary import Noun, Verb
from bunker_tui.language import small_words as small
from bunker_tui.language.command import CERTAIN, LIKELY, POSSIBLE, Command, asking, declining, doing
from bunker_tui.language.names import CHARACTER, the
from bunker_tui.language.reading import MOST_OFFERS
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import Words

LOOK, EXAMINE, TAKE, DROP, ENTER, TALK = "look", "examine", "take", "drop", "enter", "talk"
OF_HELD = frozenset({DROP, "put", "give", "show", "throw", "wear", "remove"})
TO_SOMEONE = frozenset({"give", "show"})
_MOST_LISTED = 6


class TypedVerb(NamedTuple):
    meant: Verb
    typed: Words
    scene: Scene

    @property
    def id(self) -> str:
        return self.meant.id

    @property
    def name(self) -> str:
        return next(iter(self.meant.phrases), self.id)

    @property
    def is_figurative(self) -> bool:
        return bool(self.typed) and self.typed[0] in small.FIGURATIVE_VERBS

    def sensible(self, nouns: Sequence[Noun]) -> list[Noun]:
        held = self.scene.scope.held
        if self.id == TAKE:
            return [noun for noun in nouns if noun.portable and noun.id not in held]
        if self.id in OF_HELD:
            return [noun for noun in nouns if noun.id in held]
        if self.id == ENTER:
            nouns = [noun for noun in nouns if not noun.portable]
        return [noun for noun in nouns if (noun.kind == CHARACTER) == (self.id == TALK)]

    def action(self, noun: Noun, second: Noun | None = None) -> Action:
        verb = noun.synonyms.get(self.id, self.id)
        if verb == ENTER and self.typed[-1:] == ("through",) and ENTER not in noun.verbs:
            verb = EXAMINE  # To go through papers is to read them.
        for request in self.scene.vocabulary.requests:
            if (request.verb, request.noun.id) == (verb, noun.id) and second is None:
                return Action(SAY, self.scene.listener(request.intent), request.intent)
        return Action(verb, noun.id, second=second.id if second else None)

    def alone(self) -> Command:
        """With no noun. One that needs a noun takes the only one that makes sense, or asks."""
        way = small.DIRECTIONS.whole(self.typed[1:])
        if way in dict(self.scene.scope.exits) and self.id in (ENTER, "climb"):
            return doing(self.scene.step(str(way)))
        if self.meant.target != "needed":
            return doing(Action(self.id))
        is_request = any(each.verb == self.id for each in self.scene.vocabulary.requests)
        strength = POSSIBLE if self.is_figurative else LIKELY if is_request else CERTAIN
        nouns = self.sensible(self.scene.scope.nouns)
        if self.id == ENTER:
            nouns = [noun for noun in nouns if ENTER in noun.verbs]
        if not nouns:
            return declining(f"There is nothing here to {self.name}.").at_most(strength)
        if len(nouns) == 1:
            return self.on(nouns)._replace(is_guess=True).at_most(strength)
        choices = [self.action(noun) for noun in self._likeliest(nouns)]
        return asking(f"What do you want to {self.name}?", choices).at_most(strength)

    def on_one_of(self, nouns: Sequence[Noun], seconds: Sequence[Noun] = ()) -> Command:
        """With a name that may fit several nouns."""
        nouns = (self.sensible(nouns) or nouns) if len(nouns) > 1 else nouns
        if len(nouns) == 1:
            return self.on(nouns, seconds)
        return asking("Which do you mean?", [self.action(noun, *seconds[:1]) for noun in nouns])

    def on(self, nouns: Sequence[Noun], seconds: Sequence[Noun] = ()) -> Command:
        """With each of the nouns. A second object that is missing or unclear is asked for."""
        is_missing = not seconds and self.meant.second == "needed"
        seconds = self._seconds(nouns) if is_missing else seconds
        if len(seconds) < 2:
            actions = (self.action(noun, *seconds) for noun in nouns)
            return doing(*actions)._replace(is_guess=is_missing)
        link = next(iter(self.meant.links), "with")
        whom = "whom" if self.id in TO_SOMEONE else "what"
        question = f"{self.name.capitalize()} {the(nouns[0])} {link} {whom}?"
        return asking(question, [self.action(nouns[0], each) for each in self._likeliest(seconds)])

    def _seconds(self, targets: Sequence[Noun]) -> list[Noun]:
        scope = self.scene.scope
        nouns = [noun for noun in scope.nouns if noun not in targets]
        if self.meant.links[:1] == ("with",):
            return [noun for noun in nouns if noun.id in scope.held]
        return [noun for noun in nouns if (noun.kind == CHARACTER) == (self.id in TO_SOMEONE)]

    def _likeliest(self, nouns: Sequence[Noun]) -> list[Noun]:
        """A long list leaves out the scenery, some of which the player has yet to notice."""
        if len(nouns) <= MOST_OFFERS:
            return list(nouns)
        ranked = sorted(nouns, key=lambda noun: (noun.scenery, self.id not in noun.verbs))
        prominent = [noun for noun in ranked if not noun.scenery]
        most = _MOST_LISTED if self.id in (TAKE, *OF_HELD) else MOST_OFFERS
        return prominent[:most] if prominent[1:] else ranked[:MOST_OFFERS]
