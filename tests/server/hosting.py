"""A real host in a process of its own, and guests that reach it over loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

from bunker_tui.server.host_connection import HostConnection

BUNKER = [sys.executable, "-m", "bunker_tui"]


class Hosting:
    def __init__(self, *args):
        self.process = subprocess.Popen(
            [*BUNKER, "host", "--json", *map(str, args)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._guests = ExitStack()
        self.read_links()

    def read_links(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.links = json.loads(line)["links"]
        self.port = urlsplit(next(iter(self.links.values()))).port

    def command(self, line, answer):
        """Types at the host, and returns the first line of its stderr that holds `answer`."""
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        return self.told(answer)

    def told(self, text):
        return next(line for line in self.process.stderr if text in line)

    def join(self, seat, **options):
        return self._guests.enter_context(closing(Guest(self.links[seat], **options)))

    def close(self):
        self._guests.close()
        with self.process:
            self.process.kill()


class Guest:
    """Speaks the protocol, as `bunker join --json` does."""

    def __init__(self, link, authority=None):
        self.connection = HostConnection(link, authority)
        self.reply = self.connection.ask({"call": "open", "json": True})["reply"]
        self.heard = self.reply["text"]

    def ask(self, **request):
        self.reply = self.connection.ask(json.dumps(request).encode())["reply"]
        self.heard += "\n" + self.reply["text"]
        return self.reply

    def legal(self):
        return self.ask(legal=True)["options"]

    def close(self):
        self.connection.close()


def can_accuse(guest):
    return any(option["verb"] == "accuse" for option in guest.reply["options"])


def play_until(guests, done, choose=lambda options: options[0]):
    """Each guest moves whenever it can."""
    for _ in range(2_000):
        for guest in guests:
            options = guest.legal()
            if done(guest):
                return guest
            if options:
                assert guest.ask(action=choose(options))["actions"][0]["ok"]
    raise AssertionError("The game never got there.")
