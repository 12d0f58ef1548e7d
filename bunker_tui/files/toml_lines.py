"""Finds the line that each key of a TOML document is on, which no TOML library records."""

import re
from collections import Counter
from collections.abc import Iterator

import tomli

from bunker_tui.files.schema import Key

_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | "{3}(?:[^"\\]|\\.|"(?!""))*+"{3,5}
    | '{3}.*?'{3,5}
    | "(?:[^"\\]|\\.)*+"
    | '[^']*'
    | [][{}=,.\n]
    | [^][{}=,.\s"'\#]+
    """,
    re.VERBOSE | re.DOTALL,
)


def key_lines(text: str) -> dict[Key, int]:
    """For each table, key and item of a list, the line that first writes it. The text has to be
    valid TOML."""
    return _Scanner(text).document()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        if not match[0].startswith("#"):
            yield match[0], line
        line += match[0].count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self._token, self._line = next(self._tokens, ("", 1))
        self._lines: dict[Key, int] = {}
        self._lengths: Counter[Key] = Counter()
        """Of each list of tables, so far."""

    def document(self) -> dict[Key, int]:
        table: Key = ()
        while self._token:
            if self._skip("["):
                table = self._heading()
            elif not self._skip("\n"):
                self._pair(table)
        return self._lines

    def _take(self) -> str:
        token = self._token
        self._token, self._line = next(self._tokens, ("", self._line))
        return token

    def _skip(self, *tokens: str) -> bool:
        return self._token in tokens and bool(self._take())

    def _heading(self) -> Key:
        is_item, key = self._skip("["), self._key(())
        if is_item:
            self._lengths[key] += 1
            key = (*key, self._lengths[key] - 1)
        self._lines[key] = self._line
        while self._skip("]"):
            pass
        return key

    def _key(self, key: Key) -> Key:
        while True:
            line, part = self._line, self._take()
            key = (*key, tomli.loads(f"name = {part}")["name"] if part[0] in "\"'" else part)
            self._lines.setdefault(key, line)
            if not self._skip("."):
                return key
            if key in self._lengths:
                key = (*key, self._lengths[key] - 1)

    def _pair(self, table: Key) -> None:
        key = self._key(table)
        self._skip("=")
        self._value(key)

    def _value(self, key: Key) -> None:
        self._lines.setdefault(key, self._line)
        if self._skip("{"):
            while not self._skip("}"):
                if not self._skip(","):
                    self._pair(key)
        elif self._skip("["):
            length = 0
            while not self._skip("]"):
                if not self._skip(",", "\n"):
                    self._value((*key, length))
                    length += 1
        else:
            while self._token not in ("", "\n", ",", "]", "}"):
                self._take()
