"""Games without verbs, which are played by menu or by a sentence that names its nouns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.vocabulary import Mention, Noun
from bunker_tui.parser.answers import numbered
from bunker_tui.parser.nouns import names
from bunker_tui.parser.reading import Guess, Reader, Reading
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.spelling import corrections
from bunker_tui.parser.words import Line, Phrases, Words, singular, words_of

_MOST_OFFERS = 3
_MOST_SLIPS = 12


def from_menu(line: str, scene: Scene) -> Reading | None:
    """A line that needs no understanding: a number, a label, or what the game asked for."""
    menu = scene.presenter.menu(scene.view)
    words = words_of(line)
    place = numbered(line, len(menu)) if menu else None
    if place is not None and 1 <= place <= len(menu):
        return _offering(menu[place - 1].actions, f"{menu[place - 1].label}: which?")
    for choice in menu:
        if words and words_of(choice.label) == words:
            return _offering(choice.actions, f"{choice.label}: which?")
    for action in (action for choice in menu for action in choice.actions):
        if words and words_of(scene.label(action)) == words:
            return Reading(Reader.GRAMMAR, (action,))
    if verbatim := scene.presenter.verbatim(scene.view, line.strip()):
        return Reading(Reader.GRAMMAR, (verbatim,))
    if place is not None:
        return Reading(Reader.GRAMMAR, message=f"Choose a number from 1 to {len(menu)}.")
    return None


def mentions(line: str, scene: Scene) -> list[Mention]:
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
            found.append(Mention(noun, start, stop - 2 * line[:stop].endswith(("'s", "’s"))))
        at = end
    return found


def template(line: str, found: Sequence[Mention]) -> str:
    """The line as the examples are written, with `{kind}` in place of each noun."""
    parts, done = [], 0
    for (start, end), same in groupby(found, key=lambda mention: (mention.start, mention.end)):
        parts += [line[done:start], f"{{{next(same).noun.kind}}}"]
        done = end
    return "".join(parts) + line[done:]


def interpreted(line: str, guess: Guess, scene: Scene) -> Reading:
    lowered = line.lower()
    found = mentions(lowered, scene)

    def meant(intents: Sequence[str]) -> Iterator[Action]:
        for intent in intents:
            for action in scene.presenter.interpret(scene.view, intent, found, lowered):
                yield replace(action, words=action.words or line)

    sure = list(dict.fromkeys(meant([guess.intent]))) if guess.intent else []
    others = [action for action in dict.fromkeys(meant(guess.offers)) if action not in sure]
    offers = tuple(others[:_MOST_OFFERS])
    if len(sure) == 1:
        gloss = scene.label(sure[0])
        return Reading(guess.by, (sure[0],), gloss=gloss, others=offers, scores=guess.scores)
    if sure or (offers and guess.intent is None):
        choices = tuple(sure) or offers
        return Reading(guess.by, choices=choices, message="Which do you mean?", scores=guess.scores)
    return Reading(guess.by, message=_advice(guess, scene), others=offers, scores=guess.scores)


def _offering(actions: tuple[Action, ...], question: str) -> Reading:
    if len(actions) == 1:
        return Reading(Reader.GRAMMAR, actions)
    return Reading(Reader.GRAMMAR, choices=actions, message=question)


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
        problem = f"That reads as {intent.label}, but it doesn't fit a move that you have now."
    else:
        problem = "That doesn't read as a move."
    if not scene.presenter.menu(scene.view):
        return problem
    return f"{problem} Say it another way, naming who or what you mean, or type a menu number."
