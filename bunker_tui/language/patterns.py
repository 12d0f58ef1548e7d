"""Lines of a group game that need no ranking: a pick from the menu, or an intent's `commands`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bunker_tui.engine.panels import Choice
from bunker_tui.engine.vocabulary import TEXT
from bunker_tui.language import small_words as small
from bunker_tui.language.names import Mention
from bunker_tui.language.reading import Reader, Reading
from bunker_tui.language.replies import numbered
from bunker_tui.language.scene import Scene
from bunker_tui.language.slots import names_in
from bunker_tui.language.tokens import MARKS, Line, Words, tokens_of, words_of

_LONGEST_LABEL = 200
_MOST_SKIPPED = 8
_QUOTES = "\"“”„«»' "
_SKIPPED = (MARKS - {"?"}) | {"the", "a", "an", "please"}
_GROUP = re.compile(r"(\([^()]*\)|\[[^\[\]]*\])")

Values = list[tuple[str, list[str]]]
"""For each name, its slot and the ids that it may mean."""
Match = tuple[int, Values]
"""Where a match ends in the line, and what it found."""


def from_menu(text: str, scene: Scene) -> Reading | None:
    """For a menu's number, or the label of an entry or of one of its actions."""
    menu = scene.presenter.menu(scene.view) if len(text) <= _LONGEST_LABEL else ()
    # "Shoot Ada?" has the words of a label, but only wonders.
    words = words_of(text) if menu and not text.endswith("?") else ()
    place = numbered(text, len(menu)) if menu else None
    for number, choice in enumerate(menu, 1):
        if number == place or (words and words_of(choice.label) == words):
            return _offering(choice)
    for action in (action for choice in menu for action in choice.actions) if words else ():
        label = scene.label(action)  # Nobody types out the stakes, which are in brackets.
        if words in (words_of(label), words_of(label.partition(" (")[0])):
            return Reading(Reader.GRAMMAR, (action,))
    if place is not None:
        return Reading(Reader.GRAMMAR, message=f"Choose a number from 1 to {len(menu)}.")
    return None


class PatternMatcher:
    """Matches one line against patterns such as `(trade|swap) [my] {give} for {get}`."""

    def __init__(self, line: Line, words: Words, scene: Scene, addressee: str | None) -> None:
        self._line, self._words, self._slots = line, words, scene.vocabulary.slots
        self._names = {each.start: each for each in names_in(words, scene)}
        persons = {"me": scene.scope.me, "you": addressee or scene.scope.you, "it": scene.scope.it}
        for at, word in enumerate(words):
            if noun := scene.noun(persons.get(small.PERSONS.get(word, ""))):
                self._names.setdefault(at, Mention(at, at + 1, (noun,)))
        self._groups: dict[tuple[str, int], list[Match]] = {}

    def match(self, pattern: str) -> Values | None:
        matches = self._matches(_parts(pattern), 0)
        return next((values for end, values in matches if self._is_over(end)), None)

    def _is_over(self, at: int) -> bool:
        return _SKIPPED.issuperset(self._words[at:]) and not self._words[at + _MOST_SKIPPED :]

    def _matches(self, wanted: Sequence[str], at: int) -> Iterator[Match]:
        if not wanted:
            yield at, []
            return
        words, first = self._words, wanted[0]
        if first[0] in "([":
            for end, values in self._group(first, at):
                yield from _after(values, self._matches(wanted[1:], end))
            return
        slot = self._slots.get(first[1:-1]) if first[0] == "{" else None
        if slot and slot.kind == TEXT:
            yield from self._text(wanted, at)
            return
        if words[at : at + 1] == (first,):
            yield from self._matches(wanted[1:], at + 1)
        elif first in _SKIPPED and first != ":":
            yield from self._matches(wanted[1:], at)
        name = self._names.get(at) if slot else None
        if slot and name and (ids := [noun.id for noun in name.nouns if noun.kind == slot.kind]):
            yield from _after([(first[1:-1], ids)], self._matches(wanted[1:], name.end))
            if slot.many:
                is_joined = words[name.end : name.end + 1] in (("and",), ("or",))
                is_joined_after_comma = words[name.end : name.end + 2] == (",", "and")
                more = self._matches(wanted, name.end + is_joined + 2 * is_joined_after_comma)
                yield from _after([(first[1:-1], ids)], more)
        is_noise = words[at + _MOST_SKIPPED :] and _SKIPPED.issuperset(words[at:][:_MOST_SKIPPED])
        if at < len(words) and words[at] in _SKIPPED and not is_noise:
            yield from self._matches(wanted, at + 1)

    def _group(self, group: str, at: int) -> list[Match]:
        """Kept, since many patterns begin with the same group."""
        if (group, at) not in self._groups:
            choices = [*group[1:-1].split("|"), *[""] * (group[0] == "[")]
            found = [match for each in choices for match in self._matches(_parts(each), at)]
            self._groups[group, at] = found
        return self._groups[group, at]

    def _text(self, wanted: Sequence[str], at: int) -> Iterator[Match]:
        at += self._words[at : at + 1] in ((":",), (",",))
        for end in range(at + 1, len(self._words) + 1) if wanted[1:] else [len(self._words)]:
            if text := self._line.typed(at, end).strip(_QUOTES):
                yield from _after([(wanted[0][1:-1], [text])], self._matches(wanted[1:], end))


@lru_cache(maxsize=4096)
def _parts(pattern: str) -> Words:
    """Its words and slots, with each group in brackets left whole."""
    pieces = enumerate(_GROUP.split(pattern))
    return tuple(part for at, piece in pieces for part in ([piece] if at % 2 else tokens_of(piece)))


def _after(values: Values, rests: Iterator[Match]) -> Iterator[Match]:
    return ((end, [*values, *rest]) for end, rest in rests)


def _offering(choice: Choice) -> Reading:
    if len(choice.actions) == 1:
        return Reading(Reader.GRAMMAR, choice.actions)
    question = f"{choice.label.rstrip('.…:')}: which?"
    return Reading(Reader.GRAMMAR, choices=choice.actions, message=question)
