"""Where the first of a line's commands ends."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bunker_tui.engine.action import GO, SAY
from bunker_tui.engine.vocabulary import Stance
from bunker_tui.files.limits import COMMANDS_IN_A_LINE
from bunker_tui.language import small_words as small
from bunker_tui.language.address import person_at
from bunker_tui.language.command import LIKELY, Command
from bunker_tui.language.grammar import command, starts_command
from bunker_tui.language.scene import Scene
from bunker_tui.language.stance import stance_of
from bunker_tui.language.tokens import MARKS, QUOTE, STOPS, Words, unmarked

_JOINERS = STOPS | {",", "and", "then", "but"}
_MOST_CUTS = 8


class Cut(NamedTuple):
    """The joining words between two parts of a line."""

    end: int
    rest: int
    is_firm: bool
    """It has a full stop or "then", and so can't be inside a list of names."""


def cuts(words: Words) -> Iterator[Cut]:
    """Outside quotes, and with words on both sides."""
    at, is_quoted = 0, False
    while at < len(words):
        is_quoted ^= words[at] == QUOTE
        rest = at
        while not is_quoted and rest < len(words) and words[rest] in _JOINERS:
            rest += 1
        if at < rest < len(words) and unmarked(words[:at]):
            is_firm = not (STOPS | {"then"}).isdisjoint(words[at:rest])
            yield Cut(at + (words[at] in "?!"), rest, is_firm)
        at = max(rest, at + 1)


def first_cut(words: Words) -> Cut:
    return next(cuts(words), Cut(len(words), len(words), True))


def first_command(words: Words, scene: Scene) -> tuple[Command | None, Cut]:
    """The first part of a line, and the command that it is by the grammar, if any."""
    whole = Cut(len(words), len(words), True)
    if words[1:] and all(len(word) < 3 and small.DIRECTIONS.whole((word,)) for word in words):
        return command(words[:1], scene), Cut(1, 1, True)  # "n n e"
    found = list(islice(cuts(words), _MOST_CUTS))
    loose = None
    for cut in found:
        first, rest = words[: cut.end], words[cut.rest :]
        deed = command(first, scene)
        if (
            not _is_deed(deed, first)
            or person_at(rest, 0, scene)[1] >= len(unmarked(rest))
            or _is_opening(first)
        ):
            continue
        if unmarked(first) in small.INTERJECTIONS and not _is_next_command(rest, scene):
            continue
        if cut.is_firm or (_is_next(rest, scene) and not _is_name(rest, scene)):
            return deed, cut
        if deed and any(action.target for action in deed.reading.actions):
            loose = deed, cut
    if (deed := command(words, scene)) and (not loose or deed.strength >= LIKELY):
        return deed, whole
    if loose:
        return loose
    for cut in found:
        if _follows_speech(words, cut, scene):
            return command(words[: cut.end], scene), cut
    return None, whole


def is_too_long(words: Words, scene: Scene) -> bool:
    """Whether the line is a chain of more commands than one line may have."""
    starts = [0, *(cut.rest for cut in cuts(words))]
    ends = [*(cut.end for cut in cuts(words)), len(words)]
    if len(starts) <= COMMANDS_IN_A_LINE:
        return False
    parts = (words[start:end] for start, end in zip(starts, ends, strict=True))
    return sum(_is_next_command(part, scene) for part in parts) > COMMANDS_IN_A_LINE


def _is_deed(found: Command | None, words: Words) -> bool:
    """Whether it is a command in its own right, and no request to a character."""
    if found is None or any(action.verb == SAY for action in found.reading.actions):
        return False
    is_bare = not _has_opener(words)
    return found.strength >= LIKELY and (
        is_bare or (found.is_certain and bool(found.reading.actions))
    )


def _has_opener(words: Words) -> bool:
    return bool(small.OPENERS.longest(words)) and words[0] != GO


def _is_opening(words: Words) -> bool:
    """For "I sit down" in "I sit down and read"."""
    return any(small.OPENERS.whole((*words[at:], "and")) for at in range(min(len(words), 3)))


def _is_next(words: Words, scene: Scene) -> bool:
    return words[0] in ("again", "g") or starts_command(scene.respelt(words[:3]), scene)


def _is_name(rest: Words, scene: Scene) -> bool:
    """For "light bulb" in "take key and light bulb", where "light" is no verb."""
    name = unmarked(rest[: first_cut(rest).end])
    return bool(name and scene.find(name))


def _is_next_command(words: Words, scene: Scene) -> bool:
    """Whether the next part is a command, even if what it names is not here yet."""
    first = words[: first_cut(words).end]
    found = command(first, scene)
    return first[0] in ("again", "g") or bool(found and found.strength >= LIKELY)


def _follows_speech(words: Words, cut: Cut, scene: Scene) -> bool:
    """Whether a plain command comes after a remark or a roundabout command."""
    first, rest = words[: cut.end], words[cut.rest :]
    part = rest[: first_cut(rest).end]
    joiners = words[cut.end : cut.rest]
    is_joined = "but" not in joiners and stance_of(first) in (Stance.ASSERTED, Stance.ASKED)
    if not (cut.is_firm or is_joined) or unmarked(part) in small.INTERJECTIONS:
        return False
    if small.FILLERS.issuperset(set(first) - MARKS) or _is_opening(first):
        return False
    if first[0] in small.YOU and joiners == ("and",):
        return False  # "You expect me to sit down and eat the soup."
    is_hail = first and person_at(first, 0, scene)[1] == len(first)
    if is_hail or (_has_opener(part) and not cut.is_firm):
        return False
    found = command(part, scene)
    if found is None or not found.is_certain:
        return False
    # After a mere comma, neither a guess nor a verb alone is a command.
    is_aimed = not found.is_guess and any(action.target for action in found.reading.actions)
    is_set_apart = cut.is_firm or "and" in joiners
    is_plain = "then" in joiners or is_aimed or (is_set_apart and found.reading.actions)
    return bool(is_plain and _is_deed(found, part) and (cut.is_firm or "it" not in part))
