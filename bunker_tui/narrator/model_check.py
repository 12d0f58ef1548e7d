"""Checks a model's sentence against what the player has met and what the turn really did."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SENTENCE_END = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?…][\"”’')]))[^\S\n]+(?=\S)")

_CLAUSE_END = re.compile(r"[,;:()—–.!…\n]| - |\b(?:and|but|so|because|yet|then)\b", re.IGNORECASE)
_YOU = r"you(?: (?:have|ve|are|re|now|just|finally))*"
_CHANGES = {
    "opened": r"""open(?! to\b)|opens|opened|opening|ajar|un(?:lock|seal|bolt|latch)\w*
        |releas(?:es|ed|ing)|disengag\w+|retract\w+|overrid\w+|gives way|(?:swings|stands) wide
        |no longer (?:locked|sealed|shut|closed)""",
    "closed": r"clos(?:es|ed|ing)|shuts?|shutting|(?:lock|seal)(?:s|ed|ing)",
    "mended": r"repaired|fixed|mended|restored|online|(?:working|works?) (?:again|now)",
    "broken": r"destroyed|smashed|shatter(?:s|ed)|explode[sd]|collapse[sd]",
    "given": rf"""(?:give|gives|gave|given|giving|hand|hands|handed|handing) you|take this
        |here (?:is|s) (?:the|a|your)|(?:is|are)(?: now)? yours|in your (?:inventory|pocket)
        |you now (?:have|hold|carry)|{_YOU} (?:take|took|taken|pick(?:ed)? up|received?)""",
    "left": rf"""{_YOU} (?:outside|free|escaped?|leave|left|(?:walk|step|stepp|climb|enter)(?:ed)?)
        |you (?:may|can)(?: now)? (?:go|leave)|let(?:ting)? you (?:out|go|leave)""",
    "ended": rf"{_YOU} (?:win|won|lose|lost|died|dead)|game (?:is )?over",
    "yielded": r"i concede|(?:convinced|persuaded) me|i (?:am|m) (?:convinced|persuaded)",
}
_PATTERNS = {
    change: re.compile(r"\b(?:" + re.sub(r"\n\s*", "", words) + r")\b")
    for change, words in _CHANGES.items()
}
# One of these, earlier in the clause, makes it a denial, a condition or a wish.
_HEDGE = re.compile(
    r"""\b(not|no|never|nothing|nobody|neither|nor|cannot|t|unable|without|if|unless|until|when
    |once|before|whether|would|could|might|ask|asked|asking|want|wish|need|try|trying|tried|reason
    |refuse|forbids?|prevents?|stays?|remains?|still|keep|keeps|keeping)\b""",
    re.VERBOSE,
)
_SMALL_WORDS = """a again all am an are at be been being by for from has have he here i in is it its
    just last m me my now of on re s she that the there they this to ve was we were will with you
    your"""
_SMALL = frozenset(_SMALL_WORDS.split())


class Claim(NamedTuple):
    change: str
    about: frozenset[str]
    """The other words of its clause that carry meaning."""


class Check:
    def __init__(self, turn: str, known: str, unmet: Iterable[str]) -> None:
        """`turn` is the authored text, and `known` what the player knew besides."""
        met = f"{_key(turn)}|{_key(known)}"
        self._unmet = [key for key in map(_key, unmet) if key.strip() and key not in met]
        self._made = list(_claims(turn))
        self._standing = list(_claims(known))

    def believe(self, text: str) -> None:
        """Takes an author's notes for a model as true, without counting their names as met."""
        self._standing += _claims(text)

    def forbid(self, more: Iterable[str]) -> None:
        self._unmet += map(_key, more)

    def passes(self, sentence: str) -> bool:
        return not self.spoils(sentence) and all(map(self._holds, _claims(sentence)))

    def spoils(self, text: str) -> bool:
        key = _key(text)
        return any(name in key for name in self._unmet)

    def spoiler_free(self, text: str) -> str:
        """The text without its sentences that name something unmet."""
        return "\n".join(
            " ".join(each for each in SENTENCE_END.split(line) if not self.spoils(each))
            for line in text.split("\n")
        ).strip()

    def _holds(self, claim: Claim) -> bool:
        if not claim.about:
            return any(made.change == claim.change for made in self._made)
        return any(
            true.change == claim.change and true.about & claim.about
            for true in (*self._made, *self._standing)
        )


def names(text: str, name: str) -> bool:
    return _key(name) in _key(text)


def _claims(text: str) -> Iterator[Claim]:
    for sentence in SENTENCE_END.split(text):
        for clause in _CLAUSE_END.split(sentence):
            words = " ".join(_words(clause)) if "?" not in clause else ""
            for change, pattern in _PATTERNS.items():
                found = pattern.search(words)
                if found and not _HEDGE.search(words, 0, found.start()):
                    others = pattern.sub("", words).split()
                    yield Claim(change, frozenset(_singular(w) for w in others if w not in _SMALL))


def _key(text: str) -> str:
    """Equal for the same words in any case, number, accent or punctuation."""
    return f" {' '.join(map(_singular, _words(text)))} "


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.findall(r"[^\W_]+", bare)


def _singular(word: str) -> str:
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<=\w\w[^s])s$", "", word)
