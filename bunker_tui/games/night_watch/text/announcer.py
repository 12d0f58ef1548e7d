"""Makes the storyteller's events, for everyone or for a few."""

from collections.abc import Iterable

from bunker_tui.engine.outcome import Event, Style
from bunker_tui.games.common.events import event, literal
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import names_in

_ONCE_A_TRIAL = ("vote", "vote_to_beat", "condemned", "tied", "short", "behind")


class Announcer:
    """Wordings are chosen by what is public, so that the choice gives nothing away."""

    def __init__(self, world: WorldSchema, state: State) -> None:
        self.world, self.state, self.board = world, state, state.board
        self.wording = Wording(world, state.board, names_in(world, state))

    def event(
        self, key: str, style: Style, to: Iterable[int | str] | None = None, **facts: object
    ) -> Event:
        lines, board = self.world.tell[key], self.board
        nth = len(board.ballots) if key in _ONCE_A_TRIAL else board.day
        take = (self.wording.shift + nth) % len(lines)
        speaker = self.world.storyteller if style is Style.SPEECH else ""
        return event(key, lines, facts, take=take, style=style, speaker=speaker, to=to)

    def say(self, key: str, *to: int, **facts: object) -> Event:
        return self.event(key, Style.SPEECH, to or None, **facts)

    def note(self, key: str, *to: int, **facts: object) -> Event:
        return self.event(key, Style.NOTE, to or None, **facts)

    def teach(self, key: str, *to: int, **facts: object) -> Event:
        return self.event(key, Style.NOTE, to or self.board.everyone, **facts)

    def opening(self) -> list[Event]:
        return [
            self.event("opening", Style.STORY, seats=self.board.seats),
            self.say("register", *self.board.everyone),
        ]


def heading(title: str) -> Event:
    return literal("phase_began", title, style=Style.HEADING)


def plain(lines: list[str], to: str | None, style: Style = Style.THOUGHT) -> list[Event]:
    """Lines that are already worded."""
    return [literal("disclosed", line, style=style, to=[to] if to else None) for line in lines]
