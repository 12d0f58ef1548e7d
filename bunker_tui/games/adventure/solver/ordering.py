"""Chooses the order of a model's variables, on which the size of its diagrams depends."""

from collections.abc import Iterable

from bunker_tui.games.adventure.solver.diagrams import NONE
from bunker_tui.games.adventure.solver.estimates import Estimates, Step
from bunker_tui.games.adventure.solver.tracing import Tracer
from bunker_tui.games.adventure.solver.variables import ENDING, OVER, ROOM, Kind, Variable

_READ_BY_ALL = (OVER, ENDING, ROOM)


def ordered(tracer: Tracer, variables: Iterable[Variable], steps: Iterable[Step]) -> list[Variable]:
    """From the bottom: what nearly every action reads, the plot in the order that it can unfold,
    and then the things that can be carried, in the order that they can be found."""
    costs = Estimates(tracer.forest, [(step, 1) for step in steps], goal=NONE).costs(
        tracer.variables.row(tracer.start)
    )

    def rank(variable: Variable) -> tuple[bool, int, int]:
        level = tracer.variables.levels[variable]
        thing = tracer.queries.things.get(variable.name) if variable.kind is Kind.PLACE else None
        values = range(1, tracer.forest.sizes[level])
        changed = min((costs[level, v] for v in values if (level, v) in costs), default=0)
        return bool(thing and thing.portable), changed, level

    return [*_READ_BY_ALL, *sorted((v for v in variables if v not in _READ_BY_ALL), key=rank)]
