"""Answers to the game's own questions: yes or no, and which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.parser.english import ARTICLES, WAYS, phrase_set, word_set
from bunker_tui.parser.nouns import best_match, names, stems
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.spelling import corrections
from bunker_tui.parser.words import Words, singular, words_of

_YES = phrase_set(
    """y, yes, yeah, yep, yup, aye, sure, ok, okay, confirm, confirmed, correct, affirmative,
    absolutely, definitely, certainly, of course, do it, i do, i am, i have, i mean it, im sure,
    i am sure, im certain, thats right"""
)
_NO = phrase_set(
    """n, no, nope, nah, no way, never, cancel, negative, not yet, not really, not at all,
    of course not, never mind, nevermind, i dont, i do not, im not, i am not, i havent, i have not,
    i didnt mean it, i didnt mean that"""
)
_COURTESIES = word_set("please thanks")
_PADDING = ARTICLES | word_set("number no option choice one please i mean meant pick choose")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS = "one two three four five six seven eight nine ten"
_PLACES = {
    word: place
    for series in (_ORDINALS, _CARDINALS, "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th", "former")
    for place, word in enumerate(series.split(), 1)
}
_LONGEST_ANSWER = 12


def yes_or_no(line: str) -> bool | None:
    """None for anything but a plain answer, since a yes can end the game: "yes, but", "yes?"."""
    words = tuple(word for word in words_of(line) if word not in _COURTESIES)
    if _is_made_of(words, _NO):
        return False
    return True if "?" not in line and _is_made_of(words, _YES) else None


def _is_made_of(words: Words, phrases: frozenset[Words]) -> bool:
    """One phrase, or two: "yes, I'm sure"."""
    halves = ((words[:at], words[at:]) for at in range(1, min(len(words), _LONGEST_ANSWER)))
    return words in phrases or any(phrases.issuperset(pair) for pair in halves)


def numbered(line: str, count: int) -> int | None:
    """The place, from 1, that "2", "the second one" or "last" names. It may be past `count`."""
    words = words_of(line)
    core = [word for word in words if word not in _PADDING] or list(words[-1:])
    if len(core) != 1 or line.strip().startswith("-") or words[-2:] in (("no", "one"),):
        return None
    if core[0] in ("last", "latter"):
        return count
    is_number = core[0].isascii() and core[0].isdigit() and core[0] in line
    return int(core[0][:9]) if is_number else _PLACES.get(core[0])


def picked(line: str, choices: Sequence[Action], scene: Scene) -> Action | None:
    words = words_of(line)
    place = numbered(line, len(choices))
    if place is not None and 1 <= place <= len(choices):
        return choices[place - 1]
    if len(choices) == 1 and yes_or_no(line):
        return choices[0]
    labels = [words_of(scene.label(choice)) for choice in choices]
    if words in labels:
        return choices[labels.index(words)]
    way = WAYS.longest(words)
    if way and way[0] == len(words):
        return next((choice for choice in choices if choice == scene.step(way[1])), None)
    wanted = [word for word in words if word not in _PADDING]
    if not 0 < len(wanted) <= _LONGEST_ANSWER:
        return None
    described = [_words_for(*pair, scene) for pair in zip(choices, labels, strict=True)]
    fits = [at for at, known in enumerate(described) if _describes(wanted, known, scene)]
    if len(fits) > 1:
        fits = [at for at in fits if _is_named(tuple(wanted), choices[at], scene)]
    if not fits:
        return _unlisted(words, choices, scene)
    return choices[fits[0]] if len(fits) == 1 else None


def _unlisted(words: Words, choices: Sequence[Action], scene: Scene) -> Action | None:
    """Scenery is a fair answer to "push what?", though a long list leaves it out."""
    match = best_match(words, scene.scope.nouns)
    verbs = Counter(choice.verb for choice in choices)
    if match is None or len(match.nouns) > 1 or not match.nouns[0].scenery or SAY in verbs:
        return None
    noun, ((verb, count),) = match.nouns[0], verbs.most_common(1)
    if count < 2 or verb == GO:
        return None
    if choices[0].target == choices[1].target:
        return replace(choices[0], second=noun.id)
    return replace(choices[0], verb=noun.synonyms.get(verb, verb), target=noun.id)


def _phrases(choice: Action, scene: Scene) -> tuple[str, ...]:
    nouns = filter(None, map(scene.noun, (choice.target, choice.second)))
    return tuple(phrase for noun in nouns for phrase in noun.phrases)


def _words_for(choice: Action, label: Words, scene: Scene) -> Words:
    return (*label, *names(_phrases(choice, scene)).words)


def _is_named(words: Words, choice: Action, scene: Scene) -> bool:
    return "".join(stems(words)) in names(_phrases(choice, scene)).whole


def _describes(wanted: Sequence[str], known: Words, scene: Scene) -> bool:
    known_stems = stems(known)
    return all(
        singular(word) in known_stems
        or (word not in scene.lexicon.real_words and corrections(word, known))
        for word in wanted
    )
