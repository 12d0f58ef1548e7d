"""Words an outcome's events with the text that the world's author wrote."""

import re
from collections.abc import Collection, Iterable, Mapping

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.engine.passage import Passage

_FACT = re.compile(r"\{(\w+)\}")


def narrate(events: Iterable[Event], cast: Collection[str]) -> list[Passage]:
    passages = []
    for event in events:
        for paragraph in _wording(event).split("\n"):
            style, speaker, text = event.style, event.speaker, paragraph.strip()
            # Before the facts go in, so that a player's words can't pose as a character's.
            name, colon, spoken = text.partition(":")
            if colon and name in cast:
                style, speaker, text = Style.SPEECH, name, spoken.lstrip()
            if text:
                text = _filled(text, event.facts) if "{" in text else text
                passages.append(Passage(style, text, speaker, event.audience))
    return passages


def _wording(event: Event) -> str:
    lines, take = event.lines, event.take
    if len(lines) < 2:
        return lines[0] if lines else ""
    return lines[take if take < len(lines) else 1 + (take - 1) % (len(lines) - 1)]


def _filled(text: str, facts: Mapping[str, str]) -> str:
    """`{thing}` is a fact, and `{Thing}` the same with a capital. Other braces stay as written."""

    def fact(match: re.Match[str]) -> str:
        name = match[1]
        if name in facts:
            return facts[name]
        value = facts.get(name.lower())
        return match[0] if value is None else value[:1].upper() + value[1:]

    return _FACT.sub(fact, text)
