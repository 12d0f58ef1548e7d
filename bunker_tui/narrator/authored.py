"""Words an outcome's events with the text that the world's author wrote."""

from collections.abc import Collection, Iterable

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.placeholders import filled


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
                passages.append(Passage(style, filled(text, event.facts), speaker, event.audience))
    return passages


def _wording(event: Event) -> str:
    lines, take = event.lines, event.take
    if len(lines) < 2:
        return lines[0] if lines else ""
    return lines[take if take < len(lines) else 1 + (take - 1) % (len(lines) - 1)]
