"""The names in a group game's line: their masks, and the slots of an intent that they fill."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from bunker_tui.engine.vocabulary import NUMBER, TEXT, Noun, Slot
from bunker_tui.language import small_words as small
from bunker_tui.language.examples import sentence
from bunker_tui.language.names import Mention, mentions
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import MARKS, Words, stem

_CONJUNCTIONS = ("and", "or")
_AROUND = {-2: 1.0, -1: 2.0, 1: 2.0, 2: 1.0}
"""What it is worth that the word at each distance from a name is as in an example."""
_IN_ORDER = 1.5
_PRONOUN_FIT = 3.0
_MOST_READINGS = 24

Filling = dict[str, tuple[str, ...]]


class Run(NamedTuple):
    """One name, or a list of names of one kind."""

    names: tuple[Mention, ...]
    at: int
    """Its place among the masked words."""
    is_pronoun: bool = False

    def of_kind(self, kind: str) -> list[list[str]]:
        """For each name, the ids that it may mean."""
        return [[noun.id for noun in name.nouns if noun.kind == kind] for name in self.names]


class Masked(NamedTuple):
    words: Words
    """As the examples are written, with `{kind}` in place of each name."""
    outline: Words
    """With one mask for a whole list, and no end punctuation."""
    runs: tuple[Run, ...]


def names_in(words: Words, scene: Scene) -> list[Mention]:
    """Nouns, and numbers too if the game has a slot for one."""
    found = {each.start: each for each in mentions(words, scene.scope.nouns)}
    inside = {at for each in found.values() for at in range(each.start, each.end)}
    counts = any(slot.kind == NUMBER for slot in scene.vocabulary.slots.values())
    for at, word in enumerate(words) if counts else ():
        digits = small.NUMBERS.get(word, word)
        is_pronoun = word == "one" and (
            words[at + 1 : at + 2] == ("of",) or words[at - 1 : at] in small.BEFORE_ONE
        )
        named = found.get(at)
        is_free = at not in inside or (named and named.end == at + 1)
        if digits.isascii() and digits.isdigit() and is_free and not is_pronoun:
            number = Noun(digits[:9], word, (), NUMBER)
            found[at] = Mention(at, at + 1, (number, *(named.nouns if named else ())))
    return sorted(found.values())


def mask(words: Words, scene: Scene, addressee: str | None) -> Masked:
    lists = {each[0].start: each for each in _lists(words, names_in(words, scene))}
    persons = {"me": scene.scope.me, "you": addressee or scene.scope.you, "it": scene.scope.it}
    masked: list[str] = []
    outline: list[str] = []
    runs, at = [], 0
    while at < len(words):
        names, word = lists.get(at), words[at]
        if names:
            word = f"{{{names[0].nouns[0].kind}}}"
            runs.append(Run(names, len(outline)))
            masked += [word, words[_conjunction(words, names)]] if names[1:] else []
        elif noun := scene.noun(persons.get(small.PERSONS.get(word, ""))):
            runs.append(Run((Mention(at, at + 1, (noun,)),), len(outline), True))
        masked.append(word)
        outline.append(word)
        at = names[-1].end if names else at + 1
    return Masked(tuple(masked), _trimmed(tuple(outline)), tuple(runs))


def assign(
    masked: Masked, examples: tuple[str, ...], slots: Mapping[str, Slot]
) -> list[tuple[Run, str]]:
    """Each name goes to the slot whose surroundings in the examples are most like its own."""
    places, room = _places(examples, tuple(slots.items()))
    fits = []
    for run in masked.runs:
        for name, outline, at in places:
            if all(run.of_kind(slots[name].kind)):
                fit = _fit(masked.outline, run.at, outline, at)
                fit += bool(run.names[1:]) * slots[name].many
                if not run.is_pronoun or fit >= _PRONOUN_FIT:
                    fits.append((fit - run.is_pronoun * _IN_ORDER, -run.at, name, run))
    chosen: dict[int, str] = {}
    for *_, name, run in sorted(fits, key=lambda each: each[:2], reverse=True):
        taken = list(chosen.values()).count(name)
        if run.at not in chosen and (
            taken < room[name] or (slots[name].many and not run.is_pronoun)
        ):
            chosen[run.at] = name
    return [(run, chosen[run.at]) for run in masked.runs if run.at in chosen]


def fillings(values: Sequence[tuple[str, list[str]]]) -> Iterator[Filling]:
    """One for each way to read the names, given for each its slot and the ids that it may mean."""
    for choice in islice(product(*(ids for _, ids in values)), _MOST_READINGS):
        filling: Filling = {}
        for (slot, _), chosen in zip(values, choice, strict=True):
            filling[slot] = (*filling.get(slot, ()), chosen)
        yield filling


def _lists(words: Words, found: Sequence[Mention]) -> Iterator[tuple[Mention, ...]]:
    """Names with commas between them are a list only if an "and" or an "or" ends it."""
    at = 0
    while at < len(found):
        end = last = at
        while end + 1 < len(found) and found[end + 1].nouns[0].kind == found[at].nouns[0].kind:
            link = [w for w in words[found[end].end : found[end + 1].start] if w != "the"]
            if not link or not set(link) <= {",", *_CONJUNCTIONS}:
                break
            end += 1
            last = end if link != [","] else last
        if last > at and _starts_clause(words, found[at], found[last]):
            last = at
        yield tuple(found[at : last + 1])
        at = last + 1


def _starts_clause(words: Words, first: Mention, last: Mention) -> bool:
    """For "Edda" in "I trust Dov and Edda is lying", but not in "one of Dov and Edda is"."""
    is_subject = not small.SINGULAR_VERBS.isdisjoint(words[last.end : last.end + 1])
    is_object = first.start > 0 and words[first.start - 1] != "of"
    return is_subject and is_object and words[last.start - 1] == "and"


def _conjunction(words: Words, names: Sequence[Mention]) -> int:
    between = range(names[-2].end, names[-1].start)
    return next(at for at in between if words[at] in _CONJUNCTIONS)


@lru_cache(maxsize=256)
def _places(
    examples: tuple[str, ...], slots: tuple[tuple[str, Slot], ...]
) -> tuple[list[tuple[str, Words, int]], Counter[str]]:
    """Each slot's places in the examples, and the most times that one example has it."""
    masks = {f"{{{name}}}": f"{{{slot.kind}}}" for name, slot in slots if slot.kind != TEXT}
    places: list[tuple[str, Words, int]] = []
    room: Counter[str] = Counter()
    for words in map(sentence, examples):
        outline = _trimmed(tuple(masks.get(word, word) for word in words))
        own = [(word[1:-1], outline, at) for at, word in enumerate(words) if word in masks]
        places += own
        room |= Counter(name for name, _, _ in own)
    return places, room


def _trimmed(words: Words) -> Words:
    return _trimmed(words[:-1]) if words and words[-1] in MARKS else words


def _fit(line: Words, at: int, example: Words, place: int) -> float:
    def around(words: Words, at: int) -> str | None:
        return stem(words[at]) if 0 <= at < len(words) else "" if at in (-1, len(words)) else None

    def order(words: Words, at: int) -> tuple[int, int]:
        return words[:at].count(words[at]), words.count(words[at])

    fit = sum(
        worth
        for step, worth in _AROUND.items()
        if (word := around(line, at + step)) is not None and word == around(example, place + step)
    )
    is_in_order = line[at] == example[place] and order(line, at) == order(example, place)
    return fit + _IN_ORDER * is_in_order + len({*line} & {*example}) / len({*line, *example})
