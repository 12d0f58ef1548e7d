"""Runs an SDK on a thread of its own, so that any call can be timed out or left at once."""

import asyncio
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing, suppress
from functools import cached_property
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from bunker_tui.llm.calls import Api, BadRequestError, Chunk, ModelError, ModelRequest, SkippedError
from bunker_tui.llm.providers import Service

_LOADING_SECONDS = 60
_Inbox = SimpleQueue[Chunk | ModelError | SkippedError | None]


class Connection:
    """Makes one call at a time to a service, within the two time limits."""

    def __init__(self, service: Service, first_word_seconds: float, reply_seconds: float) -> None:
        self._service = service
        self._first_word = min(first_word_seconds, reply_seconds)
        self._reply = reply_seconds
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = asyncio.Event()
        self._closed = False
        self._lock = Lock()
        self._inbox = _Inbox()
        self._takes_no_effort: set[str] = set()
        """The models that have refused to be asked for low effort."""
        self.skipping = Event()
        """While it is set, no call is made."""

    def start(self) -> None:
        """Begins to load the SDK. It connects to nothing until the first call."""
        with self._lock:
            if self._loop is None and not self._closed:
                # Windows' default loop would take over signals, and then close on another thread.
                loop = self._loop = asyncio.SelectorEventLoop()
                Thread(target=self._run, args=(loop,), daemon=True).start()

    def skip(self) -> None:
        self.skipping.set()
        self._inbox.put(SkippedError())

    def close(self) -> None:
        with self._lock:
            if self._loop and not self._closed:
                self._loop.call_soon_threadsafe(self._closing.set)
            self._closed = True
        self.skip()

    def chunks(self, request: ModelRequest) -> Generator[Chunk]:
        """Raises ModelError or SkippedError. Leaving early cancels the call."""
        self.start()
        self._inbox = inbox = _Inbox()
        with self._lock:
            if self._loop is None or self._closed or self.skipping.is_set():
                raise SkippedError
            call = asyncio.run_coroutine_threadsafe(self._call(request, inbox), self._loop)
        try:
            while (chunk := inbox.get(timeout=_LOADING_SECONDS + self._reply)) is not None:
                if isinstance(chunk, Exception):
                    raise chunk
                yield chunk
        except Empty:
            raise ModelError("could not be loaded in time") from None
        finally:
            with self._lock:
                if not self._closed:  # Closing cancels it too, and then there is no loop.
                    call.cancel()

    @cached_property
    def _api(self) -> Api | None:
        """None if the SDK is broken, or refuses a proxy or certificate that the system names."""
        with suppress(Exception):
            if self._service.sdk == "anthropic":
                from bunker_tui.llm.anthropic_api import AnthropicApi

                return AnthropicApi(self._service)
            from bunker_tui.llm.openai_api import OpenAiApi

            return OpenAiApi(self._service)
        return None

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        # By default a stray error in an abandoned call is printed over the game.
        loop.set_exception_handler(lambda loop, context: None)
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        api = self._api
        await self._closing.wait()
        if api:
            await api.close()

    async def _call(self, request: ModelRequest, inbox: _Inbox) -> None:
        """Its clock starts once the SDK has loaded, since that is not the model's slowness."""
        if (api := self._api) is None:
            inbox.put(ModelError(f'needs the "{self._service.sdk}" package, which did not start'))
            return
        began, seconds = asyncio.get_running_loop().time(), self._first_word
        try:
            async with (
                asyncio.timeout(seconds) as limit,
                aclosing(self._stream(api, request)) as chunks,
            ):
                async for chunk in chunks:
                    if (chunk.thinking or chunk.text.strip()) and not limit.expired():
                        seconds = self._reply
                        limit.reschedule(began + seconds)
                    inbox.put(chunk)
        except TimeoutError:
            inbox.put(ModelError(f"took longer than its limit of {seconds:g} s"))
        except ModelError as error:
            inbox.put(error)
        else:
            inbox.put(None)

    async def _stream(self, api: Api, request: ModelRequest) -> AsyncGenerator[Chunk]:
        """Asks for low effort, and again without if that is refused. No list of models is kept."""
        for low_effort in (False,) if request.model in self._takes_no_effort else (True, False):
            try:
                async with aclosing(api.stream(request, low_effort)) as chunks:
                    async for chunk in chunks:
                        if not low_effort:
                            self._takes_no_effort.add(request.model)
                        yield chunk
            except ModelError:
                raise
            except Exception as error:  # A proxy's web page makes an SDK raise almost anything.
                cause = api.explain(error)
                if not (low_effort and isinstance(cause, BadRequestError)):
                    raise cause from None
            else:
                return
