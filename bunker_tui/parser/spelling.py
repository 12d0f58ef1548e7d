"""Slips of the fingers. "Hatxh" is one, but "patch" is just another word."""

from collections.abc import Sequence

from bunker_tui.parser.speech.english import sound_of

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, at + row / 2) for row, keys in enumerate(_ROWS) for at, key in enumerate(keys)}
_VOWELS = frozenset("aeiouy")
_SHORTEST = 3
_LONG = 6
"""From this length, a word is unlikely to be one letter away from another by chance."""
_VERY_LONG = 8


def corrections(word: str, known: Sequence[str]) -> list[str]:
    """The known words that this one may be a slip for, or the start of. The likeliest is first."""
    if len(word) < _SHORTEST - 1 or not word.isalpha():
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    most = 2 if len(word) + 2 >= _VERY_LONG else 1
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=None)
    slips = [(edits, meant) for meant, edits, _ in near if _is_slip(word, meant, int(edits))]
    # Swapped letters are the commonest slip, and first letters are seldom wrong.
    slips.sort(key=lambda s: (s[0], sorted(s[1]) != sorted(word), s[1][0] != word[0]))
    longer = [meant for meant in known if len(word) > _SHORTEST and meant.startswith(word)]
    found = list(dict.fromkeys([*(meant for _, meant in slips), *longer]))
    if found or len(word) <= _SHORTEST + 1:
        return found
    return [meant for meant in known if meant[0] == word[0] and sound_of(meant) == sound_of(word)]


def is_short_for(typed: str, word: str) -> bool:
    letters = iter(word)
    return len(typed) > 1 and typed[0] == word[0] and all(each in letters for each in typed)


def _is_slip(typed: str, meant: str, edits: int) -> bool:
    if edits == 2:
        return max(len(typed), len(meant)) >= _VERY_LONG and typed[0] == meant[0]
    if sorted(typed) == sorted(meant) or min(len(typed), len(meant)) >= _LONG:
        return True
    if len(typed) < len(meant):
        return len(typed) >= _SHORTEST
    at = next((i for i, letter in enumerate(meant) if letter != typed[i]), len(meant))
    if len(typed) > len(meant):
        beside = typed[max(at - 1, 0) : at] + typed[at + 1 : at + 2]
        return (at > 0 and len(meant) > _SHORTEST) or any(_touch(typed[at], key) for key in beside)
    is_vowel_swap = len(meant) > _SHORTEST + 1 and {typed[at], meant[at]} <= _VOWELS
    is_homophone = len(meant) > _SHORTEST and sound_of(typed) == sound_of(meant)
    return is_vowel_swap or is_homophone or _touch(typed[at], meant[at])


def _touch(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
