"""What has been granted and what is disputed, as the player may see it."""

from typing import NamedTuple

from bunker_tui.games.adventure.conversation.arguments import disputed
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.state import State


class Debate(NamedTuple):
    held: tuple[str, ...] = ()
    """The claims that are still defended."""
    disputed: tuple[str, ...] = ()
    granted: tuple[str, ...] = ()
    given_up: tuple[str, ...] = ()
    under_way: bool = False
    """A claim is defended, or someone in earshot is still weighing a point that was made."""


def debate_of(queries: WorldQueries, state: State) -> Debate:
    points, positions, flags = queries.adventure.points, queries.adventure.positions, state.flags
    if not points:
        return Debate()
    noted = {name: point.note for name, point in points.items() if point.note}
    standing = [p for name, p in positions.items() if name not in flags]
    held = tuple([position.claim for position in standing if queries.holds(position.when, state)])
    made = [points[name] for name in noted if name in flags or disputed(name) in flags]
    weighed = (p.to in queries.listeners(state) and queries.holds(p.when, state) for p in made)
    return Debate(
        held,
        tuple([note for name, note in noted.items() if disputed(name) in flags]),
        tuple([note for name, note in noted.items() if name in flags]),
        tuple([position.claim for name, position in positions.items() if name in flags]),
        bool(held) or any(weighed),
    )
