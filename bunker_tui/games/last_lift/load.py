"""Builds a Last Lift world from its files."""

from bunker_tui.engine.vocabulary import Intent, Vocabulary
from bunker_tui.engine.world import Identity, World
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.last_lift.bots.bot import Bot
from bunker_tui.games.last_lift.encoding import LiftEncoding
from bunker_tui.games.last_lift.faults import faults
from bunker_tui.games.last_lift.presenter import LiftPresenter
from bunker_tui.games.last_lift.rules import LiftRules
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.last_lift.statements import SLOTS
from bunker_tui.games.last_lift.study import LiftStudy
from bunker_tui.games.last_lift.upgrade import upgraded
from bunker_tui.games.last_lift.view import AnyView


def load(files: WorldFiles, identity: Identity) -> World[State, AnyView]:
    files = upgraded(files)
    schema = files.validated(WorldSchema)
    files.refuse(faults(schema))
    intents = {
        name: Intent(
            name,
            text.label,
            text.examples,
            text.meaning,
            cost=text.cost,
            stances=text.stances,
            commands=tuple(
                f"{schema.story.lead_in} {each}" if text.verbs else each for each in text.commands
            ),
        )
        for name, text in schema.intent.items()
    }
    cast = frozenset(
        {schema.story.haven, *(resident.name for resident in schema.resident.values())}
    )
    return World(
        identity,
        LiftRules(schema),
        LiftPresenter(schema),
        Vocabulary(intents, cast=cast, slots=SLOTS),
        bot=Bot(schema),
        encoding=LiftEncoding(schema),
        study=LiftStudy(schema),
    )
