"""How a speaker stands to a clause, read from its cues and apart from its subject.

Sentence models barely tell "open the door" from "don't open the door", so they are not asked.
"""

import re
from functools import cache
from itertools import pairwise

from bunker_tui.engine.vocabulary import Stance
from bunker_tui.language import small_words as small
from bunker_tui.language.english import data, items
from bunker_tui.language.tokens import MARKS, Words, unmarked

_WILDCARDS = {"*": r"\S+(?: \S+){0,2}", "*ing": r"\S+ing"}


def stance_of(words: Words) -> Stance:
    """Of one clause. Of several, it is that of the first which is not plainly asserted."""
    found = map(_stance, clauses_of(words))
    return next((each for each in found if each is not Stance.ASSERTED), Stance.ASSERTED)


def clauses_of(words: Words) -> list[Words]:
    """Divided after punctuation, and before "but"."""
    if MARKS.isdisjoint(words[:-1]) and "but" not in words:
        return [words] if unmarked(words) else []
    cuts = [at for at in range(1, len(words)) if words[at - 1] in MARKS or words[at] == "but"]
    parts = (words[start:end] for start, end in pairwise((0, *cuts, len(words))))
    return [part for part in parts if unmarked(part)]


def is_retracted(words: Words) -> bool:
    """Whether a later clause takes the line back: "open it. Just kidding"."""
    return any(_cues("retractions").search(_text(each)) for each in clauses_of(words)[1:])


def is_disavowal(words: Words) -> bool:
    """Whether the line only disowns an act: "I'm not trying to bribe you"."""
    clauses = [_text(each) for each in clauses_of(words)]
    longest = max(clauses, key=len, default="")
    return bool(_cues("disavowals").search(longest))


def is_withheld(words: Words) -> bool:
    """Whether the line holds a claim at arm's length: as hearsay, a what-if, a doubt or a fear."""
    clauses = [_text(each) for each in clauses_of(words)]
    turn = max((at for at, each in enumerate(clauses_of(words)) if each[0] == "but"), default=0)
    # "I'm scared, but staying would kill me" does assert its second half.
    is_doubted = any(_cues("doubts").search(each) for each in clauses[turn:][:1])
    return is_doubted or is_retracted(words) or any(map(_cues("distancing").search, clauses))


def has_cue(words: Words, name: str) -> bool:
    """Whether a clause has one of a list of cues, idioms and words of urgency aside."""
    return bool(_cues(name).search(_cues("urgency").sub("", " ".join(literal(words)))))


def literal(clause: Words) -> Words:
    """Without fillers, and without idioms such as "no problem" and "if you please"."""
    return tuple(_cues("idioms").sub("", _text(clause)).split())


def _stance(clause: Words) -> Stance:
    text = _text(clause)
    meant = " ".join(_cues("idioms").sub("", text).split())
    for stance, cues in _stances():
        if cues.search(meant):
            return stance
    is_question = clause[-1] == "?" and meant and not _cues("requests").search(text)
    return Stance.ASKED if is_question else Stance.ASSERTED


def _text(clause: Words) -> str:
    words = unmarked(clause)
    start = next((at for at, word in enumerate(words) if word not in small.FILLERS), 0)
    return " ".join(words[start:])


@cache
def _stances() -> list[tuple[Stance, re.Pattern[str]]]:
    return [(Stance(each["name"]), _pattern(each["cues"])) for each in data("stance")["stance"]]


@cache
def _cues(name: str) -> re.Pattern[str]:
    return _pattern(data("stance")[name])


def _pattern(cues: str) -> re.Pattern[str]:
    longest_first = sorted(items(cues), key=len, reverse=True)
    written = [re.sub(r"\*(ing)?", lambda at: _WILDCARDS[at[0]], cue) for cue in longest_first]
    opening = "|".join(cue[1:] for cue in written if cue[0] == "^") or "(?!)"
    anywhere = "|".join(cue for cue in written if cue[0] != "^")
    return re.compile(rf"(?:^(?:{opening})|(?<!\S)(?:{anywhere}))(?!\S)")
