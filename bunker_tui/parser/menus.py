"""Games without verbs, which are played by menu or by a sentence that names its nouns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.panels import Choice
from bunker_tui.engine.vocabulary import Mention, Noun
from bunker_tui.parser.answers import numbered
from bunker_tui.parser.nouns import names
from bunker_tui.parser.reading import Guess, Reader, Reading
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.speech.decision import MOST_OFFERS
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.parser.spelling import corrections
from bunker_tui.parser.words import Line, Phrases, Words, singular, words_of

_LONGEST_LABEL = 200
_MOST_SLIPS = 12


class MenuLine:
    """One line, with the nouns in it found once."""

    def __init__(self, text: str, scene: Scene, speech: Speech) -> None:
        self._whole = text.strip()
        self._text, self._rest = scene.presenter.split(scene.view, self._whole)
        self._lowered = self._text.lower()
        self._scene = scene
        self._speech = speech

    def read(self) -> Reading:
        allowed = self._scene.scope.intents
        return self.settle() or self.meant(self._speech.guess(self._template, allowed))

    def settle(self) -> Reading | None:
        if reading := _from_menu(self._whole, self._scene):
            return reading
        intent = self._speech.exact(self._template)
        if intent and self._scene.allows(intent, None):
            return self.meant(Guess(self._speech.reader, intent))
        return None

    def meant(self, guess: Guess) -> Reading:
        sure = self._actions([guess.intent] if guess.intent else [])
        offers = tuple(each for each in self._actions(guess.offers) if each not in sure)
        reading = Reading(
            guess.by, rest=self._rest, others=offers[:MOST_OFFERS], scores=guess.scores
        )
        if len(sure) == 1:
            return reading._replace(actions=sure, gloss=self._scene.label(sure[0]))
        if sure or (offers and guess.intent is None):
            choices = sure or reading.others
            return reading._replace(choices=choices, others=(), message="Which do you mean?")
        return reading._replace(message=_advice(guess, self._scene))

    def _actions(self, intents: Sequence[str]) -> tuple[Action, ...]:
        presenter, view = self._scene.presenter, self._scene.view
        found = dict.fromkeys(
            replace(action, words=action.words or self._text)
            for intent in intents
            for action in presenter.interpret(view, intent, self._mentions, self._lowered)
        )
        return tuple(found)

    @cached_property
    def _mentions(self) -> list[Mention]:
        return _mentions(self._lowered, self._scene)

    @cached_property
    def _template(self) -> str:
        """The line as the examples are written, with `{kind}` in place of each noun."""
        parts, done = [], 0
        for noun, start, end in self._mentions:
            if start >= done:
                parts += [self._lowered[done:start], f"{{{noun.kind}}}"]
                done = end
        return "".join(parts) + self._lowered[done:]


def _from_menu(line: str, scene: Scene) -> Reading | None:
    """A line that needs no understanding: a number, a label, or what the game asked for."""
    menu = scene.presenter.menu(scene.view) if len(line) <= _LONGEST_LABEL else ()
    # "Shoot Ada?" has the words of a label, but only wonders.
    words = words_of(line) if menu and not line.endswith("?") else ()
    place = numbered(line, len(menu)) if menu else None
    for number, choice in enumerate(menu, 1):
        if number == place or (words and words_of(choice.label) == words):
            return _offering(choice)
    for action in (action for choice in menu for action in choice.actions):
        if words and words_of(scene.label(action)) == words:
            return Reading(Reader.GRAMMAR, (action,))
    if verbatim := scene.presenter.verbatim(scene.view, line):
        return Reading(Reader.GRAMMAR, (verbatim,))
    if place is not None:
        return Reading(Reader.GRAMMAR, message=f"Choose a number from 1 to {len(menu)}.")
    if line:
        return None
    invitation = scene.presenter.invitation(scene.view).rstrip(".")
    return Reading(Reader.GRAMMAR, message=f'{invitation}. "help" shows how to play.')


def _mentions(line: str, scene: Scene) -> list[Mention]:
    """The nouns in a lower-case line, from left to right, the longest phrase winning."""
    split = Line(line)
    phrases: Phrases[Noun] = Phrases(
        (" ".join(map(singular, words_of(phrase))), noun)
        for noun in scene.scope.nouns
        for phrase in noun.phrases
    )
    words = _mended(split.words, scene)
    found: list[Mention] = []
    at = 0
    while at < len(words):
        fits = list(phrases.at(words, at))
        end = fits[0][0] if fits else at + 1
        nouns = {(noun.kind, noun.id): noun for stop, noun in fits if stop == end}
        for noun in nouns.values():
            start, stop = split.span(at, end)
            found.append(Mention(noun, start, stop - 2 * line.endswith(("'s", "’s"), 0, stop)))
        at = end
    return found


def _offering(choice: Choice) -> Reading:
    if len(choice.actions) == 1:
        return Reading(Reader.GRAMMAR, choice.actions)
    question = f"{choice.label.rstrip('.…:')}: which?"
    return Reading(Reader.GRAMMAR, choices=choice.actions, message=question)


def _mended(words: Words, scene: Scene) -> Words:
    """The words in the singular, with slips and possessives turned into the nouns' own words."""
    named = [word for noun in scene.scope.nouns for word in names(noun.phrases).words]
    known = set(map(singular, named))
    real = scene.lexicon.real_words
    odd = [word for word in dict.fromkeys(words) if singular(word) not in known]
    mended = {word: word[:-1] for word in odd if word not in real and word[:-1] in known}
    for word in [word for word in odd if word not in real and word not in mended][:_MOST_SLIPS]:
        mended[word] = next(iter(corrections(word, named)), word)
    return tuple(singular(mended.get(word, word)) for word in words)


def _advice(guess: Guess, scene: Scene) -> str:
    intent = scene.lexicon.vocabulary.intents.get(guess.intent or OTHER)
    if intent and intent.id != OTHER:
        if why := scene.presenter.untimely(scene.view, intent.id):
            return f"That reads as {intent.label}. {why}"
        problem = f"That reads as {intent.label}, but it doesn't fit a move that you have now."
    else:
        problem = "That doesn't read as a move."
    if not scene.presenter.menu(scene.view):
        return f"{problem} {scene.presenter.invitation(scene.view).rstrip('.')}."
    return f"{problem} Say it another way, naming who or what you mean, or type a menu number."
