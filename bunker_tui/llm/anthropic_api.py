"""Claude, and servers that speak its Messages API. Importing this takes over a second."""

from collections.abc import AsyncGenerator

import anthropic
from anthropic.types import MessageDeltaUsage, OutputConfigParam, TextBlockParam, Usage

from bunker_tui.llm.calls import (
    CUT_SHORT,
    MAX_TOKENS,
    REFUSED,
    UNREACHABLE,
    UNREADABLE,
    Chunk,
    ModelError,
    ModelRequest,
    as_json,
)
from bunker_tui.llm.faults import status_error
from bunker_tui.llm.providers import Service


class AnthropicApi:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._client = anthropic.AsyncAnthropic(
            api_key=service.key,
            base_url=service.url,
            max_retries=0,
            open_telemetry=False,
            # A redirect would take the key along to another host.
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # Loaded now, so that it is not counted against the first call's time limit.
        self._messages = self._client.messages

    async def stream(self, request: ModelRequest, low_effort: bool) -> AsyncGenerator[Chunk]:
        stop_reason, read, written, began = None, 0, 0, False
        async with await self._messages.create(
            model=request.model,
            max_tokens=MAX_TOKENS,
            system=request.instructions,
            messages=[{"role": "user", "content": _content(request)}],
            output_config=_output_config(request, low_effort) or anthropic.omit,
            stream=True,
        ) as events:
            async for event in events:
                began = True
                if event.type == "content_block_delta" and event.delta.type == "text_delta":
                    yield Chunk(event.delta.text)
                elif event.type == "content_block_start":
                    yield Chunk(thinking=event.content_block.type != "text")
                elif event.type == "message_start":
                    read = _read(event.message.usage)
                    yield Chunk(tokens=read)
                elif event.type == "message_delta":
                    stop_reason = event.delta.stop_reason or stop_reason
                    # Its counts are running totals.
                    before, read = read + written, max(read, _read(event.usage))
                    written = max(written, _written(event.usage))
                    yield Chunk(tokens=read + written - before)
        if not began:  # Such as a proxy's web page.
            raise ModelError(UNREADABLE)
        if stop_reason not in ("end_turn", "stop_sequence"):
            raise ModelError(REFUSED if stop_reason == "refusal" else CUT_SHORT)

    def explain(self, error: Exception) -> ModelError:
        if isinstance(error, anthropic.APIStatusError):
            headers = error.response.headers
            return status_error(self._service, error.status_code, headers, str(error.body))
        lost = isinstance(error, anthropic.APIConnectionError)
        return ModelError(UNREACHABLE if lost else UNREADABLE)

    async def close(self) -> None:
        await self._client.close()


def _content(request: ModelRequest) -> str | list[TextBlockParam]:
    if not request.background:
        return as_json(request.data)
    return [
        # The cache holds everything up to this mark, the instructions included.
        {
            "type": "text",
            "text": as_json(request.background),
            "cache_control": {"type": "ephemeral"},
        },
        {"type": "text", "text": as_json(request.data)},
    ]


def _output_config(request: ModelRequest, low_effort: bool) -> OutputConfigParam:
    config: OutputConfigParam = {"effort": "low"} if low_effort else {}
    if request.schema:
        config["format"] = {"type": "json_schema", "schema": request.schema}
    return config


def _read(usage: Usage | MessageDeltaUsage | None) -> int:
    if usage is None:
        return 0
    counts = (usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens)
    return sum(filter(None, counts))


def _written(usage: Usage | MessageDeltaUsage | None) -> int:
    return (usage.output_tokens or 0) if usage else 0
