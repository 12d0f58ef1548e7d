"""The actions worth trying from a view. A rule that only refuses adds none."""

from collections.abc import Iterator, Sequence
from itertools import product

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.games.adventure.action_args import ACTOR, TEXT
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rulebook import Rulebook
from bunker_tui.games.adventure.schema import Trigger
from bunker_tui.games.adventure.state import LOCKED, NOTHING, OPEN
from bunker_tui.games.adventure.verbs.orders import CARRYING, WORKING
from bunker_tui.games.adventure.view import AdventureView


def legal_actions(queries: WorldQueries, book: Rulebook, view: AdventureView) -> list[Action]:
    if view.over:
        return []
    nouns = list(dict.fromkeys([*view.seen, *view.held, *view.listeners]))
    intents = dict.fromkeys([*queries.adventure.intents, OTHER])
    actions = [
        *(Action(GO, room) for room in view.exits.values()),
        *(Action(verb) for verb in ("look", "inventory", "wait")),
        *(Action("examine", name) for name in nouns),
        *(action for name in nouns for action in _on_thing(queries, view, name, nouns)),
        *(
            a
            for rule in book.rules
            if not rule.refuse
            for on in rule.on
            for a in _triggering(queries, view, on, nouns)
        ),
        *(order for name in view.listeners for order in _orders(queries, view, name, nouns)),
        *(Action(SAY, name, intent) for name in view.listeners for intent in intents),
    ]
    return list(dict.fromkeys(actions))


def _on_thing(
    queries: WorldQueries, view: AdventureView, name: str, nouns: Sequence[str]
) -> Iterator[Action]:
    thing = queries.things.get(name)
    if thing is None:
        return
    verbs = [*thing.requests]
    if OPEN in thing.states:
        verbs += ["open", "close"]
    if LOCKED in thing.states or any(
        e.door == name for e in queries.rooms[view.room].exits.values()
    ):
        verbs += ["unlock", "lock"]
    if thing.switchable:
        verbs += ["switch_on", "switch_off"]
    if thing.enterable:
        verbs.append("get_off" if name == view.aboard else "enter")
    for setting in thing.states if thing.settable else ():
        yield Action("set", name, args={TEXT: setting})
    if thing.wearable:
        verbs.append("remove" if name in view.worn else "wear")
    if thing.portable:
        verbs += ["take", "drop"] if name in view.held else ["take"]
    yield from (Action(verb, name) for verb in verbs)
    for other in nouns if name in view.held else ():
        if other in queries.characters:
            yield Action("show", name, second=other)
        elif other != name and queries.things[other].holds:
            yield Action("put", name, second=other)


def _orders(
    queries: WorldQueries, view: AdventureView, actor: str, nouns: Sequence[str]
) -> Iterator[Action]:
    if queries.characters[actor].obeys is not None:
        things = [name for name in nouns if name in queries.things]
        pairs = [*product([GO], view.exits.values()), *product([*CARRYING, *WORKING], things)]
        yield from (Action(verb, target, args={ACTOR: actor}) for verb, target in pairs)


def _triggering(
    queries: WorldQueries, view: AdventureView, trigger: Trigger, nouns: Sequence[str]
) -> Iterator[Action]:
    """The actions that a trigger names outright, where their objects are at hand. Exact words
    are left out, since they are for the player to find."""
    if trigger.text or not {*view.listeners}.issuperset(trigger.actor):
        return
    at_hand = {*nouns, NOTHING}
    for verb, target, second in product(
        trigger.verb, trigger.target or (NOTHING,), trigger.second or (NOTHING,)
    ):
        a_direction = verb == GO and target not in queries.rooms and target != NOTHING
        if verb != SAY and second in at_hand and (target in at_hand or a_direction):
            if target == NOTHING and queries.verbs[verb].target == "needed":
                continue
            objects = [None if name == NOTHING else name for name in (target, second)]
            for args in [{ACTOR: name} for name in trigger.actor] or [{}]:
                yield Action(verb, objects[0], second=objects[1], args=args)
