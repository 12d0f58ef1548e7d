"""Characters who move about by themselves. Each is moved by an every-turn rule of their own."""

from bunker_tui.games.adventure.changes import Changes
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Adventure, DerivedRule, Rule
from bunker_tui.games.adventure.state import State


def with_wandering(adventure: Adventure) -> Adventure:
    """The wanderers move last, once the author's rules have seen them where the player did."""
    rules = [
        DerivedRule.model_construct(
            id=f"{name} wanders",
            source=("characters", name, "wanders"),
            every_turn=True,
            when=who.wanders.when,
            chance=who.wanders.chance,
            wanderer=name,
            essential=True,
        )
        for name, who in adventure.characters.items()
        if who.wanders
    ]
    return adventure.model_copy(update={"rule": (*adventure.rule, *rules)})


def wanderer_of(rule: Rule) -> str | None:
    return rule.wanderer if isinstance(rule, DerivedRule) else None


def step(queries: WorldQueries, state: State, name: str, rule: int) -> Changes | None:
    """A wanderer's move, if they have anywhere to go."""
    wanders, room = queries.characters[name].wanders, queries.place(state, name)
    if wanders is None or room not in queries.rooms:
        return None
    if wanders.in_order:
        following = dict(zip(wanders.rooms, (*wanders.rooms[1:], wanders.rooms[0]), strict=True))
        return Changes(move={name: following[room]}) if room in following else None
    exits = queries.rooms[room].exits.items()
    ways = [e.to for way, e in exits if e.to in wanders.rooms and queries.is_open(state, room, way)]
    if not ways:
        return None
    return Changes(move={name: ways[queries.draw(state, rule, "way", [1] * len(ways))]})
