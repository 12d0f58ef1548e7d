"""The screen for watching: bots at play, or a recorded game, with pause, step and speed."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding

from bunker_tui.client.display import Display, display_of
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.files.errors import BunkerError
from bunker_tui.storage.history import passages_of
from bunker_tui.tui.screens.board_screen import BoardScreen
from bunker_tui.tui.widgets.board import Board
from bunker_tui.tui.widgets.footer import SteadyFooter

if TYPE_CHECKING:
    from bunker_tui.client.replay import Replay
    from bunker_tui.client.session import Session

Scene = tuple[Sequence[Passage], Display]

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 32)
_CHARACTERS_A_SECOND = 60
_LONGEST_WAIT = 6
"""Any longer, and the game looks stuck."""
_TICK = 0.05


def scenes_of_game(session: "Session") -> Iterator[Scene]:
    session.show = lambda passage: None
    session.client.seat.rewind()
    reply = session.open()
    while True:
        yield reply.passages, session.display()
        if session.match.bot_to_move() is None or reply.quits:
            return
        reply = session.step()


def scenes_of_replay(replay: "Replay") -> Iterator[Scene]:
    for _, replayed in replay.exchanges():
        passages = list(filter(replay.shows, passages_of(replayed)))
        yield passages, display_of(replay.match.world, replay.view)


class WatchScreen(BoardScreen):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("space", "pause", "Pause"),
        Binding("n,full_stop", "step", "Step"),
        Binding("minus", "speed(-1)", "Slower"),
        Binding("plus,equals_sign", "speed(1)", "Faster"),
        Binding("f3", "turn_tab", "Panel"),
        Binding("f10", "app.title", "Menu"),
        Binding("escape", "app.skip", show=False),
    ]

    def __init__(self, scenes: Iterator[Scene], status: Callable[[], list[str]] = list) -> None:
        super().__init__()
        self.board = Board()
        self.paused = False
        self.finished = False
        self._scenes = scenes
        self._status = status
        self._speed = _SPEEDS.index(1)
        self._reading_time = 0.0
        self._stepping = False

    def compose(self) -> ComposeResult:
        yield self.board
        yield SteadyFooter()

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)
        self._advance()

    def action_pause(self) -> None:
        self.paused = not self.paused

    def action_step(self) -> None:
        self.paused = True
        self._advance()

    def action_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)

    def _tick(self) -> None:
        pace = "over" if self.finished else "paused" if self.paused else f"×{_SPEEDS[self._speed]}"
        self.board.set_status(pace, *self._status())
        if self.is_current and not self.paused:
            self._reading_time -= _TICK * _SPEEDS[self._speed]
            if self._reading_time <= 0:
                self._advance()

    def _advance(self) -> None:
        if not (self._stepping or self.finished):
            self._stepping = True
            self.run_worker(self._next_scene())

    async def _next_scene(self) -> None:
        try:
            scene = await asyncio.to_thread(self._next_with_text)
        except BunkerError as error:
            scene = None
            self.board.story.add(notice(str(error)))
        self._stepping, self.finished = False, scene is None
        if scene is not None:
            passages, display = scene
            self.board.show(display, passages)
            seconds = 0.5 + sum(len(p.text) for p in passages) / _CHARACTERS_A_SECOND
            self._reading_time = min(seconds, _LONGEST_WAIT)

    def _next_with_text(self) -> Scene | None:
        """Moves with nothing to tell are passed over, but for the last."""
        scene = None
        for scene in self._scenes:
            if any(passage.style is not Style.SURVEY for passage in scene[0]):
                break
        return scene
