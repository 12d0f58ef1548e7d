"""Tab completion. It offers only what the seat can see, so it spoils nothing."""

from collections.abc import Iterable

from bunker_tui.engine.action import GO, SAY
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.language.names import ROOM
from bunker_tui.language.small_words import ARTICLES, PREPOSITIONS

_SPEAKING = ("ask", "tell", SAY)
_LONGEST_NAME = 4


def completions(world: AnyWorld, view: View, text: str) -> list[str]:
    """Whole lines that continue the text, the likeliest first."""
    if not text.strip():
        return []
    presenter, verbs = world.presenter, world.vocabulary.verbs
    scope = presenter.scope(view)
    nouns = [noun.name for noun in scope.nouns]
    nouns += [phrase for noun in scope.nouns for phrase in noun.phrases]
    if not verbs:
        menu = presenter.menu(view)
        labels = [choice.label for choice in menu]
        labels += [presenter.label(view, action) for choice in menu for action in choice.actions]
        return _continued(text, [0], labels) or _continued(text, _word_starts(text, 0), nouns)

    start = _last_command(text)
    directions = [exit.direction for exit in scope.exits]
    openings = [*directions, *(phrase for verb in verbs.values() for phrase in verb.phrases[:1])]
    openings += [GO, *_SPEAKING, *(phrase for verb in verbs.values() for phrase in verb.phrases)]
    typed = text[start:].lower().split()
    if typed[:1] == [GO]:
        rooms = [noun for noun in presenter.remembered(view) if noun.kind == ROOM]
        places = [room.phrases[0] for room in rooms if room.id != view.room]
        nouns = places if "to" in typed else [*directions, *(f"to {place}" for place in places)]
    elif typed[:1] == ["ask"] and len(typed) > 1 and "about" not in typed:
        nouns.append("about")
    after_verb = _word_starts(text, start)[1:]
    found = _continued(text, after_verb, nouns) + _continued(text, [start], openings)
    return list(dict.fromkeys(found)) or _continued(text, [start], nouns)


def _last_command(text: str) -> int:
    ends = [text.rfind(mark) + len(mark) for mark in (".", ";", " then ") if mark in text]
    start = max(ends, default=0)
    return len(text) - len(text[start:].lstrip())


def _word_starts(text: str, start: int) -> list[int]:
    return [at for at in range(start, len(text) + 1) if at == start or text[at - 1] == " "]


def _continued(text: str, starts: list[int], phrases: Iterable[str]) -> list[str]:
    """Completes from the earliest place where any phrase fits: "sensor l" before "l"."""
    unique = {phrase.lower(): phrase for phrase in reversed(list(phrases))}
    ordered = list(dict.fromkeys(unique[phrase.lower()] for phrase in phrases))
    for start in starts[-_LONGEST_NAME:]:
        begun = text[start:].lower()
        if not begun and not _expects_noun(text, len(starts)):
            continue
        found = [
            text + phrase[len(begun) :]
            for phrase in ordered
            if phrase.lower().startswith(begun) and len(phrase) > len(begun)
        ]
        if found:
            return found
    return []


def _expects_noun(text: str, places: int) -> bool:
    last = text.lower().split()[-1]
    return places == 1 or last in PREPOSITIONS | ARTICLES | {"and", "then", "about", "up"}
