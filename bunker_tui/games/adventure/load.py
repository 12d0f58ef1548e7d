"""Builds an adventure from a world's files."""

from bunker_tui.engine.world import Identity, World
from bunker_tui.files.errors import WorldError
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.conversation.arguments import expanded
from bunker_tui.games.adventure.encoding import AdventureEncoding
from bunker_tui.games.adventure.guide import AdventureGuide
from bunker_tui.games.adventure.presenter import AdventurePresenter
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.ready_made import with_ready_made
from bunker_tui.games.adventure.references import References
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.schema import Adventure
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.suggestions import OTHER_KEYS
from bunker_tui.games.adventure.view import AdventureView
from bunker_tui.games.adventure.wandering import with_wandering
from bunker_tui.games.adventure.words import nouns_of, vocabulary_of
from bunker_tui.games.offers import offers_of


def load(files: WorldFiles, identity: Identity) -> World[State, AdventureView]:
    rules = AdventureRules(WorldQueries(with_wandering(expanded(with_ready_made(_checked(files))))))
    nouns = nouns_of(rules.queries)
    vocabulary = vocabulary_of(rules.queries, rules.book, nouns)
    presenter = AdventurePresenter(rules, nouns, vocabulary)
    guide = AdventureGuide(rules, presenter, files)
    return World(
        identity,
        rules,
        presenter,
        vocabulary,
        encoding=AdventureEncoding(rules),
        guide=guide,
        can_undo=True,
        has_secrets=False,
        offers=offers_of(files.merged),
    )


def _checked(files: WorldFiles) -> Adventure:
    try:
        adventure = files.validated(Adventure, OTHER_KEYS)
    except WorldError as error:
        from bunker_tui.games.adventure.salvage import remaining_faults

        more = [files.problem(key, message) for key, message in remaining_faults(files.merged)]
        raise WorldError(files.folder, [*error.problems, *more]) from error
    files.refuse(References(adventure).check())
    return adventure
