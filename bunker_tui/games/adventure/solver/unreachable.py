"""Finds the rooms and endings that can't be reached, and the rules that can never fire."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal

from bunker_tui.engine.action import Action
from bunker_tui.files.schema import Key
from bunker_tui.files.text import listed
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.schema import DerivedRule
from bunker_tui.games.adventure.solver.coverage import Coverage
from bunker_tui.games.adventure.solver.diagrams import CUT_SHORT
from bunker_tui.games.adventure.solver.model import Model
from bunker_tui.games.adventure.solver.planner import SearchNode
from bunker_tui.games.adventure.solver.reasons import Reason, Reasons, rule_key
from bunker_tui.games.adventure.solver.space import StateSpace
from bunker_tui.games.adventure.solver.variables import ENDING

Fault = tuple[Key, str, Literal["error", "warning"]]


class Unreachable:
    """Starts with every room, rule and ending, and strikes off those that each search uses."""

    def __init__(self, rules: AdventureRules, files: WorldFiles) -> None:
        self._files = files
        self._book = rules.book
        self._rooms = list(rules.queries.rooms)
        self._endings = list(rules.queries.adventure.endings)
        self._rules = [
            number
            for number, rule in enumerate(rules.book.rules)
            if not isinstance(rule, DerivedRule) or rule.essential
        ]
        self._searches: list[Coverage] = []
        self.is_complete = True

    @property
    def is_open(self) -> bool:
        return bool(self._rooms or self._rules or self._endings)

    @contextmanager
    def searching(self) -> Iterator[None]:
        """If a search is cut short before it has struck anything off, nothing can be claimed."""
        searches = self._searches
        try:
            yield
        except CUT_SHORT:
            self.is_complete = False
            if self._searches is searches:
                self._rooms, self._rules, self._endings = [], [], []
            raise

    def strike_off(
        self, model: Model, space: StateSpace, played: Sequence[SearchNode], work: int
    ) -> None:
        """Most are seen in use in the games played, or are settled by the space. The rest get a
        wider search. If that is cut short, only those known to be unused are left."""
        narrow = Coverage(model, space)
        rooms = {room: narrow.visits(room) for room in self._rooms}
        rules = {number: narrow.fires(number) for number in _unseen(model, played, self._rules)}
        reached = (
            model.forest.both(space.reached, model.where(ENDING, [n])) for n in self._endings
        )
        self._endings = [name for name, at in zip(self._endings, reached, strict=True) if not at]
        self._searches = [narrow]
        open_rooms = [room for room, is_used in rooms.items() if is_used is None]
        open_rules = [number for number, is_used in rules.items() if is_used is None]
        try:
            if open_rooms or open_rules:
                wide = narrow.widened(open_rooms, open_rules, work)
                rooms.update((room, wide.finds_visit(room)) for room in open_rooms)
                rules.update((number, wide.finds_firing(number)) for number in open_rules)
                self._searches.append(wide)
        finally:
            self._rooms = [room for room, is_used in rooms.items() if is_used is False]
            self._rules = [number for number, is_used in rules.items() if is_used is False]

    def faults(self) -> Iterator[Fault]:
        """The endings come last, since they follow from whatever else is wrong."""
        if self._searches:
            yield from _explained(self._searches, self._rooms, self._rules, self._files)
        for name in self._endings if self._searches else ():
            why = f'Give a rule end = "{name}".'
            if any(rule.end == name for rule in self._book.rules):
                why = "No rule that leads to it can fire before the game has ended."
            yield ("endings", name), f"This ending can't be reached. {why}", "error"


def _explained(
    searches: Sequence[Coverage], rooms: Sequence[str], idle: Sequence[int], files: WorldFiles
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
    place = files.problem(rule_key(model.book, number), "")
    return f"{place.where} of {place.file}"


def _unseen(model: Model, played: Sequence[SearchNode], rules: Sequence[int]) -> Iterator[int]:
    """The rules that did not fire in these games, and could not have at any point of them."""
    tracer = model.tracer
    fired = {number for node in played if node.turn for number in node.turn.fired}
    rows = [tracer.variables.row(node.state) for node in played]
    for number in (number for number in rules if number not in fired):
        guards = (g for cause, g in model.firings(number) if isinstance(cause, Action))
        if not any(tracer.forest.has(g, r) for g in guards for r in rows):
            yield number


def _never_fires(model: Model, reason: Reason, number: int, idle: Sequence[int]) -> Fault:
    rules = model.book.rules
    rule = rules[number]
    settable = {flag for n, other in enumerate(rules) if n not in idle for flag in other.set}
    lost = [f'"{flag}"' for flag in rule.set if flag not in settable]
    so = f" So nothing ever sets {listed(lost, 'or')}." if lost else ""
    named = f'The rule "{rule.id}"' if rule.id else "This rule"
    severity: Literal["error", "warning"] = "error" if changes_of(rule) else "warning"
    return rule_key(model.book, number), f"{named} can never fire. {reason.text}{so}", severity
