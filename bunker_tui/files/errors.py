"""Errors that a person can mend. The command line shows them without a traceback."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Literal, NamedTuple


class BunkerError(Exception):
    """A wrong call, or a file that can't be used."""


class FileError(BunkerError):
    def __init__(self, path: object, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause
        self.line = line


@contextmanager
def writing(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, f"This can't be written: {error.strerror}.") from error


class Problem(NamedTuple):
    """One thing wrong with a world, and where to find it."""

    file: str
    where: str
    message: str
    severity: Literal["error", "warning"] = "error"
    line: int | None = None
    """None for a problem with the file as a whole."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.where, self.message) if part)


class WorldError(BunkerError):
    """Everything found wrong with a world, so that its author can mend it in one go."""

    def __init__(self, folder: object, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        listed = "".join(f"\n  {problem}" for problem in self.problems)
        super().__init__(f"The world in {folder} can't be used:{listed}")


OtherWords = Mapping[str, Collection[str]]
"""For a word, those that people write in its place."""


def did_you_mean(wrong: str, known: Iterable[str], other_words: OtherWords | None = None) -> str:
    """A sentence to append that names the nearest known word, or nothing."""
    wrong, known = wrong.strip().casefold(), list(known)
    meant = [word for word, others in (other_words or {}).items() if wrong in others]
    nearest = [word for word in meant if word in known] or get_close_matches(wrong, known, n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
