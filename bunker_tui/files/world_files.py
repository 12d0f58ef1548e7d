"""A world's files, read as one document that remembers which file each key came from."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from bunker_tui.files.errors import FileError, OtherWords, Problem, WorldError
from bunker_tui.files.limits import MEGABYTE, WORLD_BYTES
from bunker_tui.files.schema import Fault, Key, M, dotted, faults
from bunker_tui.files.text import clean
from bunker_tui.files.toml import Table, parse_toml
from bunker_tui.files.toml_cache import cached_loads
from bunker_tui.files.toml_lines import key_lines
from bunker_tui.files.world_source import MAIN_FILE, WorldSource, is_world_file

_CLASHES_NAMED = 5


@dataclass(frozen=True)
class WorldFiles:
    """Tables merge across files, and lists of tables join in the order of the files' names."""

    folder: Path
    documents: dict[str, Table]
    sources: dict[str, bytes] = field(default_factory=dict)
    """The files as they were read, in which a problem's line is looked up."""
    _lines: dict[str, dict[Key, int]] = field(default_factory=dict, init=False)

    @cached_property
    def merged(self) -> Table:
        merged: Table = {}
        twice = [
            problem
            for name, document in self.documents.items()
            for problem in self._set_twice(name, _merge(merged, document, ()))
        ]
        if twice:
            raise WorldError(self.folder, twice)
        return merged

    def _set_twice(self, name: str, keys: list[Key]) -> list[Problem]:
        problems = []
        for key in keys[:_CLASHES_NAMED]:
            depths = {n: _follow(table, key)[0] for n, table in self.documents.items() if n != name}
            message = f"{max(depths, key=depths.__getitem__)} sets this key too. Keep one."
            problems.append(Problem(name, dotted(key), message, line=self._line(name, key)))
        if len(keys) > _CLASHES_NAMED:
            message = f"In all, {len(keys)} keys clash. Is one of the files a spare copy?"
            problems.append(Problem(name, "", message))
        return problems

    @cached_property
    def fingerprint(self) -> str:
        """Of the content, so that comments, line endings and a BOM make no difference."""
        content = json.dumps(self.merged, sort_keys=True, default=str)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def validated(self, model: type[M], other_words: OtherWords | None = None) -> M:
        try:
            return model.model_validate(self.merged)
        except ValidationError as error:
            problems = [self.problem(*fault) for fault in faults(model, error, other_words)]
            raise WorldError(self.folder, problems) from error

    def refuse(self, found: Iterable[Fault]) -> None:
        """Raises WorldError if anything was found."""
        if problems := [self.problem(*fault) for fault in found]:
            raise WorldError(self.folder, problems)

    def problem(
        self, key: Key, message: str, severity: Literal["error", "warning"] = "error"
    ) -> Problem:
        """A problem at a key of the merged document, placed in the file that wrote it."""
        best: tuple[int, str, Key] = (0, MAIN_FILE, key)
        for name, document in self.documents.items():
            depth, written = _follow(document, key)
            if depth > best[0]:
                best = (depth, name, written)
            if len(key) > 1 and isinstance(key[1], int) and isinstance(key[0], str):
                entries = document.get(key[0], [])
                if not isinstance(entries, list) or key[1] < len(entries):
                    break
                key = (key[0], key[1] - len(entries), *key[2:])
        return Problem(best[1], dotted(best[2]), message, severity, self._line(*best[1:]))

    def _line(self, name: str, key: Key) -> int | None:
        """Of as much of the key as the file has. A table that it lacks belongs at its top."""
        if name not in self.sources:
            return None
        if name not in self._lines:
            self._lines[name] = key_lines(self.sources[name].decode("utf-8-sig"))
        lines = (self._lines[name].get(key[:end]) for end in range(len(key), 0, -1))
        return next(filter(None, lines), 1)


def read_world_files(path: Path) -> WorldFiles:
    """From a folder or a zip. Raises FileError, or WorldError for faults in the files."""
    source = WorldSource(path)
    names = source.names(is_world_file)
    if MAIN_FILE not in map(str.casefold, names):
        raise FileError(path, f"There is no {MAIN_FILE} here. `bunker new FOLDER` writes one.")
    documents: dict[str, Table] = {}
    sources: dict[str, bytes] = {}
    problems, size = [], 0
    for name in names:
        try:
            size += len(data := source.read(name))
            if size > WORLD_BYTES:
                message = f"A world's files together may not pass {WORLD_BYTES // MEGABYTE} MB."
                raise WorldError(path, [Problem(MAIN_FILE, "", message)])
            loads = partial(cached_loads, f"{path.name}/{name}")
            documents[clean(name)] = parse_toml(data, name, loads)
            sources[clean(name)] = data
        except FileError as error:
            problems.append(Problem(clean(name), "", error.cause, line=error.line))
    if problems:
        raise WorldError(path, problems)
    return WorldFiles(path, documents, sources)


def _merge(into: Table, table: Table, at: Key) -> list[Key]:
    """Adds `table` to `into`, and returns the keys that both had set."""
    twice = []
    for key, value in table.items():
        if isinstance(value, dict) and isinstance(into.setdefault(key, {}), dict):
            twice += _merge(into[key], value, (*at, key))
        elif key not in into:
            into[key] = value
        elif not at and isinstance(value, list) and isinstance(into[key], list):
            into[key] = into[key] + value
        else:
            twice.append((*at, key))
    return twice


def _follow(value: Any, key: Key) -> tuple[int, Key]:
    """How far a key leads into a document, and the key as the author wrote it."""
    written: list[str | int] = []
    for depth, part in enumerate(key):
        if isinstance(part, int) and not isinstance(value, list):
            continue  # One value, written in place of a list of one.
        if not isinstance(value, dict | list) or isinstance(part, str) == isinstance(value, list):
            return depth, tuple(written)  # A short form, which the schema expanded.
        try:
            value = value[part]  # type: ignore[index]
        except LookupError:
            return depth, (*written, *key[depth:])
        written.append(part)
    return len(key), tuple(written)
