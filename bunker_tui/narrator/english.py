"""Words, sentences and figures in a model's reply. The English itself is in `english.toml`."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

from snowballstemmer import stemmer

from bunker_tui.files.limits import MEGABYTE
from bunker_tui.files.toml import read_toml

ENGLISH = read_toml(Path(__file__).with_suffix(".toml"), MEGABYTE)

_SENTENCE_END = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?…][\"”’')]))\s+|\n")
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_SCALES: dict[str, int] = ENGLISH["numbers"]["scales"]
_NUMBERS = {
    **{word: value for value, word in enumerate(ENGLISH["numbers"]["units"].split())},
    **{word: 10 * n for n, word in enumerate(ENGLISH["numbers"]["tens"].split(), 2)},
    **_SCALES,
}
_SAID_BACK = re.compile(rf"\b({'|'.join(ENGLISH['said_back'])})\b", re.IGNORECASE)


def sentences_of(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def words_of(text: str) -> list[str]:
    """In lower case, and without accents, punctuation or invisible characters."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.findall(r"[^\W_]+", bare)


@cache
def stem(word: str) -> str:
    return str(stemmer("english").stemWord(word))


def phrase_key(text: str) -> str:
    """A phrase's key is in the key of any text that holds it, however written or inflected."""
    return f" {' '.join(map(stem, words_of(text)))} "


def figures_in(text: str) -> set[float]:
    """The numbers that a text states, in digits or in words."""
    found = {float(digits.replace(",", "")) for digits in _DIGITS.findall(text)}
    for clause in re.split(r"[,.;:!?\n]", text):
        for is_number, words in groupby(words_of(clause), _NUMBERS.__contains__):
            if is_number:
                value = 0
                for word in words:
                    value = (
                        (value or 1) * _SCALES[word] if word in _SCALES else value + _NUMBERS[word]
                    )
                found.add(value)
    return found


def said_back(sentence: str) -> str:
    """The sentence with "I" and "you" changed round."""
    return _SAID_BACK.sub(lambda word: ENGLISH["said_back"].get(word[0].lower(), word[0]), sentence)
