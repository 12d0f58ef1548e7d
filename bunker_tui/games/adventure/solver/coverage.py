"""Finds the rooms that can't be reached, and the rules that can never fire."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, TypeVar

from bunker_tui.engine.action import Action
from bunker_tui.files.schema import Key
from bunker_tui.files.text import listed
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import Spot
from bunker_tui.games.adventure.solver.reasons import Reason, Reasons
from bunker_tui.games.adventure.solver.space import Space
from bunker_tui.games.adventure.solver.usage import Usage
from bunker_tui.games.adventure.turn import take_turn

T = TypeVar("T")
Fault = tuple[Key, str, Literal["error", "warning"]]


def unused(
    model: Model, space: Space, played: Sequence[Spot], files: WorldFiles, work: int
) -> Iterator[Fault]:
    """Most are seen in use in the games played, or are settled by the space. The rest get a wider
    search. If that is cut short, what is known is told before the error is raised."""
    searches = [narrow := Usage(model, space)]
    rooms = {room: narrow.visits(room) for room in model.tracer.queries.rooms}
    rules = {number: narrow.fires(number) for number in _unseen(model, played)}
    open_rooms = [room for room, is_used in rooms.items() if is_used is None]
    open_rules = [number for number, is_used in rules.items() if is_used is None]
    try:
        if open_rooms or open_rules:
            searches.append(wide := narrow.widened(open_rooms, open_rules, work))
            rooms.update((room, wide.finds_visit(room)) for room in open_rooms)
            rules.update((number, wide.finds_firing(number)) for number in open_rules)
    except CUT_SHORT:
        yield from _explained(searches[:1], _ruled_out(rooms), _ruled_out(rules), files)
        raise
    yield from _explained(searches, _ruled_out(rooms), _ruled_out(rules), files)


def _ruled_out(used: Mapping[T, bool | None]) -> list[T]:
    return [key for key, is_used in used.items() if is_used is False]


def _explained(
    searches: Sequence[Usage], rooms: Sequence[str], idle: Sequence[int], files: WorldFiles
) -> Iterator[Fault]:
    model = searches[0].model
    queries = model.tracer.queries
    reasons = Reasons(
        model,
        lambda states: any(search.never(states) for search in searches),
        partial(_rule_name, model, files),
    )
    found: dict[Key, Reason] = {("rooms", room): reasons.for_room(room, rooms) for room in rooms}
    found |= {("rule", number): reasons.for_rule(number) for number in idle}
    for key in _causes_first(found, [("rule", n) for n in idle if model.book.rules[n].end]):
        if isinstance(name := key[1], int):
            yield _never_fires(model, found[key], name, idle)
        else:
            # One that is known from the start may be there only to be seen on the map.
            message = f"The player can never get here. {found[key].text}"
            yield key, message, "warning" if queries.rooms[name].known else "error"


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
        for beat in take_turn(tracer.queries, model.book, spot.previous.state, spot.action).beats
    }
    rows = [tracer.variables.row(spot.state) for spot in played]
    for number, rule in enumerate(model.book.rules):
        guards = (g for cause, g in model.firings(number) if isinstance(cause, Action))
        if id(rule) not in fired and not any(tracer.forest.has(g, r) for g in guards for r in rows):
            yield number


def _never_fires(model: Model, reason: Reason, number: int, idle: Sequence[int]) -> Fault:
    rules = model.book.rules
    rule = rules[number]
    settable = {flag for n, other in enumerate(rules) if n not in idle for flag in other.set}
    lost = [f'"{flag}"' for flag in rule.set if flag not in settable]
    so = f" So nothing ever sets {listed(lost, 'or')}." if lost else ""
    named = f'The rule "{rule.id}"' if rule.id else "This rule"
    severity: Literal["error", "warning"] = "error" if changes_of(rule) else "warning"
    return ("rule", number), f"{named} can never fire. {reason.text}{so}", severity
