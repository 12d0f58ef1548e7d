"""The map: where rooms are drawn, and the ways between them that the player knows."""

from collections import deque
from functools import cached_property

from bunker_tui.engine.panels import Map, Place, Way
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.games.adventure.placement import exit_id
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import ALWAYS
from bunker_tui.games.adventure.view import AdventureView


class Chart:
    def __init__(self, queries: WorldQueries) -> None:
        self._rooms = queries.rooms
        self._start = queries.adventure.story.start
        self._given = {name for name, room in queries.rooms.items() if room.known}

    def known(self, view: AdventureView) -> list[str]:
        """The rooms whose names the player knows."""
        return sorted(self._given | view.visited)

    def ways(self, view: AdventureView) -> list[Way]:
        return [
            Way(name, way, exit.to)
            for name in self.known(view)
            for way, exit in self._rooms[name].exits.items()
            if exit.visible is ALWAYS or exit_id(name, way) in view.found_ways
        ]

    def map(self, view: AdventureView) -> Map:
        ways = self.ways(view)
        known = self.known(view)
        places = []
        for name in dict.fromkeys([*known, *(way.end for way in ways)]):
            room = self._rooms[name]
            names = (room.name, room.label or room.name) if name in known else ("?", "?")
            places.append(
                Place(name, *names, *self._positions[name], name == view.room, name in view.visited)
            )
        return Map(tuple(places), tuple(ways))

    def route(self, view: AdventureView, goal: str) -> list[str]:
        """Through open ways if it can be done, or else up to the one that is shut."""
        ways = self.ways(view)
        passable = [w for w in ways if view.found_ways.get(exit_id(w.start, w.direction), True)]
        return _shortest(passable, view.room, goal) or _shortest(ways, view.room, goal)

    @cached_property
    def _positions(self) -> dict[str, tuple[int, int]]:
        placed = {name: room.map for name, room in self._rooms.items() if room.map}
        taken = set(placed.values())

        def put(name: str, start: tuple[int, int], step: tuple[int, int]) -> None:
            while start in taken:
                start = (start[0] + step[0], start[1] + step[1])
            placed[name] = start
            taken.add(start)

        for first in (*placed, self._start, *self._rooms):
            if first not in placed:
                put(first, (0, 0), (0, 1))
            queue = deque([first])
            while queue:
                name = queue.popleft()
                for way, exit in self._rooms[name].exits.items():
                    if exit.to not in placed:
                        put(exit.to, placed[name], DIRECTIONS[way])
                        queue.append(exit.to)
        return placed


def _shortest(ways: list[Way], start: str, goal: str) -> list[str]:
    routes: dict[str, list[str]] = {start: []}
    queue = deque([start])
    while queue and goal not in routes:
        room = queue.popleft()
        for way in ways:
            if way.start == room and way.end not in routes:
                routes[way.end] = [*routes[room], way.end]
                queue.append(way.end)
    return routes.get(goal, [])
