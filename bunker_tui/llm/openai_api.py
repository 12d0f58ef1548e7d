"""OpenAI, Gemini, and servers that speak the Chat Completions API. It needs the `openai` extra."""

from collections.abc import AsyncGenerator

import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletionMessageParam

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


class OpenAiApi:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._client = openai.AsyncOpenAI(
            api_key=service.key,
            base_url=service.url,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._completions = self._client.chat.completions

    async def answer(self, request: Request) -> AsyncGenerator[Piece]:
        completion = await self._completions.create(
            model=request.model,
            max_completion_tokens=MOST_TOKENS,
            messages=_messages(request),
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "choice", "strict": True, "schema": request.schema or {}},
            },
        )
        choice = completion.choices[0]
        yield Piece(choice.message.content or "", _used(completion.usage))
        _check_end(choice.finish_reason, bool(choice.message.refusal))

    async def stream(self, request: Request) -> AsyncGenerator[Piece]:
        finish_reason, refused, used, began = None, False, 0, False
        async with await self._completions.create(
            model=request.model,
            max_completion_tokens=MOST_TOKENS,
            messages=_messages(request),
            stream=True,
            stream_options={"include_usage": True},
        ) as chunks:
            async for chunk in chunks:
                began = True
                # Some servers send a running total with every chunk.
                before, used = used, max(used, _used(chunk.usage))
                text = ""
                for choice in (chunk.choices or [])[:1]:
                    finish_reason = choice.finish_reason or finish_reason
                    if choice.delta:
                        text = choice.delta.content or ""
                        refused = refused or bool(choice.delta.refusal)
                yield Piece(text, used - before)
        if not began:  # Such as a proxy's web page.
            raise ModelError(UNREADABLE)
        _check_end(finish_reason, refused)

    def fault(self, error: Exception) -> ModelError:
        if isinstance(error, openai.APIStatusError):
            return status_fault(self._service, error.status_code, error.response.headers)
        if isinstance(error, openai.APIConnectionError):
            return ModelError(UNREACHABLE)
        return ModelError(CUT_SHORT if isinstance(error, openai.APIError) else UNREADABLE)

    async def close(self) -> None:
        await self._client.close()


def _messages(request: Request) -> list[ChatCompletionMessageParam]:
    return [
        {"role": "system", "content": request.instructions},
        {"role": "user", "content": request.message},
    ]


def _used(usage: CompletionUsage | None) -> int:
    if usage is None:
        return 0
    return usage.total_tokens or (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)


def _check_end(finish_reason: str | None, refused: bool) -> None:
    if refused or finish_reason == "content_filter":
        raise ModelError(REFUSED)
    if finish_reason != "stop":
        raise ModelError(CUT_SHORT)
