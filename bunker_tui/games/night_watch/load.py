"""Builds a Night Watch world from its files."""

from functools import partial

from bunker_tui.engine.world import Identity, World
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.night_watch.bots.bot import choose
from bunker_tui.games.night_watch.encoding import NightWatchEncoding
from bunker_tui.games.night_watch.presenter import NightWatchPresenter
from bunker_tui.games.night_watch.rules import NightWatchRules
from bunker_tui.games.night_watch.slots.scope import vocabulary
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.study import NightWatchStudy
from bunker_tui.games.night_watch.view import SeatView
from bunker_tui.games.night_watch.world_files import read_world


def load(files: WorldFiles, identity: Identity) -> World[State, SeatView]:
    world = read_world(files)
    return World(
        identity,
        NightWatchRules(world),
        NightWatchPresenter(world),
        vocabulary(world),
        bot=partial(choose, world),
        encoding=NightWatchEncoding(),
        study=NightWatchStudy(world),
    )
