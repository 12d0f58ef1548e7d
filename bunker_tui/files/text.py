"""Keeps text from a player, a file or a model as text."""

import re
from collections.abc import Sequence

# Terminal controls other than newline and tab, bidi overrides, BOMs and lone surrogates.
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


def clean(text: str) -> str:
    """The text without anything that a terminal would obey. Call it once, where text comes in."""
    return text if text.isprintable() else _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    """Clean text with every run of white space made one space."""
    return " ".join(clean(text).split())


def lines_of(text: str) -> list[str]:
    """The lines that are not empty, each clean."""
    return [line for line in map(one_line, text.splitlines()) if line]


def as_sentences(lines: Sequence[str]) -> str:
    """Several lines as one. A full stop keeps commands apart, and does speech no harm."""
    return " ".join([*(re.sub(r"(?<=\w)$", ".", line) for line in lines[:-1]), *lines[-1:]])


def listed(names: Sequence[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}"


def counted(count: int, noun: str) -> str:
    """`1 turn`, `2 turns`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
