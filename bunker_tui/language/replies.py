"""Answers to the game's own questions: yes or no, and which."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bunker_tui.engine.action import GO, SAY, Action
from bunker_tui.language import small_words as small
from bunker_tui.language.english import data, items
from bunker_tui.language.names import Fit, best_match, names, stems
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import Words, words_of

_LONGEST_ANSWER = 12


@cache
def stock(*lists: str) -> frozenset[Words]:
    """The phrases of some lists in `data/replies.toml`."""
    return frozenset(words_of(item) for name in lists for item in items(data("replies")[name]))


def yes_or_no(line: str, loosely: bool = False) -> bool | None:
    """None for anything but a plain answer, since a yes can end the game: "yes, but", "yes?".

    `loosely`, for a question with less at stake, "I guess so" and "no chance" count too.
    """
    words = words_of(line)
    for answer, name in ((False, "no"), (True, "yes")):
        phrases = stock(name, f"loose_{name}") if loosely else stock(name)
        if _is_made_of(words, phrases) and not (answer and "?" in line):
            return answer
    return None


def numbered(line: str, count: int) -> int | None:
    """The place, from 1, that "2", "the second one" or "last" names. It may be past `count`."""
    words = words_of(line)
    core = _unpadded(words) or words[-1:]
    if len(core) != 1 or line.strip().startswith("-") or words[-2:] == ("no", "one"):
        return None
    if core in stock("last"):
        return count
    if core in stock("places"):
        return items(data("replies")["places"]).index(core[0]) % 10 + 1
    digits = small.NUMBERS.get(core[0], core[0] if core[0] in line else "")
    return int(digits[:9]) if digits.isascii() and digits.isdigit() else None


def picked(line: str, choices: Sequence[Action], scene: Scene) -> Action | None:
    """By its number, its label, or words that fit it alone."""
    words = words_of(line)
    place = numbered(line, len(choices))
    if place is not None and 1 <= place <= len(choices):
        return choices[place - 1]
    if len(choices) == 1 and yes_or_no(line):
        return choices[0]
    labels = [words_of(scene.label(choice)) for choice in choices]
    if words in labels:
        return choices[labels.index(words)]
    if way := small.DIRECTIONS.whole(words):
        return next((choice for choice in choices if choice == scene.step(way)), None)
    wanted = _unpadded(words)
    if not 0 < len(wanted) <= _LONGEST_ANSWER:
        return None
    nouns = [[n for n in scene.known if n.id in (each.target, each.second)] for each in choices]
    known = [
        (*label, *(word for noun in named for word in names(noun.phrases).words))
        for label, named in zip(labels, nouns, strict=True)
    ]
    wanted = scene.speech.speller.towards(wanted, [word for each in known for word in each])
    fits = [at for at, each in enumerate(known) if set(stems(wanted)) <= set(stems(each))]
    if len(fits) > 1:
        fits = [at for at in fits if (m := best_match(wanted, nouns[at])) and m.fit >= Fit.EXACT]
        return choices[fits[0]] if len(fits) == 1 else None
    return choices[fits[0]] if fits else _unlisted(words, choices, scene)


def _is_made_of(words: Words, phrases: frozenset[Words]) -> bool:
    """One phrase, or two: "yes, I'm sure"."""
    if words in phrases:
        return True
    words = tuple(word for word in words if (word,) not in stock("courtesies"))
    halves = ((words[:at], words[at:]) for at in range(1, min(len(words), _LONGEST_ANSWER)))
    return words in phrases or any(phrases.issuperset(pair) for pair in halves)


def _unpadded(words: Words) -> Words:
    return tuple(w for w in words if w not in small.ARTICLES and (w,) not in stock("padding"))


def _unlisted(words: Words, choices: Sequence[Action], scene: Scene) -> Action | None:
    """Anything here is a fair answer to "push what?", though a long list leaves it out."""
    match = best_match(words, scene.scope.nouns)
    first, *others = choices
    is_list = len(choices) > 1 and first.verb not in (GO, SAY) and scene.vocabulary.verbs
    if not is_list or match is None or len(match.nouns) > 1 or not match.nouns[0].scenery:
        return None
    noun = match.nouns[0]
    if first.target == others[0].target:
        return replace(first, second=noun.id)
    verb = max((each.verb for each in choices), key=[each.verb for each in choices].count)
    return replace(first, verb=noun.synonyms.get(verb, verb), target=noun.id)
