"""Finds the rooms that can't be reached, and the rules that can never fire."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from bunker_tui.engine.action import Action
from bunker_tui.files.schema import Key
from bunker_tui.files.text import listed
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.solver.diagrams import Node
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Planner, Spot
from bunker_tui.games.adventure.solver.reasons import Reason, Reasons
from bunker_tui.games.adventure.solver.space import Space
from bunker_tui.games.adventure.solver.variables import ROOM, Kind, Variable
from bunker_tui.games.adventure.turn import take_turn

Fault = tuple[Key, str, Literal["error", "warning"]]


def unused(
    model: Model, space: Space, played: Sequence[Spot], files: WorldFiles, work: int
) -> Iterator[Fault]:
    """Most are seen in use in the games played, or in the space. The rest get a wider search."""
    atlas, forest = model.tracer.atlas, model.forest
    rooms = [r for r in atlas.rooms if not forest.both(space.reached, model.where(ROOM, [r]))]
    rules = [
        n
        for n in _unseen(model, played)
        if not forest.both(space.reached, _firing(model, space, n))
    ]
    if not rooms and not rules:
        return
    # A room that a rule moves the player straight out of is visited, though no turn ends there.
    visits = {room: Variable(Kind.VISITED, room) for room in rooms}
    wide = Model(model.tracer, model.book, visits.values(), rules)
    if len(wide.variables.domains) > len(model.variables.domains) or wide.idlers != model.idlers:
        model, space = wide, Space(wide, model.tracer.start)
    model.forest.work_left = work
    can_reach = partial(Planner(model).can_reach, model.tracer.start, space=space)
    rooms = [room for room, visit in visits.items() if not can_reach(model.where(visit, [True]))]
    idle = [number for number in rules if not can_reach(_firing(model, space, number))]
    reasons = Reasons(model, can_reach, partial(_rule_name, model, files))
    found: dict[Key, Reason] = {("rooms", room): reasons.for_room(room, rooms) for room in rooms}
    found |= {("rule", number): reasons.for_rule(number) for number in idle}
    for key in _causes_first(found, [("rule", n) for n in idle if model.book.rules[n].end]):
        if isinstance(name := key[1], int):
            yield _never_fires(model, found[key], name, idle)
        else:
            # One that is known from the start may be there only to be seen on the map.
            message = f"The player can never get here. {found[key].text}"
            yield key, message, "warning" if atlas.rooms[name].known else "error"


def _causes_first(found: Mapping[Key, Reason], goals: Sequence[Key]) -> list[Key]:
    """One slip puts much out of reach. Traced back from the goals, the slip itself comes first."""
    ordered: list[Key] = []
    left = dict(found)
    trail: list[tuple[Key, Iterator[Key]]] = [((), iter([*goals, *found]))]
    while trail:
        if cause := next((key for key in trail[-1][1] if key in left), None):
            trail.append((cause, iter(left.pop(cause).causes)))
        else:
            ordered.append(trail.pop()[0])
    return ordered[:-1]


def _rule_name(model: Model, files: WorldFiles, number: int) -> str:
    if name := model.book.rules[number].id:
        return f'the rule "{name}"'
    place = files.problem(("rule", number), "")
    return f"{place.where} of {place.file}"


def _unseen(model: Model, played: Sequence[Spot]) -> Iterator[int]:
    """The rules that did not fire in these games, and could not have at any point of them."""
    tracer = model.tracer
    fired = {
        id(beat.result.rule)
        for spot in played
        if spot.previous and spot.action
        for beat in take_turn(tracer.atlas, model.book, spot.previous.state, spot.action).beats
    }
    rows = [tracer.variables.row(spot.state) for spot in played]
    for number, rule in enumerate(model.book.rules):
        guards = (g for cause, g in model.traced_firings(number) if isinstance(cause, Action))
        if id(rule) not in fired and not any(tracer.forest.has(g, r) for g in guards for r in rows):
            yield number


def _firing(model: Model, space: Space, number: int) -> Node:
    """The states in which the next turn can fire a rule, as far as the model can tell."""
    guard = model.forest.any_of(guard for _, guard in model.firings(number))
    return space.waking(number, guard) if model.book.rules[number].every_turn else guard


def _never_fires(model: Model, reason: Reason, number: int, idle: Sequence[int]) -> Fault:
    rules = model.book.rules
    rule = rules[number]
    settable = {flag for n, other in enumerate(rules) if n not in idle for flag in other.set}
    lost = [f'"{flag}"' for flag in rule.set if flag not in settable]
    so = f" So nothing ever sets {listed(lost, 'or')}." if lost else ""
    named = f'The rule "{rule.id}"' if rule.id else "This rule"
    severity: Literal["error", "warning"] = "error" if changes_of(rule) else "warning"
    return ("rule", number), f"{named} can never fire. {reason.text}{so}", severity
