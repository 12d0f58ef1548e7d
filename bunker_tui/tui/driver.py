"""Runs a session off the screen's thread, one call at a time."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bunker_tui.client.display import Display
from bunker_tui.client.front_end import BaseSession

if TYPE_CHECKING:
    from bunker_tui.client.reply import Reply

T = TypeVar("T")


class Frame(NamedTuple):
    """A call's reply, and what there is to draw after it."""

    reply: "Reply"
    display: Display


class Driver:
    def __init__(self, session: BaseSession) -> None:
        self.session = session
        self._turn = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def call(self, work: Callable[[BaseSession], T]) -> T:
        await self._turn.acquire()
        # A thread can't be cancelled, so the next call waits for it even if this caller has gone.
        task = asyncio.ensure_future(asyncio.to_thread(work, self.session))
        task.add_done_callback(lambda _: self._turn.release())
        return await asyncio.shield(task)

    async def frame(self, work: Callable[[BaseSession], "Reply"]) -> Frame:
        return await self.call(lambda session: Frame(work(session), session.display()))
