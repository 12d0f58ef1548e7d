"""Finds the changes that English prose says have happened, or promises."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bunker_tui.narrator.english import ENGLISH, sentences_of, stem, words_of

OPENED, SHUT = "opened", "shut"
"""`shut` alone is a state and no change: most things are shut until the story opens them."""

_OF_THE_GAME = ("ended", "yielded")
"""Changes that are the same whatever else their clause names."""

_CLAUSE_END = re.compile(
    rf"[,;:()—–!…]|\.(?!\d)| - |\b(?:{'|'.join(ENGLISH['clause_joiners'])})\b", re.IGNORECASE
)
_CHANGES = {
    change: re.compile(rf"\b({words.format(**ENGLISH['parts']).format(**ENGLISH['parts'])})\b")
    for change, words in ENGLISH["changes"].items()
}
_HEDGES = {name: re.compile(pattern).search for name, pattern in ENGLISH["hedges"].items()}
_SMALL_WORDS = frozenset(ENGLISH["small_words"].split())


class Claim(NamedTuple):
    """One clause's statement that something has changed, or will."""

    change: str
    about: frozenset[str]
    """The stems of the clause's other words that carry meaning."""
    promised: bool


def claims(text: str) -> Iterator[Claim]:
    for sentence in sentences_of(text):
        conditional = bool(_HEDGES["condition"](sentence.casefold()))
        for clause in _CLAUSE_END.split(sentence):
            words = " ".join(words_of(clause))
            if "?" not in clause and not _HEDGES["history"](words):
                yield from _in_clause(words, conditional)


def _in_clause(clause: str, conditional: bool) -> Iterator[Claim]:
    for change, pattern in _CHANGES.items():
        if not (found := pattern.search(clause)):
            continue
        before, after = clause[: found.start()], clause[found.end() :]
        done, promised = bool(_HEDGES["done"](before)), bool(_HEDGES["promised"](before))
        unsure = (
            _HEDGES["wished"](before) or _HEDGES["depends"](after) or (conditional and promised)
        )
        if not (_HEDGES["denied"](before) or (unsure and not done)):
            others = change if change in _OF_THE_GAME else pattern.sub("", clause)
            about = frozenset(stem(word) for word in others.split() if word not in _SMALL_WORDS)
            yield Claim(change, about, promised)
