"""Shows an author how play gets from where the game can be won to where it can't."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bunker_tui.engine.action import GO, Action
from bunker_tui.files.schema import Key
from bunker_tui.games.adventure.solver.diagrams import ALL, CUT_SHORT, Node
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, SearchNode
from bunker_tui.games.adventure.solver.reasons import rule_key
from bunker_tui.games.adventure.solver.space import StateSpace
from bunker_tui.games.adventure.solver.variables import ROOM
from bunker_tui.games.adventure.state import HERE, PLAYER
from bunker_tui.games.adventure.turn import take_turn

SHORTEST_WORK = 600_000
CROSSING_WORK = 1_000_000
MOST_SHOWN = 5
_MOST_TRIED = 20


def ways_in(
    planner: Planner, space: StateSpace, alive: Node, dead: Node
) -> dict[Key, tuple[SearchNode, bool]]:
    """By what the last turn used: a way into a dead end, and whether none at all is shorter."""
    found: dict[Key, tuple[SearchNode, bool]] = {}
    with suppress(*CUT_SHORT):
        for way, is_shortest in _ways(planner, space, alive, dead):
            found.setdefault(_blamed(planner.model, way), (way, is_shortest))
            if len(found) == MOST_SHOWN:
                break
    return dict(sorted(found.items(), key=lambda item: len(item[1][0].way())))


def one_way_exits(model: Model) -> Iterator[tuple[str, str, str]]:
    """Those that nothing leads back from, whatever is unlocked: each room, direction and end."""
    rooms = model.tracer.queries.rooms
    onward = {name: _next_rooms(model, name) for name in rooms}
    for start, room in rooms.items():
        for way, exit in room.exits.items():
            pending, seen = deque([exit.to]), set[str]()
            while pending and start not in seen:
                if (name := pending.popleft()) not in seen:
                    seen.add(name)
                    pending += onward[name]
            if start not in seen:
                yield start, way, exit.to


def _next_rooms(model: Model, name: str) -> list[str]:
    """Where its exits lead, and where a rule may send the player from it."""
    tracer = model.tracer
    found = [exit.to for exit in tracer.queries.rooms[name].exits.values()]
    there = tracer.conditions.one_of(ROOM, (name,))
    for number, rule in enumerate(model.book.rules):
        if rule.move.get(PLAYER, HERE) != HERE:
            fires = any(tracer.forest.both(there, guard) for _, guard in model.firings(number))
            found += [rule.move[PLAYER]] * fires
    return found


def _ways(
    planner: Planner, space: StateSpace, alive: Node, dead: Node
) -> Iterator[tuple[SearchNode, bool]]:
    """The shortest of all if that is within its bound, then one for each kind of last turn."""
    forest = planner.model.forest
    forest.work_left = SHORTEST_WORK
    with suppress(*CUT_SHORT):
        at_risk = space.leading_to(dead) if space.starts[1:] else ALL
        start = next(state for state in space.starts if forest.both(at_risk, space.only(state)))
        yield planner.shortest(start, dead, space), True
    forest.work_left = CROSSING_WORK
    for transition, brink in islice(space.crossings(alive, dead), _MOST_TRIED):
        if (way := planner.reach_from_any(brink, space)) and isinstance(transition.cause, Action):
            yield planner.after(way, transition.cause), False


def _blamed(model: Model, way: SearchNode) -> Key:
    """The rule, exit or thing of the last turn."""
    assert way.previous and way.action
    queries, state = model.tracer.queries, way.previous.state
    action, beats = take_turn(queries, model.book, state, way.action)
    asking = (beat for beat in beats if beat.result.rule and beat.result.rule.ask)
    first = next((beat for beat in beats if beat.after != beat.before), next(asking, None))
    if first is None:  # The turn only let a question lapse.
        return rule_key(model.book, model.book.names.index(str(state.said.asking_rule)))
    if first.result.rule_number is not None:
        return rule_key(model.book, first.result.rule_number)
    for direction, exit in queries.exits(state).items() if action.verb == GO else ():
        if exit.to == action.target:
            return ("rooms", state.room, "exits", direction)
    return ("things", str(action.target))
