"""Finds the changes that English prose says have happened, or promises."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

SENTENCE_END = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?…][\"”’')]))[^\S\n]+")

OPENED, SHUT = "opened", "shut"
"""`shut` alone is a state and no change: most things are shut until the story opens them."""

_CLAUSE_END = re.compile(r"[,;:()—–.!…\n]| - |\b(?:and|but|so|because|yet|then)\b", re.IGNORECASE)
_YOU = r"you(?: (?:have|ve|are|re|now|just|finally))*"
_DID = r"(?:i|you|have|has|ve|just|now)"
_A_THING = r"""(?= (?:the|a|an|this|these|my|your) (?!(?:\w+ )?(?:word|answer|reason|truth|fact
    |figure|number|date|time|moment|minute|chance|reading|report|summary|account|situation|position
    |problem|trouble|difficulty|thing|point|question|procedure|rule|advice|hint|warning|promise
    |assurance|estimate|attention|news|detail|explanation|joke|choice|name|best|same)s?\b))"""
_CHANGES = {
    OPENED: r"""open(?! (?:to|about|with you|mind|question|air|sky)\b)|opens|opened|opening|ajar
        |un(?:lock|seal|bolt|latch)\w*|releas(?:es|ed|ing)|disengag\w+|retract\w+|overridden
        |override (?:accepted|granted|complete)|access granted|gives way|(?:swings|stands) wide
        |slides (?:aside|back|apart)|no longer (?:locked|sealed|shut|closed)""",
    "closed": rf"closes|closing|shuts|shutting|slams|sealing|locking|{_DID} (?:closed|shut|locked)",
    SHUT: r"closed|shut|locked|sealed",
    "mended": rf"""repaired|mended|restored|(?:{_DID}|been) fixed|fixed now|(?:back|now) online
        |(?:online|working|works?) (?:again|now)|repairs? (?:(?:is|are) )?(?:complete|done)""",
    "broken": r"destroyed|smashed|shatter(?:s|ed)|explode[sd]|collapse[sd]",
    "given": rf"""(?:give|gives|gave|given|giving|hand|hands|handed|handing) you{_A_THING}
        |here (?:is|s|are){_A_THING}|take this(?! (?:as|to|slowly|one|seriously)\b)
        |(?:is|are) now yours|(?<!choice )(?<!decision )(?:is|are) yours
        |(?:in|to) your (?:inventory|pocket)|you (?:now (?:have|hold|carry)|are now carrying)
        |{_YOU} (?:take|took|taken|pick(?:ed)? up|received?){_A_THING}""",
    "left": rf"""{_YOU} (?:outside|escaped?|free(?! to (?!go$|leave))|(?:leave|left)(?=$| the)
        |(?:walk|step|stepp|climb)(?:ed)? (?:out|outside|through|into))
        |you (?:may|can)(?: now)? (?:leave|go(?=$| now| out| free))
        |let(?:ting)? you (?:out|go|leave)""",
    "ended": rf"{_YOU} (?:(?:win|won|lose|lost)(?=$| the game)|died|dead)|game (?:is )?over",
    "yielded": r"""i concede|concedes|agrees with you|(?:convinced|persuaded) me
        |i (?:am|m) (?:convinced|persuaded)(?! that)""",
}
_PATTERNS = {
    change: re.compile(r"\b(?:" + re.sub(r"\n\s*", "", words) + r")\b")
    for change, words in _CHANGES.items()
}
_OF_THE_GAME = ("ended", "yielded")
"""Changes that are the same whatever else their clause names."""


def _any_of(words: str, after: str = r"\b") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())}){after}")


_DENIED = _any_of(
    """not no never nothing nobody none neither nor cannot t unable if unless until when once
    before whether would could might should must only"""
)
_WISHED = _any_of(
    """ask asks asked asking want wants wish hope like need needs try trying tried reason refuse
    forbids? forbidden prevents? prohibits? without against about"""
)
_DEPENDS = _any_of(
    """only if unless until when once would could might needs? requires? depends not forbidden
    prohibited against impossible means risks"""
)
_CONDITION = _any_of("if unless until when once")
_DONE = _any_of("is are was were has have ve s i been now", r" $")
_PROMISED = _any_of("will shall ll to can me", r"(?: be| now)? $")
_SMALL = _any_of(
    """a again all am an are as at be been being by for from has have he here i in is it its just
    last m me my now of on re s she that the there they this to ve was we were will with you your"""
)


class Claim(NamedTuple):
    change: str
    about: frozenset[str]
    """The other words of its clause that carry meaning."""
    promised: bool


def claims(text: str) -> Iterator[Claim]:
    for sentence in SENTENCE_END.split(text):
        conditional = bool(_CONDITION.search(sentence.casefold()))
        for clause in _CLAUSE_END.split(sentence):
            if "?" not in clause:
                yield from _in_clause(" ".join(words_of(clause)), conditional)


def _in_clause(clause: str, conditional: bool) -> Iterator[Claim]:
    for change, pattern in _PATTERNS.items():
        if not (found := pattern.search(clause)):
            continue
        before, after = clause[: found.start()], clause[found.end() :]
        done, promised = bool(_DONE.search(before)), bool(_PROMISED.search(before))
        unsure = _WISHED.search(before) or _DEPENDS.search(after) or (conditional and promised)
        if not (_DENIED.search(before) or (unsure and not done)):
            others = change if change in _OF_THE_GAME else _SMALL.sub("", pattern.sub("", clause))
            yield Claim(change, frozenset(map(singular, others.split())), promised)


def words_of(text: str) -> list[str]:
    """In lower case, and without accents, punctuation or invisible characters."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.findall(r"[^\W_]+", bare)


def singular(word: str) -> str:
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<=\w\w[^s])s$", "", word)
