"""Keeps a paste whole when it holds terminal codes, as text copied from a coloured log does.

Textual reads an escape inside a paste as the start of a key, and types what follows it, line
ends included. It has no hook for this, so the codes are taken out before its parser sees them.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser

_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\r\n]*(?:\x07|\x1b\\)|\(B)?")


class PasteFilter:
    """Passes a terminal's input on as it comes, except that a paste waits until it has ended."""

    def __init__(self) -> None:
        self._tail = ""
        """The last characters passed on, in which a paste's opening may have begun."""
        self._pasted: str | None = None

    def feed(self, data: str) -> str:
        if self._pasted is None:
            seen = self._tail + data
            _, opening, after = seen.partition(BRACKETED_PASTE_START)
            if not opening:
                self._tail = seen[-len(BRACKETED_PASTE_START) :]
                return data
            self._tail, self._pasted = "", ""
            return data[: len(data) - len(after)] + self.feed(after)
        pasted, closing, after = (self._pasted + data).partition(BRACKETED_PASTE_END)
        if not closing:
            self._pasted = pasted
            return ""
        self._pasted = None
        return _CODE.sub("", pasted) + closing + self.feed(after)


@contextmanager
def whole_pastes() -> Iterator[None]:
    original = XTermParser.feed
    filters: WeakKeyDictionary[XTermParser, PasteFilter] = WeakKeyDictionary()

    def feed(parser: XTermParser, data: str) -> Iterable[Any]:
        passed = filters.setdefault(parser, PasteFilter()).feed(data)
        # To the parser, no text means the end of the input.
        return original(parser, passed) if passed or not data else ()

    XTermParser.feed = feed  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        XTermParser.feed = original  # type: ignore[method-assign]
