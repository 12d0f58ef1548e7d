"""Drives a real session, so that tests read like play, in worlds that are loaded only once."""

from functools import cache
from pathlib import Path

from huggingface_hub import constants as hub

from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch
from bunker_tui.client.session import Session
from bunker_tui.engine.action import Action
from bunker_tui.files.folders import bundled
from bunker_tui.files.settings import Settings
from bunker_tui.games.loader import bundled_ids, load_world
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech
from bunker_tui.match.loader import Request
from bunker_tui.narrator.plain import panels_text, passages_text

TO_THE_PARADOX = ("east", "read the logs", "east", "open the hatch", "how do we fix the sensors?")
TO_THE_CONCESSION = (*TO_THE_PARADOX, "if I stay here I die for certain, outside I have a chance")
TO_SUCCESS = (*TO_THE_CONCESSION, "open the door")

# Found before any test hides it.
REAL_HUB_CACHE = hub.HF_HUB_CACHE

_by_words = []


@cache
def bundled_world(name):
    world = load_world(name)
    _by_words.append((world.vocabulary, Speech(world.vocabulary)))
    return world


def shared_world(name):
    """As `load_world`. Any world but a bundled one is read afresh, as a test may have edited it."""
    if isinstance(name, Path) and name.parent == bundled("worlds"):
        return bundled_world(name.name)
    return bundled_world(name) if name in bundled_ids() else load_world(name)


def shared_speech(vocabulary, model_folder=None, steady=False):
    """As `Speech`. A test with the sentence model gets its own, since using the model alters it."""
    if model_folder is None and hub.HF_HUB_CACHE != REAL_HUB_CACHE:
        for known, speech in _by_words:
            if known is vocabulary:
                return speech
    return Speech(vocabulary, model_folder, steady)


def parser_for(world):
    """The offline parser, reading by words."""
    return Parser(world, shared_speech(world.vocabulary))


class Player:
    def __init__(self, saves, saving=True, settings=None, manner=None):
        self.launch = Launch(saves, settings or Settings(download=False), saving=saving)
        self.manner = manner or FrontEndCapabilities()
        self.session = None

    def start(self, world="bunker", **request):
        loaded = shared_world(world)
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
