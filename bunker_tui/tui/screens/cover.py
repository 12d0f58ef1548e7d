"""What stands between two people at one keyboard: the public talk, and no secret."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from bunker_tui.client.display import Display
from bunker_tui.engine.passage import Passage
from bunker_tui.tui.driver import Driver
from bunker_tui.tui.screens.dialogs import framed
from bunker_tui.tui.widgets.prompt import TextInput
from bunker_tui.tui.widgets.story_log import StoryLog


class Cover(ModalScreen[None]):
    """Lets one person finish reading, then shows only what everyone knows until it is dismissed."""

    BINDINGS = [
        Binding("enter", "hide", show=False),
        Binding("pageup", "scroll(-12)", show=False, priority=True),
        Binding("pagedown", "scroll(12)", show=False, priority=True),
    ]

    def __init__(self, driver: Driver, display: Display, last_told: Sequence[Passage]) -> None:
        super().__init__(classes="tall")
        self._driver = driver
        self._told = StoryLog(last_told, follows=False)
        self._talk = StoryLog(display.public_talk)
        self._sign = Static(_sign(display), id="sign", markup=False)
        self._input = TextInput(compact=True)
        self._private = framed("Before you pass the keyboard", "Enter hides this", self._told)
        parts = (self._talk, self._sign, self._input)
        self._public = framed("What everyone has heard", "PgUp PgDn scroll", *parts)
        self._private.display, self._public.display = bool(last_told), not last_told
        self._input.can_focus = not last_told

    def compose(self) -> ComposeResult:
        yield self._private
        yield self._public

    def action_scroll(self, rows: int) -> None:
        story = self._talk if self._public.display else self._told
        story.scroll_relative(y=rows, animate=False)

    def action_hide(self) -> None:
        self._private.display, self._public.display = False, True
        self._input.can_focus = True
        self.set_focus(self._input)

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        line, self._input.value = event.value, ""
        if not self.is_current:
            return
        if not line.strip():
            self.dismiss()
            return
        reply, display = await self._driver.frame(lambda session: session.type_in_public(line))
        for passage in reply.passages:
            self._talk.add(passage)
        self._talk.follow()
        self._sign.update(_sign(display))


def _sign(display: Display) -> str:
    return (
        f"Pass the keyboard to {display.cover}.\n"
        "Type to talk in public, or press Enter when nobody else can see."
    )
