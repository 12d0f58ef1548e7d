"""The one way in to the speech readers. Importing it loads nothing heavy."""

from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Intent
from bunker_tui.parser.reading import Guess, Reader
from bunker_tui.parser.speech.confusions import Confusion, confusions
from bunker_tui.parser.speech.decision import MOST_OFFERS, decide, discreet, effect
from bunker_tui.parser.speech.exiting import native_work
from bunker_tui.parser.speech.wording import exact_key

if TYPE_CHECKING:
    from bunker_tui.parser.speech.classifier import Classifier


class Speech:
    """Reads by n-grams at first, and by the sentence model once told to use it."""

    def __init__(self, intents: Mapping[str, Intent], model_folder: Path | None = None) -> None:
        self._intents = intents
        self._model_folder = model_folder
        self._by_words: Classifier | None = None
        self._by_meaning: Classifier | None = None
        # Two locks, so that no line waits for the sentence model to load.
        self._fitting_words = Lock()
        self._fitting_meaning = Lock()

    @property
    def reader(self) -> Reader:
        return Reader.MEANING if self._by_meaning else Reader.WORDS

    def exact(self, line: str) -> str | None:
        """The intent that has this very line as an example."""
        return next(iter(self._owners.get(exact_key(line), ())), None)

    @native_work()
    def guess(
        self, line: str, allowed: frozenset[str] | None = None, secrets: Collection[str] = ()
    ) -> Guess:
        """Reads any string as one of the `allowed` intents, or as `other`."""
        classifier = self._by_meaning or self._words()
        by = Reader.MEANING if classifier.model else Reader.WORDS
        possible = self._intents.keys() if allowed is None else allowed | {OTHER}
        evidence = classifier.weigh(line)
        guess = Guess(by, None)
        if evidence is not None:
            evidence = {name: each for name, each in evidence.items() if name in possible}
            guess = decide(by, discreet(evidence, secrets, line), self._intents)
        owner = next((o for o in self._owners.get(exact_key(line), ()) if o in possible), None)
        return guess if owner is None else self._overruled(guess, owner)

    def warm(self) -> None:
        """Fits the n-gram reader now, so that the first line need not wait for it."""
        self.guess("a misspelt lien")  # Reading a slip loads the speller too.

    @native_work()
    def use_sentence_model(self) -> bool:
        """Blocks until the sentence model is in use. False if it is missing or damaged."""
        from bunker_tui.parser.speech.classifier import Classifier
        from bunker_tui.parser.speech.sentence_model import load_sentence_model

        with self._fitting_meaning:
            if not self._by_meaning and (model := load_sentence_model(self._model_folder)):
                self._by_meaning = Classifier(self._intents, model)
            return self._by_meaning is not None

    def confusions(self) -> list[Confusion]:
        """Pairs of intents that the n-gram reader, which every player has, can't tell apart."""
        return confusions(self._words().cross_validated(), self._intents)

    def _words(self) -> "Classifier":
        from bunker_tui.parser.speech.classifier import Classifier

        with self._fitting_words:
            self._by_words = self._by_words or Classifier(self._intents)
            return self._by_words

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        """Characters who never meet may share an example, so a line can have several."""
        owners: dict[str, list[str]] = {}
        for name, intent in self._intents.items():
            for key in filter(None, map(exact_key, intent.examples)):
                owners.setdefault(key, []).append(name)
        return owners

    def _overruled(self, guess: Guess, intent: str) -> Guess:
        taken = effect(self._intents[intent])
        offers = [name for name in guess.offers if effect(self._intents[name]) != taken]
        scores = ((intent, 1.0), *(each for each in guess.scores if each[0] != intent))
        return Guess(guess.by, intent, tuple(offers[:MOST_OFFERS]), scores)
