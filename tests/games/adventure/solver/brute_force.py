"""A search that prunes nothing: it tries what the parser makes of each line, in each state."""

import json
from copy import copy
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, product

from bunker_tui.client.commands.parsing import is_program_command
from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
from bunker_tui.games.adventure.solver.dice import LoadedDice
from bunker_tui.games.adventure.state import Said
from bunker_tui.games.adventure.turn import take_turn
from tests.games.adventure.solver.small_worlds import (
    HARD_TO_TYPE,
    OBJECTS,
    ROOMS,
    RULED_VERBS,
    WAYS,
    loaded,
)
from tests.player import parser_for

# Throwing stands for each verb that no rule names.
VERBS = (*RULED_VERBS, *HARD_TO_TYPE, "close", "lock", "wear", "remove", "enter", "show", "throw")
OF_FEATURES = (
    "switch_on",
    "switch_off",
    "light",
    "sit",
    "stand",
    "get_off",
    "type",
    "set",
    "score",
)
ORDERS = ("take", "drop", "give me", "open", "close", "switch on", "switch off", "push")
LINES = (
    *("look", "examine me", "please help", "agree", 'say "my aunt keeps bees"', "say 7"),
    *(f"ask about {name}" for name in OBJECTS),
    *(f"type {number}" for number in "017"),
    *(f"type {number} on {name}" for number, name in product("017", OBJECTS)),
    *(f"set {name} to {number}" for number, name in product("017", OBJECTS)),
    *(f"Ann, {verb} the {name}" for verb, name in product(ORDERS, OBJECTS[:3])),
)
WORDS_OF_A_THING = ("name", "description", "synonyms", "requests")


def every_action(world, document):
    """Read in a copy of the world that has the same words, and everything in sight."""
    things = {
        name: {key: thing[key] for key in WORDS_OF_A_THING if key in thing} | {"in": "hall"}
        for name, thing in document["things"].items()
    }
    ann = {"name": "Ann", "description": "", "in": "hall", "replies": {"plead": "", "agree": ""}}
    twin = {key: document[key] for key in ("world", "story")}
    twin |= {"intents": {n: intent | {"when": {}} for n, intent in document["intents"].items()}}
    twin |= {"rooms": {"hall": {"name": "hall", "description": ""}}}
    twin |= {"things": things, "characters": {"ann": ann}}
    words = world.vocabulary
    read = _read(json.dumps(twin), tuple(words.verbs.items()), words.passwords, words.takes_orders)
    ways = [Action("go", target) for target in (*WAYS, "up", "out", *ROOMS)]
    orders = [replace(way, args={"actor": name}) for way, name in product(ways, words.takes_orders)]
    to_nobody = [replace(action, target=None) for action in read if action.intent]
    return [*ways, *orders, *read, *to_nobody]


@cache
def _read(twin, verbs, passwords, takes_orders):
    world = loaded(json.loads(twin))
    words = {"verbs": dict(verbs), "passwords": passwords, "takes_orders": takes_orders}
    world = replace(world, vocabulary=world.vocabulary._replace(**words))
    parser, view = parser_for(world), world.rules.view(world.rules.start(Setup()), "player")
    lines = list(LINES)
    for verb in map(world.vocabulary.verbs.get, (*VERBS, *OF_FEATURES)):
        for phrase in verb.phrases[:1]:
            link = (*verb.links, "with")[0]
            lines += [phrase, *(f"{phrase} {target}" for target in OBJECTS)]
            pairs = product(OBJECTS, repeat=2) if verb.id in VERBS else ()
            lines += [f"{phrase} {target} {link} {second}" for target, second in pairs]
    readings = (parser.read(line, view) for line in lines if not is_program_command(line))
    actions = (action for reading in readings for action in reading.actions[:1])
    return list(dict.fromkeys(replace(action, words="") for action in actions))


def key_of(state):
    mappings = (state.places, state.states, state.counters, state.trust)
    sets = (state.flags, state.visited, state.unlocked, *(frozenset(m.items()) for m in mappings))
    return (state.room, state.aboard, state.ending, state.over, state.said.asking_rule, *sets)


def is_plainly_large(world, most):
    """Whether the few actions that are offered as legal lead to more states than this."""
    rules = world.rules
    states = [rules.start(Setup())]
    seen = {key_of(states[0])}
    for state in states:
        for action in rules.legal(rules.view(state, "player")):
            after = take_turn(rules.queries, rules.book, state, action).after
            if after is not state and key_of(after) not in seen:
                seen.add(key_of(after))
                states.append(after)
        if len(states) > most:
            return True
    return False


def without(book, numbers):
    """The rules, but for these that run every turn."""
    book = copy(book)
    book.every_turn = [number for number in book.every_turn if number not in numbers]
    return book


class BruteForce:
    """Every state, breadth first. `whole` is False if there are more than the most allowed.
    If `sparing`, any of the every-turn rules that are meant to lose the game may hold back."""

    def __init__(self, world, document, most, sparing=False):
        self.book = book = world.rules.book
        self.timers = [number for number in book.every_turn if book.rules[number].intended_loss]
        sizes = range(len(self.timers) + 1 if sparing else 1)
        books = [without(book, each) for n in sizes for each in combinations(self.timers, n)]
        self._dice = LoadedDice(world.rules.queries)
        self._actions = every_action(world, document)
        modes = document["options"]["mode"]["values"]
        self.states, self.onward, self.numbers, self.fired = [], [], {}, set()
        self.starts = [self._number(world.rules.start(Setup(options={"mode": m}))) for m in modes]
        for number, state in enumerate(self.states):
            for action, book in product(self.actions(state), books):
                for turn, after in (
                    self.turns(book, state, action) if len(self.states) <= most else ()
                ):
                    self.fired.update(turn.fired)
                    self.onward[number].add(number if after is state else self._number(after))
        self.whole = len(self.states) <= most

    def actions(self, state):
        answers = filter(None, self.book.questions.get(state.said.asking_rule, ()))
        return () if state.over else (*self._actions, *answers)

    def turns(self, book, state, action):
        for turn in self._dice.outcomes(partial(take_turn, self._dice, book, state, action)):
            question = turn.open_question(book)
            is_same = turn.after is state and question == state.said.asking_rule
            yield turn, state if is_same else turn.after._replace(said=Said(asking_rule=question))

    def _number(self, state):
        number = self.numbers.setdefault(key_of(state), len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.onward.append(set())
        return number

    def winnable(self):
        found = {number for number, state in enumerate(self.states) if state.ending == "won"}
        while more := {n for n, onward in enumerate(self.onward) if onward & found} - found:
            found |= more
        return found

    def dead_ends(self):
        alive = self.winnable()
        return {n for n, state in enumerate(self.states) if not state.ending and n not in alive}

    def unintended(self, start, spared):
        """The dead ends that follow a mistake which no marked rule accounts for."""
        dead, hopeful = self.dead_ends(), {key_of(spared.states[n]) for n in spared.winnable()}
        first, gentle = {start} & dead, without(self.book, self.timers)
        for state in (self.states[n] for n in self.reached_from([start]) & self.winnable()):
            for action in self.actions(state):
                lost = {
                    self.numbers[key_of(after)]
                    for turn, after in self.turns(self.book, state, action)
                    if not any(
                        self.book.rules[n].intended_loss for n in set(turn.fired) - set(self.timers)
                    )
                } & dead
                even_so = (key_of(after) for _, after in self.turns(gentle, state, action))
                first |= lost if lost and not hopeful.issuperset(even_so) else set()
        return self.reached_from(first) & dead

    def reached_from(self, starts):
        found = set(starts)
        while more := set().union(*(self.onward[number] for number in found)) - found:
            found |= more
        return found

    def distance(self, start, goals):
        ring, turns = {start}, 0
        while not ring & goals:
            ring, turns = ring.union(*(self.onward[number] for number in ring)), turns + 1
        return turns
