"""A search that prunes nothing: it tries what the parser makes of each line, in each state."""

import json
from functools import cache
from itertools import product

from bunker_tui.client.commands.parsing import is_program_command
from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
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
SPEECH = ("please help", "agree", 'say "my aunt keeps bees"', *(f"ask about {n}" for n in OBJECTS))


def every_action(document):
    """Read in a copy of the world that has the same words, and everything in sight."""
    things = {
        name: {key: thing[key] for key in WORDS_OF_A_THING if key in thing} | {"in": "hall"}
        for name, thing in document["things"].items()
    }
    ann = {"name": "Ann", "description": "", "in": "hall"}
    ann["replies"] = {"plead": "No.", "agree": "No."}
    words = {key: document[key] for key in ("world", "story", "intents", "verbs")}
    words |= {"rooms": {"hall": {"name": "hall", "description": ""}}}
    read = _read(json.dumps(words | {"things": things, "characters": {"ann": ann}}))
    return [*(Action("go", target) for target in (*WAYS, "up", *ROOMS)), *read]


WORDS_OF_A_THING = ("name", "description", "synonyms", "requests")


@cache
def _read(document):
    world = loaded(json.loads(document))
    parser, view = parser_for(world), world.rules.view(world.rules.start(Setup()), "player")
    lines = [*SPEECH, "look"]
    for verb in map(world.vocabulary.verbs.get, VERBS):
        for phrase in verb.phrases[:1]:
            link = (*verb.links, "with")[0]
            lines += [phrase, *(f"{phrase} {target}" for target in OBJECTS)]
            lines += [f"{phrase} {a} {link} {b}" for a, b in product(OBJECTS, repeat=2)]
    readings = (parser.read(line, view) for line in lines if not is_program_command(line))
    actions = (action for reading in readings for action in reading.actions[:1])
    return list(dict.fromkeys(Action(a.verb, a.target, a.intent, a.second) for a in actions))


def key_of(state):
    mappings = (state.places, state.states, state.counters, state.trust)
    sets = (state.flags, state.visited, state.unlocked, *(frozenset(m.items()) for m in mappings))
    return (state.room, state.ending, state.over, state.said.asking_rule, *sets)


class BruteForce:
    """Every state, breadth first. `whole` is False if there are more than the most allowed."""

    def __init__(self, world, document, most):
        rules = world.rules
        queries, book = rules.queries, rules.book
        actions = every_action(document)
        modes = document["options"]["mode"]["values"]
        self.states = [rules.start(Setup(options={"mode": mode})) for mode in modes]
        self.starts = range(len(modes))
        self.onward = [set() for _ in modes]
        self.fired = set()
        self.numbers = {key_of(state): number for number, state in enumerate(self.states)}
        for number, state in enumerate(self.states):
            answers = filter(None, book.questions.get(state.said.asking_rule, ()))
            for action in () if state.over or len(self.states) > most else (*actions, *answers):
                turn = take_turn(queries, book, state, action)
                self.fired.update(turn.fired)
                question = turn.open_question(book)
                if turn.after is not state or question != state.said.asking_rule:
                    after = turn.after._replace(said=Said(asking_rule=question))
                    self.onward[number].add(self._number(after))
        self.whole = len(self.states) <= most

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
