"""Warnings about the wordings that a character's answers are found by."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from bunker_tui.files.schema import Fault, Key
from bunker_tui.files.text import counted
from bunker_tui.games.adventure.conversation.answers import replies_to
from bunker_tui.games.adventure.schema import ALWAYS, Adventure, Answer

FEWEST_WORDINGS = 3


def answer_faults(adventure: Adventure) -> Iterator[Fault]:
    for speaker, character in adventure.characters.items():
        key = ("characters", speaker, "answers")
        yield from _thin(key, character.answers)
        yield from _shared(key, character.answers)


def _thin(key: Key, answers: Mapping[str, Answer]) -> Iterator[Fault]:
    """Those with few wordings, to which no yes, no, lull or "go on" leads either."""
    questions = [answer.ask for answer in answers.values() if answer.ask]
    led_to = {name for ask in questions for name in (ask.yes, ask.no, ask.otherwise)}
    led_to.update(name for answer in answers.values() for name in answer.leads_to)
    for name, answer in answers.items():
        if len(answer.asked) < FEWEST_WORDINGS and name not in led_to and answer.raised is None:
            yield (
                (*key, name, "asked"),
                f"This answer has {counted(len(answer.asked), 'wording')}. It needs at least"
                f" {FEWEST_WORDINGS}, in varied words, to be found by a player's own.",
            )


def _shared(key: Key, answers: Mapping[str, Answer]) -> Iterator[Fault]:
    """A wording that an earlier answer is sure to take from a later one."""
    # An answer that waits for a cue is favoured then, so it only competes with others on that cue.
    cues = {name: set(answer.after) for name, answer in answers.items()}
    for name, answer in answers.items():
        for reply in replies_to(answer.ask) if answer.ask else ():
            cues[reply].add(name)

    def hides(one: str, other: str) -> bool:
        """An earlier answer with a `when` of its own only stands in for the later one at times."""
        is_same_time = cues[one] & cues[other] or not (cues[one] or cues[other])
        return bool(is_same_time) and answers[one].when in (ALWAYS, answers[other].when)

    owners: dict[str, list[str]] = defaultdict(list)
    for name, answer in answers.items():
        for number, wording in enumerate(answer.asked):
            earlier = owners["".join(filter(str.isalnum, wording.casefold()))]
            if rival := next((n for n in earlier if n != name and hides(n, name)), None):
                message = f'"{wording}" is also a wording of "{rival}". Keep it under one of them.'
                yield (*key, name, "asked", number), message
            earlier.append(name)
