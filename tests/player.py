"""Drives a real session, so that tests read like play."""

from functools import cache

from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch
from bunker_tui.client.session import Session
from bunker_tui.engine.action import Action
from bunker_tui.files.settings import Settings
from bunker_tui.games.loader import bundled_ids, load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech
from bunker_tui.match.loader import Request
from bunker_tui.narrator.plain import panels_text, passages_text

bundled_world = cache(load_world)

TO_THE_PARADOX = ("east", "read the logs", "east", "open the hatch", "how do we fix the sensors?")
TO_THE_CONCESSION = (*TO_THE_PARADOX, "if I stay here I die for certain, outside I have a chance")
TO_SUCCESS = (*TO_THE_CONCESSION, "open the door")


def parser_for(world):
    """The offline parser, reading by words."""
    return Parser(world, Speech(world.vocabulary))


class Player:
    def __init__(self, saves, saving=True, settings=None, manner=None):
        self.launch = Launch(saves, settings or Settings(download=False), saving=saving)
        self.manner = manner or FrontEndCapabilities()
        self.session = None

    def start(self, world="bunker", **request):
        loaded = bundled_world(world) if world in bundled_ids() else load_world(world)
        return self._open(lambda loader: loader.start(loaded, Request(**request)))

    def resume(self, name=None, world=None):
        """Closes the game, if one is open, and opens it again from its files."""
        if self.session:
            self.session.close()
        return self._open(lambda loader: loader.resume(name, world))

    def type(self, *lines):
        """Returns the text of the last reply."""
        for line in lines:
            self.reply = self.session.type(line)
        return self.text

    def parse(self, line):
        """The plan for a line: its `actions`, `question` and `message`. Nothing is played."""
        return self.session.parse(line)

    def act(self, verb, target=None, **fields):
        """Returns whether the action was accepted."""
        self.reply = self.session.act(Action(verb, target, **fields))
        return self.reply.moves[0].outcome.ok

    @property
    def text(self):
        told = passages_text(p for p in self.reply.passages if p.style != "typed")
        return f"{told}\n{panels_text(self.reply.panels)}".strip()

    @property
    def actions(self):
        return [move.action for move in self.reply.moves]

    @property
    def view(self):
        return self.session.view

    @property
    def flags(self):
        return set(self.view.flags)

    @property
    def ending(self):
        return self.view.ending.id if self.view.ending else None

    @property
    def hash(self):
        return self.session.client.seat.hash

    @property
    def ask(self):
        question = self.session.client.dialogue.question
        return question.kind if question else None

    @property
    def state(self):
        return self.session.match.state

    @property
    def legal(self):
        return self.session.client.seat.legal()

    def _open(self, opener):
        self.session = Session(self.launch, opener, self.manner)
        self.reply = self.session.open()
        return self
