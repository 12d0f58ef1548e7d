"""Last Lift in numbers."""

from collections.abc import Iterator, Mapping
from itertools import product

from bunker_tui.engine.action import Action
from bunker_tui.engine.encoding import Encoding, one_hot
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove, State
from bunker_tui.games.last_lift.terms import FAVOURS, MISSING, STORE, LiftStep, LiftVerb
from bunker_tui.games.last_lift.verbs import PRICED, WITH_ITEM, WITH_TARGET
from bunker_tui.games.last_lift.view import AnyView, LiftView


class LiftEncoding(Encoding[State, AnyView]):
    def __init__(self, schema: WorldSchema) -> None:
        self._schema = schema
        self._clues = [*dict.fromkeys(it for each in schema.puzzle.values() for it in each.clue)]
        self._items = [*self._clues, *schema.thing, *FAVOURS]

    def action_table(self, view: AnyView) -> Iterator[Action]:
        options = [option for each in self._schema.dilemma.values() for option in each.option]
        for verb in LiftVerb:
            targets = list(self._schema.resident) if verb in WITH_TARGET else [""]
            items = options if verb == LiftVerb.CHOOSE else self._items
            for parts in product(
                targets, items if verb in WITH_ITEM else [""], items if verb in PRICED else [""]
            ):
                yield to_action("", LiftMove(verb, *parts))

    def features(self, view: AnyView) -> Mapping[str, int]:
        """A watcher, who makes no moves, has none."""
        if not isinstance(view, LiftView):
            return {}
        schema, decision = self._schema, view.decision
        features = {
            **one_hot("seat", schema.resident, view.seat),
            **one_hot("step", LiftStep, view.step),
            **one_hot("puzzle", schema.puzzle, view.puzzle),
            **one_hot("threat", schema.threat, view.threat),
            **one_hot("knows", self._clues, *view.notes),
            **one_hot("sure", self._clues, *(n for n, note in view.notes.items() if note.sure)),
            **one_hot("decision.by", schema.resident, *(decision.seats if decision else ())),
            **one_hot("decision.item", [*self._items, *schema.dilemma], decision and decision.item),
            **one_hot("decision.price", self._items, decision and decision.price),
            "round": view.round,
            "rounds_left": view.left,
            "capacity": view.capacity,
            "power": view.power,
            "stress": view.stress,
        }
        for place in (*schema.resident, STORE, MISSING):
            features |= one_hot(f"{place}.has", schema.thing, *view.things_at(place))
        for seat in schema.resident:
            features |= self._resident(view, seat)
        return features

    def _resident(self, view: LiftView, seat: str) -> dict[str, int]:
        other = view.others.get(seat)
        promised = [(it.target, it.item) for it in view.promises if it.seat == seat]
        features = {
            "air": (other or view).air,
            "reputation": (other or view).reputation,
            "trusted": view.trust.get(seat, 0),
            "suspected": view.suspicion.get(seat, 0),
            "is_owed": view.owes.get(seat, 0),
            "regard": other.regard if other else 0,
            "owes": other.owes if other else 0,
            "grudge": int(other.grudge) if other else 0,
            "broken": other.broken if other else 0,
            "menace": other.menace if other else 0,
            **one_hot("knows", self._clues, *view.told[seat]),
            **one_hot("promised", self._schema.resident, *(to for to, item in promised if item)),
            **one_hot("warned", self._schema.resident, *(to for to, item in promised if not item)),
        }
        return {f"{seat}.{name}": value for name, value in features.items()}
