"""Runs a session off the UI thread, one call at a time, and reports what there is to show."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bunker_tui.tui.widgets.board import Sight

if TYPE_CHECKING:
    from bunker_tui.client.reply import Reply
    from bunker_tui.client.session import Session

T = TypeVar("T")


class Frame(NamedTuple):
    """A session after a call."""

    reply: "Reply"
    sight: Sight
    menu: Sequence[str]
    """The numbered choices: those of an open question, or else the game's own."""
    invitation: str
    cover: str | None
    watching: bool


class Driver:
    def __init__(self, session: "Session") -> None:
        self.session = session
        self._turn = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def call(self, work: Callable[["Session"], T]) -> T:
        async with self._turn:
            return await asyncio.to_thread(work, self.session)

    async def frame(self, work: Callable[["Session"], "Reply"]) -> Frame:
        return await self.call(lambda session: _frame(session, work(session)))

    def skip(self) -> None:
        if self.session.models:
            self.session.models.skip()

    def status(self) -> list[str]:
        session = self.session
        percent = session.listening.percent
        return [
            "" if percent is None else f"fetching {percent}%",
            session.models.status if session.models else "offline",
            "saved" if session.saved else "NOT SAVED" if session.recording else "no saves",
        ]


def _frame(session: "Session", reply: "Reply") -> Frame:
    presenter, view, question = session.world.presenter, session.view, session.dialogue.question
    menu: list[str] = []
    invitation = presenter.invitation(view)
    if session.ask == "confirm":
        invitation = "yes or no"
    elif question:
        menu = [presenter.label(view, action) for action in question.options]
        invitation = "A number, or something else"
    elif view.over:
        invitation = "restart or quit" if session.world.group else "undo, restart or quit"
    else:
        menu = [choice.label for choice in presenter.menu(view)]
    sight = Sight.of(session.world, view)
    return Frame(reply, sight, menu, invitation, session.cover, not session.game.held)
