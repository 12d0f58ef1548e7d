"""A loopback server that speaks the Anthropic and OpenAI wire formats, well or badly.

A test sets `server.choice` and `server.speech` to an answer, or to a function from the call to one.
An answer is text, or one of the faults below.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

KEYS = {name: f"dummy-{name.lower()}-key-7391" for name in ("ANTHROPIC", "OPENAI", "GEMINI")}
READ, WRITTEN = 100, 20
"""The tokens that every answer reports."""


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def is_anthropic(self):
        return self.path.endswith("/messages")

    @property
    def is_choice(self):
        return "response_format" in self.body or "format" in self.body.get("output_config", {})

    @property
    def effort(self):
        return self.body.get("reasoning_effort") or self.body.get("output_config", {}).get("effort")

    @property
    def instructions(self):
        return self.body["system"] if self.is_anthropic else self.body["messages"][0]["content"]

    @property
    def data(self):
        content = self.body["messages"][-1]["content"]
        texts = [content] if isinstance(content, str) else [block["text"] for block in content]
        return {key: value for text in texts for key, value in json.loads(text).items()}

    @property
    def schema(self):
        if self.is_anthropic:
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)


@dataclass
class Page:
    """A whole HTTP response."""

    status: int
    body: str = '{"type": "error", "error": {"type": "api_error", "message": "No."}}'
    headers: dict = field(default_factory=dict)
    kind: str = "application/json"


@dataclass
class Says:
    """Text, with how it ends: `stop`, `refusal`, `length`, `early`, `drop` or `error`."""

    text: str
    end: str = "stop"
    later: str | None = None
    """The rest, which is held back until `server.go_on` is set."""
    thinks: float = 0
    """Seconds of thinking before the first word."""


class Hang:
    """Takes the request, and says nothing."""


def picks(chosen):
    return json.dumps({"id": chosen})


def each_speech(text):
    """An answer that says this in place of every speech of the turn."""
    return lambda call: "\n".join([text] * len(call.data["speeches"]))


class Server(ThreadingHTTPServer):
    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.choice = picks("other")
        self.speech = each_speech("I hear you, Resident. Do go on.")
        self.called, self.go_on = Event(), Event()
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def choices(self):
        return [call for call in self.calls if call.is_choice]

    @property
    def speeches(self):
        return [call for call in self.calls if not call.is_choice]

    def stop(self):
        self.go_on.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The client hangs up on an answer that it has given up.
            super().handle()

    def log_message(self, *args):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        call = Call(self.path, {name.lower(): v for name, v in self.headers.items()}, body)
        self.server.calls.append(call)
        self.server.called.set()
        answer = self.server.choice if call.is_choice else self.server.speech
        answer = answer(call) if callable(answer) else answer
        answer = Says(answer) if isinstance(answer, str) else answer
        wire = _Anthropic if call.is_anthropic else _OpenAi
        if isinstance(answer, Hang):
            self.server.go_on.wait()
            self.close_connection = True
        elif isinstance(answer, Page):
            self._send(answer)
        else:
            self._stream(wire, answer)

    def _send(self, page):
        body = page.body.encode()
        self._start(page.status, page.kind, {"content-length": len(body), **page.headers})
        self.wfile.write(body)

    def _stream(self, wire, says):
        self._start(200, "text/event-stream", {"transfer-encoding": "chunked"})
        self._chunks(wire.opening())
        if says.thinks:
            self._chunks(wire.thinking())
            self.server.go_on.wait(says.thinks)
        self._chunks(map(wire.piece, _words(says.text)))
        if says.later is not None:
            self.server.go_on.wait()
            self._chunks(map(wire.piece, _words(says.later)))
        if says.end == "drop":
            self.close_connection = True
            return
        self._chunks([] if says.end == "early" else wire.closing(says.end))
        self._chunks([""])

    def _start(self, status, kind, headers):
        self.send_response(status)
        for name, value in {"content-type": kind, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _chunks(self, texts):
        for chunk in map(str.encode, texts):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))


def _words(text):
    return re.findall(r"\s+|\S+", text)


class _Anthropic:
    ENDS = {"stop": "end_turn", "refusal": "refusal", "length": "max_tokens"}

    @classmethod
    def opening(cls):
        message = {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": "loopback",
            "content": [],
            "stop_reason": None,
            "usage": {"input_tokens": READ, "output_tokens": WRITTEN},
        }
        yield cls._event("message_start", message=message)
        yield cls._event("ping")
        yield cls._event("content_block_start", index=0, content_block={"type": "text", "text": ""})

    @classmethod
    def thinking(cls):
        block = {"type": "thinking", "thinking": "", "signature": ""}
        yield cls._event("content_block_start", index=1, content_block=block)
        delta = {"type": "thinking_delta", "thinking": "Let me think."}
        yield cls._event("content_block_delta", index=1, delta=delta)

    @classmethod
    def piece(cls, text):
        delta = {"type": "text_delta", "text": text}
        return cls._event("content_block_delta", index=0, delta=delta)

    @classmethod
    def closing(cls, end):
        if end == "error":
            yield cls._event("error", error={"type": "overloaded_error", "message": "Overloaded"})
            return
        yield cls._event("content_block_stop", index=0)
        delta = {"stop_reason": cls.ENDS[end]}
        yield cls._event("message_delta", delta=delta, usage={"output_tokens": WRITTEN})
        yield cls._event("message_stop")

    @staticmethod
    def _event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


class _OpenAi:
    ENDS = {"stop": "stop", "refusal": "content_filter", "length": "length"}
    USAGE = {"prompt_tokens": READ, "completion_tokens": WRITTEN, "total_tokens": READ + WRITTEN}
    HEAD = {"id": "chatcmpl-1", "created": 1, "model": "loopback"}

    @classmethod
    def thinking(cls):
        yield cls._delta({"reasoning_content": "Let me think."})

    @classmethod
    def opening(cls):
        yield cls._delta({"role": "assistant", "content": ""})

    @classmethod
    def piece(cls, text):
        return cls._delta({"content": text})

    @classmethod
    def closing(cls, end):
        if end == "error":
            yield cls._chunk(error={"type": "server_error", "message": "Overloaded"})
            return
        yield cls._delta({}, cls.ENDS[end])
        yield cls._chunk(choices=[], usage=cls.USAGE)
        yield "data: [DONE]\n\n"

    @classmethod
    def _delta(cls, delta, finish_reason=None):
        return cls._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    @classmethod
    def _chunk(cls, **fields):
        return f"data: {json.dumps({**cls.HEAD, 'object': 'chat.completion.chunk', **fields})}\n\n"
