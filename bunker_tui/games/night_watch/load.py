"""Builds a world of hidden roles from its files."""

from functools import partial

from bunker_tui.engine.vocabulary import Intent, Vocabulary
from bunker_tui.engine.world import Identity, World
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.night_watch.bots.bot import choose
from bunker_tui.games.night_watch.presenter import NightWatchPresenter
from bunker_tui.games.night_watch.rules import NightWatchRules
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.study import NightWatchStudy
from bunker_tui.games.night_watch.view import SeatView
from bunker_tui.games.night_watch.world_files import read_world


def load(files: WorldFiles, identity: Identity) -> World[State, SeatView]:
    world = read_world(files)
    intents = {
        name: Intent(name, text.label, tuple(text.examples), text.meaning, text.group)
        for name, text in world.intent.items()
    }
    return World(
        identity,
        NightWatchRules(world),
        NightWatchPresenter(world),
        Vocabulary(intents, cast=frozenset({world.storyteller})),
        bot=partial(choose, world),
        study=NightWatchStudy(world),
    )
