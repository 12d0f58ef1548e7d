"""Builds a world of hidden roles from its files."""

from functools import partial

from bunker_tui.engine.vocabulary import Intent, Vocabulary
from bunker_tui.engine.world import Identity, World
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.night_watch.bots.bot import choose
from bunker_tui.games.night_watch.faults import faults
from bunker_tui.games.night_watch.presenter import HiddenRolesPresenter
from bunker_tui.games.night_watch.rules import HiddenRolesRules
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.study import HiddenRolesStudy
from bunker_tui.games.night_watch.view import SeatView


def load(files: WorldFiles, identity: Identity) -> World[State, SeatView]:
    script = files.validated(WorldSchema)
    files.refuse(faults(script))
    intents = {
        name: Intent(name, text.label, tuple(text.examples), text.meaning, text.group)
        for name, text in script.intent.items()
    }
    return World(
        identity,
        HiddenRolesRules(script),
        HiddenRolesPresenter(script),
        Vocabulary(intents, cast=frozenset({script.storyteller})),
        bot=partial(choose, script),
        study=HiddenRolesStudy(script),
    )
