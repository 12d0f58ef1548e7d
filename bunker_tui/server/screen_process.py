"""The process behind a browser's screen. It is given one link, and none of the host's secrets."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from bunker_tui.server.wire import LINK_VARIABLE

# What Python needs in order to start, on each system.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")


class ScreenProcess(AppService):
    """textual-serve's own starts a shell with the whole environment, and can send files."""

    def __init__(self, link: str, draw: Callable[[bytes], Awaitable[None]]) -> None:
        super().__init__(
            "",
            write_bytes=draw,
            write_str=_ignore,
            close=_ignore,
            download_manager=DownloadManager(),
        )
        self._link = link

    async def finished(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        """It holds nothing that is not also on the host, so it is simply killed."""
        if self._process and self._task:
            with suppress(ProcessLookupError):
                self._process.kill()
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)
            if self._process.stdout:  # Until its pipes are empty, it is not seen to have ended.
                await self._process.stdout.read()
            await self._process.wait()

    async def on_meta(self, data: bytes) -> None:
        """Requests to open an address or to deliver a file are never passed on."""

    async def _open_app_process(
        self, width: int = 80, height: int = 24
    ) -> asyncio.subprocess.Process:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "PYTHONPATH": os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path),
            "PYTHONUTF8": "1",
            "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            "COLUMNS": str(width),
            "ROWS": str(height),
            # Not an argument, which other users of this computer could read.
            LINK_VARIABLE: self._link,
        }
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bunker_tui.server.browser_guest"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment,
        )
        # Its errors go straight to the host's stderr. textual-serve would print them on stdout.
        process.stderr = asyncio.StreamReader()
        process.stderr.feed_eof()
        self._stdin = process.stdin
        return process


async def _ignore(*_: object) -> None:
    pass
