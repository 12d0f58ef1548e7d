"""A session whose match is on a host. It holds only what the host has sent to its seat."""

from bunker_tui.client.display import Display
from bunker_tui.client.front_end import BaseSession
from bunker_tui.client.reply import Reply
from bunker_tui.engine.action import Action
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.server.host_connection import HostConnection
from bunker_tui.server.wire import Json, decode


class GuestSession(BaseSession):
    def __init__(self, connection: HostConnection) -> None:
        super().__init__()
        self._connection = connection
        self._opening = self._take({"call": "open"}, Reply())
        connection.on_news = lambda: self.on_news()
        connection.on_end = lambda reason: self.on_end(reason)

    def open(self) -> Reply:
        reply = Reply(self.show)
        reply.add(self._opening.passages)
        return self._take({"call": "poll"}, reply)

    def type(self, line: str, echo: bool = True) -> Reply:
        # One character past the limit gets the refusal that names it.
        request = {"call": "type", "line": line[: LINE_CHARACTERS + 1], "echo": echo}
        return self._take(request, Reply(self.show))

    def act(self, action: Action, echo: bool = False) -> Reply:
        request = {"call": "act", "action": action.to_table(), "echo": echo}
        return self._take(request, Reply(self.show))

    def poll(self) -> Reply:
        """The text comes first, since the host has it ready before the panels and the menu."""
        return self._take({"call": "poll"}, self._take({"call": "read"}, Reply(self.show)))

    def display(self) -> Display:
        return self._display

    def complete(self, text: str) -> list[str]:
        try:
            answer = self._connection.ask({"call": "complete", "text": text[:LINE_CHARACTERS]})
        except BunkerError:
            return []
        return list(decode(answer["completions"]))

    def status(self) -> list[str]:
        return ["saved" if self._saved else "NOT SAVED"]

    def close(self) -> None:
        self._connection.close()

    def farewell(self) -> str:
        return "" if self._display.over else "The same link brings you back to your seat."

    def _take(self, request: Json, reply: Reply) -> Reply:
        """Makes a call, and adds its answer to the reply."""
        answer = self._connection.ask(request)
        try:
            passages = decode(answer["passages"])
            if "display" in answer:
                self._display: Display = decode(answer["display"])
                self._saved = bool(answer["saved"])
                reply.panels = list(decode(answer["panels"]))
                reply.command = decode(answer["command"])
        except (LookupError, TypeError, ValueError) as error:
            raise BunkerError("The host's answer makes no sense to this version.") from error
        reply.add(passages)
        return reply
