"""The placeholders that show a part of the state: the score, a counter, or a thing's state."""

from functools import lru_cache

from bunker_tui.engine.placeholders import PLACEHOLDER
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.state import State

_SCORES = ("score", "max_score")


def figure_names(queries: WorldQueries) -> list[str]:
    return [
        *(_SCORES if queries.points else ()),
        *(f"counter.{name}" for name in queries.adventure.counters),
        *(f"state.{name}" for name in queries.first_states),
    ]


def figures(queries: WorldQueries, state: State, wordings: tuple[str, ...]) -> dict[str, str]:
    """The facts for those that the wordings hold."""
    if not (names := _figures_in(wordings)):
        return {}
    return {n: str(value) for n in names if (value := _figure(queries, state, n)) is not None}


@lru_cache(maxsize=1_024)
def _figures_in(wordings: tuple[str, ...]) -> list[str]:
    names = [name.lower() for text in wordings for name in PLACEHOLDER.findall(text)]
    return [name for name in names if "." in name or name in _SCORES]


def _figure(queries: WorldQueries, state: State, placeholder: str) -> int | str | None:
    kind, _, name = placeholder.partition(".")
    if kind == "counter" and name in queries.adventure.counters:
        return queries.counter(state, name)
    if kind == "state":
        return queries.state_of(state, name)
    if placeholder in _SCORES and queries.points:
        return queries.score(state) if placeholder == "score" else queries.max_score
    return None
