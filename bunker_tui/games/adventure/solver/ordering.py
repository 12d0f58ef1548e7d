"""Chooses the order of a model's variables, on which the size of its diagrams depends.

A diagram has to remember, from one level to the next, whatever links the variables above with
those below. So variables that are used together are put together.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.schema import DerivedRule
from bunker_tui.games.adventure.solver.diagrams import NONE
from bunker_tui.games.adventure.solver.estimates import Estimates, Transition
from bunker_tui.games.adventure.solver.tracing import Tracer, written_by
from bunker_tui.games.adventure.solver.variables import (
    ABOARD,
    ENDING,
    OVER,
    QUESTION,
    ROOM,
    Kind,
    Variable,
)
from bunker_tui.games.adventure.wandering import wanderer_of

_USED_BY_ALL = (OVER, ENDING, ROOM, ABOARD, QUESTION)
_LARGEST_GROUP = 12
"""A transition that uses more variables says little about which belong together."""
_ROUNDS = 30

Group = frozenset[int]
"""The levels that one transition uses."""


def ordered(
    tracer: Tracer, variables: Collection[Variable], transitions: Sequence[Transition]
) -> list[Variable]:
    """From the bottom: what nearly every action uses, the plot from its end back to its start,
    the things that can be carried, in the order that they can be found, and then the timers."""
    at = tracer.variables.at
    levels = [tracer.variables.levels[v] for v in variables if v not in _USED_BY_ALL]
    levels = _in_order_of_time(tracer, levels, transitions)
    things = tracer.queries.things
    portable = {Variable(Kind.PLACE, name) for name, thing in things.items() if thing.portable}
    plot = [level for level in levels if at[level] not in portable]
    used = (tracer.forest.support(each.guard).union(each.effects) for each in transitions)
    groups = list(dict.fromkeys(group.intersection(plot) for group in used))
    # A wanderer may move on any turn at all.
    roaming = {Variable(Kind.PLACE, name) for name in map(wanderer_of, tracer.book.rules) if name}
    hubs = list(dict.fromkeys([*(n for n in plot if at[n] in roaming), *_hubs(plot, groups)]))
    groups = [group.difference(hubs) for group in groups]
    groups = [group for group in groups if 1 < len(group) <= _LARGEST_GROUP]
    strands = _clustered([level for level in plot if level not in hubs], groups)
    order = [*hubs, *reversed(strands), *(level for level in levels if at[level] in portable)]
    ranked = [*(v for v in _USED_BY_ALL if v in variables), *(at[level] for level in order)]
    argued, timers = _argued(tracer), _timers(tracer)
    return sorted(ranked, key=lambda variable: (variable in timers, variable not in argued))


def _timers(tracer: Tracer) -> set[Variable]:
    """The counters that only every-turn rules change. Lower down, each arrangement of what is above
    one would need nodes of its own for how soon it can come about."""
    rules = tracer.book.rules
    ticking = {name for rule in rules if rule.every_turn for name in rule.count}
    handled = {name for rule in rules if not rule.every_turn for name in (*rule.count, *rule.reset)}
    return {Variable(Kind.COUNTER, name) for name in ticking - handled}


def _argued(tracer: Tracer) -> set[Variable]:
    """The flags and trust of arguments. Beneath the room, no other action has to cross them.

    That fails if they are tied to a counter, which any turn may change, so then there are none.
    """
    derived = (changes_of(rule) for rule in tracer.book.rules if isinstance(rule, DerivedRule))
    written = {v for changes in derived if changes for v in written_by(tracer.queries, changes)}
    if any(variable.kind is Kind.COUNTER for variable in written):
        return set()
    return {variable for variable in written if variable.kind in (Kind.FLAG, Kind.TRUST)}


def _in_order_of_time(
    tracer: Tracer, levels: Sequence[int], transitions: Sequence[Transition]
) -> list[int]:
    """By how soon each can first change."""
    forest = tracer.forest
    given = {(level, 0) for level in tracer.variables.at}
    written = {level for each in transitions for level in each.effects}
    given |= {(n, value) for n in levels if n not in written for value in range(forest.sizes[n])}
    costs = Estimates(forest, [(each, 1) for each in transitions], goal=NONE).costs(given)

    def first_change(level: int) -> tuple[int, int]:
        values = range(1, forest.sizes[level])
        return min((costs[level, v] for v in values if (level, v) in costs), default=0), level

    return sorted(levels, key=first_change)


def _hubs(levels: Sequence[int], groups: Sequence[Group]) -> list[int]:
    """Those that are used along with most of the others, as the flags of a phase are."""
    partners: dict[int, set[int]] = defaultdict(set)
    for group in (group for group in groups if len(group) <= _LARGEST_GROUP):
        for level in group:
            partners[level] |= group
    return [n for n in levels if len(partners[n]) > max(_LARGEST_GROUP, len(levels) / 2)]


def _clustered(levels: list[int], groups: Sequence[Group]) -> list[int]:
    """The FORCE heuristic: each level moves, again and again, to the centre of its groups."""
    groups_of: dict[int, list[Group]] = {level: [] for level in levels}
    for group in groups:
        for level in group:
            groups_of[level].append(group)
    levels = _by_component(groups_of)
    for _ in range(_ROUNDS):
        rank = {level: number for number, level in enumerate(levels)}
        centres = {group: fmean(map(rank.__getitem__, group)) for group in groups}
        pulls = {n: fmean([centres[g] for g in groups_of[n]] or [rank[n]]) for n in levels}
        levels.sort(key=pulls.__getitem__)
    return levels


def _by_component(groups_of: dict[int, list[Group]]) -> list[int]:
    """Parts of the plot that have nothing to do with each other, one after another."""
    component: dict[int, int] = {}
    for number, first in enumerate(groups_of):
        pending = [first]
        while pending:
            if (level := pending.pop()) not in component:
                component[level] = number
                pending += (other for group in groups_of[level] for other in group)
    return sorted(groups_of, key=component.__getitem__)
