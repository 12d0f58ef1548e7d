"""Runs a command in a pseudo-terminal, and reads what it draws. POSIX only."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
from contextlib import suppress

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[A-Za-z]")
_PATIENCE = 60


class Terminal:
    def __init__(self, *args, command=(sys.executable, "-m", "bunker_tui"), rows=24):
        self._master, self._slave = pty.openpty()
        termios.tcsetwinsize(self._slave, (rows, 80))
        self.output = b""
        self.process = subprocess.Popen(
            [*command, *args],
            env={**os.environ, "TERM": "xterm-256color"},
            preexec_fn=lambda: os.login_tty(self._slave),
            pass_fds=[self._slave],
        )

    def send(self, keys):
        os.write(self._master, keys.encode())

    def wait_for(self, text):
        while text.encode() not in (shown := _ESCAPES.sub(b"", self.output)):
            assert self._read(_PATIENCE), (
                f"{text!r} never came:\n{shown[-2000:].decode('utf-8', 'replace')}"
            )

    def wait_for_codes(self, pattern):
        while not re.search(pattern, self.output):
            assert self._read(_PATIENCE), f"{pattern!r} never came"

    def finish(self):
        for _ in range(_PATIENCE * 10):
            if not self._read(0.1) and self.process.poll() is not None:
                break
        return self.process.wait(timeout=1)

    def echoes(self):
        return bool(termios.tcgetattr(self._slave)[3] & termios.ECHO)

    def hang_up(self):
        os.close(self._master)
        self._master = -1

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in (self._master, self._slave):
            with suppress(OSError):
                os.close(descriptor)

    def _read(self, seconds):
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        self.output += os.read(self._master, 65_536)
        return True
