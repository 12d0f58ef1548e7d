"""A bot adds its personality, its lessons and a whim to each move's score, and makes the best."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from bunker_tui.engine.action import BOT, Action
from bunker_tui.engine.chance import Chance
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.bots import learning, tactics
from bunker_tui.games.last_lift.bots.answers import scored_answers
from bunker_tui.games.last_lift.bots.appraisal import Appraisal, ScoredMove, ValueCache
from bunker_tui.games.last_lift.bots.scoring import scored_moves
from bunker_tui.games.last_lift.bots.words import scored_words
from bunker_tui.games.last_lift.legality import refusal
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove
from bunker_tui.games.last_lift.terms import LiftStep, LiftVerb
from bunker_tui.games.last_lift.view import AnyView, LiftView

_WHIM = 24
"""The most that chance adds to a score, so that close calls go either way."""


class Bot:
    """Plays any seat, from that seat's view."""

    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema
        self._cache = ValueCache(schema)

    def __call__(self, view: AnyView, seed: int) -> Action:
        assert isinstance(view, LiftView)
        return to_action(view.seat, next(self.ranked(view, seed)), BOT)

    def ranked(self, view: LiftView, seed: int) -> Iterator[LiftMove]:
        """The legal moves that it would consider, best first. There is always one."""
        moves = self._preferences(view, seed)
        return (move for move in moves if refusal(self.schema, view, move) is None)

    def _preferences(self, view: LiftView, seed: int) -> Iterator[LiftMove]:
        me = Appraisal(self._cache, view)
        whim = Chance(seed, view.round, view.seat, "bot", len(view.log)).fraction
        if view.decision:
            # Asked for a hint, it spares a person its own scruples.
            if view.attended and view.step == LiftStep.GATE:
                yield LiftMove(LiftVerb.RUSH)
            answers = scored_answers(me, view.decision)
            yield from (LiftMove._make(each[1:]) for each in self._weighed(me, answers, {}, whim))
            return
        so_far = tactics.experience(self.schema, view)
        words = self._weighed(me, scored_words(me, so_far), {}, whim)
        yield from (LiftMove._make(word[1:]) for word in words if word[0] > 0)
        overthinks = me.resident.overthinks - view.lessons.get(learning.RESOLVE, 0)
        if whim() * 100 < overthinks and view.left > 1 and not view.attended:
            yield LiftMove(LiftVerb.OVERTHINK)
        leanings = tactics.leanings(self.schema, so_far)
        moves = self._weighed(me, scored_moves(me, so_far), leanings, whim)
        yield from (LiftMove._make(move[1:]) for move in moves)

    def _weighed(
        self,
        me: Appraisal,
        moves: Iterable[ScoredMove],
        leanings: Mapping[LiftVerb, int],
        whim: Callable[[], float],
    ) -> list[ScoredMove]:
        view, weight, leaning = me.view, me.resident.weights.get, leanings.get
        weighed = [
            (score + weight(verb, 0) + leaning(verb, 0) + whim() * _WHIM, verb, target, item, price)
            for score, verb, target, item, price in moves
        ]
        if view.lessons:
            where = learning.situation(self.schema, view)
            weighed = [
                (score + learning.sway(view.lessons, where, verb, item), verb, target, item, price)
                for score, verb, target, item, price in weighed
            ]
        return sorted(weighed, reverse=True)
