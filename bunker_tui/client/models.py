"""A language model's three jobs in a game: it reads lines, words replies and holds seats."""

from collections.abc import Callable, Sequence

from bunker_tui.client.log import Log
from bunker_tui.client.publisher import Show
from bunker_tui.engine.action import Action
from bunker_tui.engine.passage import Passage, append_piece, notice
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.settings import Settings
from bunker_tui.llm.client import PLAYER, Client, by_id
from bunker_tui.llm.providers import Service
from bunker_tui.match.match import BY_A_PERSON, Game, Move, Step
from bunker_tui.narrator.authored import narrate
from bunker_tui.narrator.model import RECENT_PASSAGES, Retelling
from bunker_tui.parser.model import ModelParser
from bunker_tui.parser.parser import Parser
from bunker_tui.parser.reading import Reading


class Models:
    def __init__(self, service: Service, settings: Settings) -> None:
        self.client = Client(service, settings)

    @property
    def status(self) -> str:
        return self.client.status

    def skip(self) -> None:
        """From any thread: the wait ends at once, and the turn finishes offline."""
        self.client.connection.skip()

    def warm(self) -> None:
        self.client.connection.start()

    def follow(self, old: "Models | None") -> None:
        """Takes over in mid-game."""
        self.client.tokens = old.client.tokens if old else 0
        self.warm()

    def begin_turn(self) -> None:
        self.client.begin_turn()

    def close(self) -> None:
        self.client.connection.close()

    def notices(self) -> list[Passage]:
        return list(map(notice, self.client.take_notices()))

    def reader(self, world: AnyWorld, parser: Parser) -> Callable[[str, View], Reading]:
        return ModelParser(world, parser, self.client).read

    def choose(self, world: AnyWorld, view: View) -> Action | None:
        """A seat's move. It asks even with one choice, or a pause would tell who has more."""
        actions = by_id(world.rules.legal(view))
        data = {
            "facts": world.presenter.briefing(view).facts,
            "actions": {name: world.presenter.label(view, it) for name, it in actions.items()},
        }
        return actions.get(self.client.choose(PLAYER, data, actions) or "") if actions else None

    def tell(self, game: Game, log: Log, steps: Sequence[Step], show: Show) -> list[Step]:
        """Rewords the player's accepted turns at the end of the log, showing them as they come.

        Returns the steps whose passages it has changed.
        """
        log.take_back(sum(len(step.passages) for step in steps))
        retold = []
        for step in steps:
            if step.move and step.move.outcome.ok and step.by in BY_A_PERSON:
                show(log.unseen(game.seat))
                passages = self._streamed(game, step.move, step.passages, log, show)
                if passages != step.passages:
                    step.passages = passages
                    retold.append(step)
                log.add(passages)
                log.unseen(game.seat)  # They have been shown already.
            else:
                log.add(step.passages)
        return retold

    def _streamed(
        self, game: Game, move: Move, authored: list[Passage], log: Log, show: Show
    ) -> list[Passage]:
        world, rules = game.world, game.world.rules
        events = () if world.group else rules.opening(rules.start(game.setup))
        opening = narrate(events, world.vocabulary.cast)
        retelling = Retelling(world, rules.view(move.state, game.seat), authored, opening)
        recent = log.last(3 * RECENT_PASSAGES)
        passages: list[Passage] = []
        for piece in retelling.passages(self.client, move.action, move.outcome.brief, recent):
            append_piece(passages, piece)
            if piece.seen_by(game.seat):
                show([piece])
        return passages
