"""A parser at some point in a game, with readings put in few words for tests to compare."""

from functools import cache
from pathlib import Path

from bunker_tui.engine.rules import Setup
from bunker_tui.games.loader import load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech

MILL = Path(__file__).with_name("mill")
SPEECH = "speech"


@cache
def loaded(name):
    world = load_world(name)
    return world, Parser(world, Speech(world.vocabulary))


class Player:
    def __init__(self, *lines, world=MILL):
        self.world, self.parser = loaded(world)
        options = self.world.rules.options({})
        self.seat = self.world.rules.seats(options)[0]
        self.state = self.world.rules.start(Setup(0, options))
        for line in lines:
            for action in self.read(line).actions:
                self.state, _ = self.world.rules.execute(self.state, action)

    @property
    def view(self):
        return self.world.rules.view(self.state, self.seat)

    def read(self, line):
        return self.parser.read(line, self.view)

    def settled(self, line):
        """What the grammar alone makes of the line."""
        reading = self.parser.settle(line, self.view)
        return SPEECH if reading is None else in_short(reading)

    def meant(self, line):
        """What the whole reader makes of the line."""
        return in_short(self.read(line))


def in_short(reading):
    if reading.choices:
        return " or ".join(map(told, reading.choices))
    return ", ".join(map(told, reading.actions)) or reading.message


def told(action):
    return " ".join(filter(None, (action.verb, action.target, action.intent, action.second)))
