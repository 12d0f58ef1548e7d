"""Claude, and servers that speak its Messages API. Importing this takes over a second."""

from collections.abc import AsyncGenerator

import anthropic
from anthropic.types import MessageDeltaUsage, Usage

from bunker_tui.llm.calls import (
    CUT_SHORT,
    MOST_TOKENS,
    REFUSED,
    UNREACHABLE,
    UNREADABLE,
    ModelError,
    Piece,
    Request,
)
from bunker_tui.llm.faults import status_fault
from bunker_tui.llm.providers import Service


class AnthropicApi:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._client = anthropic.AsyncAnthropic(
            api_key=service.key,
            base_url=service.url,
            max_retries=0,
            # A redirect would take the key along to another host.
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._messages = self._client.messages

    async def answer(self, request: Request) -> AsyncGenerator[Piece]:
        message = await self._messages.create(
            model=request.model,
            max_tokens=MOST_TOKENS,
            system=request.instructions,
            messages=[{"role": "user", "content": request.message}],
            output_config={"format": {"type": "json_schema", "schema": request.schema or {}}},
        )
        text = "".join(block.text for block in message.content if block.type == "text")
        yield Piece(text, _read(message.usage) + _written(message.usage))
        _check_end(message.stop_reason)

    async def stream(self, request: Request) -> AsyncGenerator[Piece]:
        stop_reason, read, written, began = None, 0, 0, False
        async with await self._messages.create(
            model=request.model,
            max_tokens=MOST_TOKENS,
            system=request.instructions,
            messages=[{"role": "user", "content": request.message}],
            stream=True,
        ) as events:
            async for event in events:
                began = True
                if event.type == "content_block_delta" and event.delta.type == "text_delta":
                    yield Piece(event.delta.text)
                elif event.type == "message_start":
                    read = _read(event.message.usage)
                    yield Piece(tokens=read)
                elif event.type == "message_delta":
                    stop_reason = event.delta.stop_reason or stop_reason
                    # Its counts are running totals.
                    before, read = read + written, max(read, _read(event.usage))
                    written = max(written, _written(event.usage))
                    yield Piece(tokens=read + written - before)
        if not began:  # Such as a proxy's web page.
            raise ModelError(UNREADABLE)
        _check_end(stop_reason)

    def fault(self, error: Exception) -> ModelError:
        if isinstance(error, anthropic.APIStatusError):
            return status_fault(self._service, error.status_code, error.response.headers)
        lost = isinstance(error, anthropic.APIConnectionError)
        return ModelError(UNREACHABLE if lost else UNREADABLE)

    async def close(self) -> None:
        await self._client.close()


def _read(usage: Usage | MessageDeltaUsage | None) -> int:
    if usage is None:
        return 0
    counts = (usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens)
    return sum(filter(None, counts))


def _written(usage: Usage | MessageDeltaUsage | None) -> int:
    return (usage.output_tokens or 0) if usage else 0


def _check_end(stop_reason: str | None) -> None:
    if stop_reason not in ("end_turn", "stop_sequence"):
        raise ModelError(REFUSED if stop_reason == "refusal" else CUT_SHORT)
