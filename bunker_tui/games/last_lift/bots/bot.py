"""A bot adds its personality, its lessons and a whim to each move's score, and makes the best."""

from bunker_tui.engine.action import BOT, Action
from bunker_tui.engine.chance import Chance
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.bots import learning
from bunker_tui.games.last_lift.bots.scoring import MoveScorer, ValueCache
from bunker_tui.games.last_lift.legality import refusal
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import LiftStep, LiftVerb
from bunker_tui.games.last_lift.view import AnyView, LiftView

_WHIM = 24
"""The most that chance adds to a score, so that close calls go either way."""
_OVERTHINK = LiftMove(LiftVerb.OVERTHINK)


class Bot:
    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema
        self.values = ValueCache(schema)

    def __call__(self, view: AnyView, seed: int) -> Action:
        assert isinstance(view, LiftView)
        return to_action(view.seat, self.choose(view, seed), BOT)

    def choose(self, view: LiftView, seed: int) -> LiftMove:
        schema, nature = self.schema, self.schema.resident[view.seat]
        whim = Chance(seed, view.round, view.seat, "bot", len(view.log)).fraction
        frozen = whim() * 100 < nature.overthinks and view.left > 1
        if view.attended:  # Asked for a hint, it spares a person its own flaws and scruples.
            if view.step == LiftStep.GATE:
                return LiftMove(LiftVerb.RUSH)
        elif frozen and refusal(schema, view, _OVERTHINK) is None:
            return _OVERTHINK
        weight = nature.weights.get
        scored = [
            (score + weight(verb, 0) + whim() * _WHIM, verb, target, item, price)
            for score, verb, target, item, price in MoveScorer(self.values, view).options()
        ]
        if view.lessons:
            where = learning.situation(schema, view)
            scored = [
                (score + learning.sway(view.lessons, where, verb, item), verb, target, item, price)
                for score, verb, target, item, price in scored
            ]
        for option in sorted(scored, reverse=True):
            move = LiftMove._make(option[1:])
            if refusal(schema, view, move) is None:
                return move
        raise AssertionError("every step has a move that is always legal")
