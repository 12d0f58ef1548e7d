"""A world's examples, with its speller and its rankers. Importing it loads nothing heavy."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Vocabulary
from bunker_tui.language import examples
from bunker_tui.language import small_words as small
from bunker_tui.language.confusions import Confusion, confusions
from bunker_tui.language.english import data
from bunker_tui.language.reading import Evidence, Reader
from bunker_tui.language.spelling import Dictionary, Speller
from bunker_tui.language.tokens import Words, unmarked, words_of

if TYPE_CHECKING:
    from bunker_tui.language.ranker import Ranker

_LONGEST_RANKED = 96
_STOCK_HANDICAP = 0.1
"""Stock off-topic lines outnumber a small world's own, and know nothing of its subjects."""


class Rankers(NamedTuple):
    intents: "Ranker"
    verbs: "Ranker"
    stances: "Ranker"


class Speech:
    """Ranks by words at first, and by the sentence model once told to use it."""

    def __init__(
        self, vocabulary: Vocabulary, model_folder: Path | None = None, steady: bool = False
    ) -> None:
        """`steady` loads the model at the first free line, so that no script races a thread."""
        self._is_model_due = steady
        self._vocabulary = vocabulary
        self._model_folder = model_folder
        self._by_words: Rankers | None = None
        self._by_meaning: Rankers | None = None
        # Two locks, so that no line waits for the sentence model.
        self._indexing = Lock()
        self._embedding = Lock()

    @property
    def reader(self) -> Reader:
        return Reader.MEANING if self._by_meaning else Reader.WORDS

    @cached_property
    def speller(self) -> Speller:
        vocabulary = self._vocabulary
        phrases = [*vocabulary.names, *(p for v in vocabulary.verbs.values() for p in v.phrases)]
        stock = [*self._verb_examples.values(), *self._speech_examples.values()]
        certain = [*words_of(" ".join(phrases)), *small.DIRECTIONS.vocabulary()]
        certain += [word for each in self._verb_examples.values() for w in each for word in w]
        certain += words_of(" ".join(data("replies").values()))
        certain += [*small.OPENERS.vocabulary(), *small.FRAMES.vocabulary(), *small.NUMBERS]
        return Speller((words for each in stock for words in each), certain)

    def owners(self, words: Words) -> list[str]:
        """The intents that have these very words as an example, whatever the punctuation."""
        return self._owners.get(unmarked(words), [])

    def stock_verb(self, words: Words) -> str | None:
        """The verb that has these very words, with no noun, as an example: "do nothing"."""
        return self._stock_verbs.get(words)

    def exact(self, line: str) -> str | None:
        """The first intent that has this very line as an example."""
        return next(iter(self.owners(examples.sentence(line))), None)

    def rank(
        self,
        words: Words,
        among: Collection[str] | None = None,
        bonus: Mapping[str, float] | None = None,
    ) -> list[Evidence]:
        """The likeliest of the intents `among`, best first. None, if the line is not language."""
        ranker = self._rankers().intents
        if not self.speller.is_language(words, self._dictionary):
            return []
        if examples.lacks_off_topic(self._vocabulary):
            bonus = {OTHER: -_STOCK_HANDICAP, **(bonus or {})}
        return ranker.rank(self._mended(words), among, bonus)

    def rank_verbs(self, words: Words, among: Collection[str]) -> list[Evidence]:
        """For a line whose names are masked."""
        return self._rankers().verbs.rank(self._mended(words), among)

    def rank_stances(self, words: Words) -> list[Evidence]:
        return self._rankers().stances.rank(self._mended(words))

    def nearest(self, line: str, among: Collection[str], count: int) -> list[str]:
        """The ids of the few intents that best match a line, however poorly."""
        return [each.id for each in self.rank(examples.sentence(line), among)[:count]]

    def warm(self) -> None:
        """Indexes the examples now, so that the first free line need not wait for it."""
        self._words()
        self.speller.mended(("misspelt", "lien"))

    def use_sentence_model(self) -> bool:
        """Blocks until the sentence model is in use. False if it is missing or damaged."""
        from concurrent.futures import ThreadPoolExecutor

        # Python ends a daemon thread wherever it is, and inside onnxruntime that aborts the
        # process. An exit waits for a pool's thread instead, and stops it by refusing new work.
        with self._embedding, suppress(RuntimeError), ThreadPoolExecutor(1) as thread:
            self._by_meaning = self._by_meaning or thread.submit(self._meanings).result()
        return self._by_meaning is not None

    def confusions(self) -> list[Confusion]:
        """Pairs of intents that reading by words, which every player has, can't tell apart."""
        return confusions(self._words().intents, self._own_examples, self._vocabulary.intents)

    def _rankers(self) -> Rankers:
        if self._is_model_due:
            self._is_model_due = False
            self.use_sentence_model()
        return self._by_meaning or self._words()

    def _words(self) -> Rankers:
        from bunker_tui.language.ranker import Ranker

        with self._indexing:
            if self._by_words is None:
                stances = examples.stance_examples() if self._vocabulary.verbs else {}
                sets = (self._speech_examples, self._verb_examples, stances)
                self._by_words = Rankers(*map(Ranker, sets))
            return self._by_words

    def _meanings(self) -> Rankers | None:
        from bunker_tui.language.sentence_model import load_sentence_model

        model = load_sentence_model(self._model_folder)
        return Rankers(*(each.with_model(model) for each in self._words())) if model else None

    def _mended(self, words: Words) -> Words:
        return self.speller.mended(words[:_LONGEST_RANKED], self._dictionary)

    @property
    def _dictionary(self) -> Dictionary | None:
        model = self._by_meaning and self._by_meaning.intents.model
        return model.has_word if model else None

    @cached_property
    def _own_examples(self) -> examples.Examples:
        return examples.own_examples(self._vocabulary)

    @cached_property
    def _speech_examples(self) -> examples.Examples:
        return examples.speech_examples(self._vocabulary, self._own_examples)

    @cached_property
    def _verb_examples(self) -> examples.Examples:
        return examples.verb_examples(self._vocabulary)

    @cached_property
    def _stock_verbs(self) -> dict[Words, str]:
        verbs = self._vocabulary.verbs
        alone = [name for name, verb in verbs.items() if verb.target != "needed"]
        return {words: name for name in alone for words in self._verb_examples.get(name, ())}

    @cached_property
    def _owners(self) -> dict[Words, list[str]]:
        """Characters who never meet may share an example, so a line can have several."""
        owners: dict[Words, list[str]] = {}
        for name, own in self._own_examples.items():
            for words in filter(None, map(unmarked, own)):
                owners.setdefault(words, []).append(name)
        return owners
