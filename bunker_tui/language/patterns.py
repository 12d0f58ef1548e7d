"""Lines of a group game that need no ranking: a pick from the menu, or an intent's `commands`."""

from collections.abc import Iterator, Sequence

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

Values = list[tuple[str, list[str]]]
"""For each name, its slot and the ids that it may mean."""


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
    """Matches one line against patterns such as `trade {give} for {get}`."""

    def __init__(self, line: Line, words: Words, scene: Scene, addressee: str | None) -> None:
        self._line, self._words, self._slots = line, words, scene.vocabulary.slots
        self._names = {each.start: each for each in names_in(words, scene)}
        persons = {"me": scene.scope.me, "you": addressee or scene.scope.you, "it": scene.scope.it}
        for at, word in enumerate(words):
            if noun := scene.noun(persons.get(small.PERSONS.get(word, ""))):
                self._names.setdefault(at, Mention(at, at + 1, (noun,)))

    def match(self, pattern: str) -> Values | None:
        return next(self._matches(tokens_of(pattern), 0), None)

    def _matches(self, wanted: Sequence[str], at: int) -> Iterator[Values]:
        words = self._words
        slot = self._slots.get(wanted[0][1:-1]) if wanted and wanted[0][0] == "{" else None
        if slot and slot.kind == TEXT:
            yield from self._text(wanted, at)
            return
        if not wanted and at == len(words):
            yield []
        if wanted and words[at : at + 1] == (wanted[0],):
            yield from self._matches(wanted[1:], at + 1)
        elif wanted and wanted[0] in _SKIPPED - {":"}:
            yield from self._matches(wanted[1:], at)
        if slot and (name := self._names.get(at)):
            ids = [noun.id for noun in name.nouns if noun.kind == slot.kind]
            tails = [self._matches(wanted[1:], name.end)]
            if slot.many:
                is_joined = words[name.end : name.end + 1] in (("and",), ("or",))
                is_joined_after_comma = words[name.end : name.end + 2] == (",", "and")
                tails.append(
                    self._matches(wanted, name.end + is_joined + 2 * is_joined_after_comma)
                )
            yield from ([(wanted[0][1:-1], ids), *rest] for tail in tails if ids for rest in tail)
        is_noise = words[at + _MOST_SKIPPED :] and _SKIPPED.issuperset(words[at:][:_MOST_SKIPPED])
        if at < len(words) and words[at] in _SKIPPED and not is_noise:
            yield from self._matches(wanted, at + 1)

    def _text(self, wanted: Sequence[str], at: int) -> Iterator[Values]:
        at += self._words[at : at + 1] in ((":",), (",",))
        for end in range(at + 1, len(self._words) + 1) if wanted[1:] else [len(self._words)]:
            if text := self._line.typed(at, end).strip(_QUOTES):
                rests = self._matches(wanted[1:], end)
                yield from ([(wanted[0][1:-1], [text]), *rest] for rest in rests)


def _offering(choice: Choice) -> Reading:
    if len(choice.actions) == 1:
        return Reading(Reader.GRAMMAR, choice.actions)
    question = f"{choice.label.rstrip('.…:')}: which?"
    return Reading(Reader.GRAMMAR, choices=choice.actions, message=question)
