"""OpenAI, Gemini, and servers that speak the Chat Completions API. It needs the `openai` extra."""

from collections.abc import AsyncGenerator

import openai
from openai.types import CompletionUsage
from openai.types.shared_params import ResponseFormatJSONSchema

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


class OpenAiApi:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._client = openai.AsyncOpenAI(
            api_key=service.key,
            base_url=service.url,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        if service.name != "openai":
            # The SDK fills these from OPENAI_* variables, and has no option to stop it.
            self._client.organization = self._client.project = self._client.admin_api_key = None
            self._client._custom_headers = {}
        # Loaded now, so that it is not counted against the first call's time limit.
        self._completions = self._client.chat.completions

    async def stream(self, request: ModelRequest, low_effort: bool) -> AsyncGenerator[Chunk]:
        finish_reason, refused, used, began = None, False, 0, False
        async with await self._completions.create(
            model=request.model,
            max_completion_tokens=MAX_TOKENS,
            messages=[
                {"role": "system", "content": request.instructions},
                # These services cache a prompt's start by themselves.
                {"role": "user", "content": as_json({**request.background, **request.data})},
            ],
            response_format=_response_format(request),
            reasoning_effort="low" if low_effort else openai.omit,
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
                # Each server has its own field for thinking, or sends it as an empty chunk.
                yield Chunk(text, used - before, thinking=not text)
        if not began:  # Such as a proxy's web page.
            raise ModelError(UNREADABLE)
        if refused or finish_reason == "content_filter":
            raise ModelError(REFUSED)
        if finish_reason != "stop":
            raise ModelError(CUT_SHORT)

    def explain(self, error: Exception) -> ModelError:
        if isinstance(error, openai.APIStatusError):
            headers = error.response.headers
            return status_error(self._service, error.status_code, headers, str(error.body))
        if isinstance(error, openai.APIConnectionError):
            return ModelError(UNREACHABLE)
        return ModelError(CUT_SHORT if isinstance(error, openai.APIError) else UNREADABLE)

    async def close(self) -> None:
        await self._client.close()


def _response_format(request: ModelRequest) -> ResponseFormatJSONSchema | openai.Omit:
    if not request.schema:
        return openai.omit
    schema = request.schema
    return {
        "type": "json_schema",
        "json_schema": {"name": "choice", "strict": True, "schema": schema},
    }


def _used(usage: CompletionUsage | None) -> int:
    if usage is None:
        return 0
    return usage.total_tokens or (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)
