"""What a verb or a rule decides: the changes to make and the lines to say, or a refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Rule, Text
from bunker_tui.games.adventure.state import EMPTY, State


class Narration(NamedTuple):
    """A text to tell, before its wording is chosen."""

    key: str
    """Names the text in the memory of what has been said."""
    text: Text
    facts: Mapping[str, str] = EMPTY


class Result(NamedTuple):
    """What one verb or rule decides."""

    lines: tuple[Narration, ...] = ()
    changes: Changes | None = None
    refusal: str | None = None
    looks: bool = False
    """The room is described, as it is after any move."""
    shows: str | None = None
    """A thing whose contents are listed."""
    takes_no_time: bool = False
    """No every-turn rule follows it."""
    rule: Rule | None = None
    rule_number: int | None = None


def message(queries: WorldQueries, name: str, /, **facts: str) -> Narration:
    return Narration(name, queries.messages[name], facts)


def refused(queries: WorldQueries, reason: str, /, **facts: str) -> Result:
    return Result((message(queries, reason, **facts),), refusal=reason)


def done(
    queries: WorldQueries, name: str, changes: Changes | None = None, /, **facts: str
) -> Result:
    return Result((message(queries, name, **facts),), changes)


def written(
    queries: WorldQueries, state: State, owner: str, texts: Mapping[str, Text], key: str | None
) -> Narration | None:
    """The author's text under a key, if there is one and it holds now."""
    text = texts.get(key or "", ())
    return None if queries.variant(text, state) is None else Narration(f"{owner} {key}", text)
