"""The placeholders that show a part of the state: the score, a counter, or a thing's state."""

from collections.abc import Iterable

from bunker_tui.engine.placeholders import PLACEHOLDER
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.state import State


def figure_names(queries: WorldQueries) -> list[str]:
    return [
        *(("score", "max_score") if queries.points else ()),
        *(f"counter.{name}" for name in queries.adventure.counters),
        *(f"state.{name}" for name in queries.first_states),
    ]


def figures(queries: WorldQueries, state: State, wordings: Iterable[str]) -> dict[str, str]:
    """The facts for those that the wordings hold."""
    names = (name.lower() for text in wordings if "{" in text for name in PLACEHOLDER.findall(text))
    return {n: str(value) for n in names if (value := _figure(queries, state, n)) is not None}


def _figure(queries: WorldQueries, state: State, placeholder: str) -> int | str | None:
    kind, _, name = placeholder.partition(".")
    if kind == "counter" and name in queries.adventure.counters:
        return queries.counter(state, name)
    if kind == "state":
        return queries.state_of(state, name)
    if placeholder in ("score", "max_score") and queries.points:
        return queries.score(state) if placeholder == "score" else queries.max_score
    return None
