"""What one resident knows now, and what a watcher does."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.placeholders import filled
from bunker_tui.engine.view import Ending, View
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.outlook import Prospect, outlook
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import (
    Deed,
    Note,
    PendingDecision,
    Promise,
    ResidentMemory,
    State,
)
from bunker_tui.games.last_lift.terms import BACKING, MISSING, Ended, LiftStep


class OtherResident(NamedTuple):
    """How another resident seems."""

    air: int
    reputation: int
    regard: int
    """The band of their trust in the viewer, from 0 to 4."""
    owes: int
    """Favours, to the viewer."""
    grudge: bool
    """They hold a betrayal against the viewer."""
    broken: int
    menace: int


@dataclass(frozen=True, slots=True, kw_only=True)
class LiftView(View):
    """What one resident knows."""

    step: LiftStep
    round: int
    left: int
    capacity: int
    puzzle: str
    scarcity: str
    threat: str
    power: int
    decision: PendingDecision | None
    places: dict[str, str]
    """Where each thing is, as far as this seat knows."""
    told: dict[str, tuple[str, ...]]
    promises: tuple[Promise, ...]
    said: tuple[tuple[int, str, str], ...]
    log: tuple[Deed, ...]
    survivors: tuple[str, ...]
    others: dict[str, OtherResident]
    attended: bool
    air: int
    stress: int
    reputation: int
    notes: dict[str, Note]
    trust: dict[str, int]
    suspicion: dict[str, int]
    owes: dict[str, int]
    grudges: dict[str, int]
    mind: ResidentMemory | None
    lessons: dict[str, int]

    def has(self, item: str) -> bool:
        return item in self.notes or item in self.inventory

    def promised(self, seat: str, target: str, item: str = BACKING) -> bool:
        """Whether one resident has promised this to another. With no item, threatened them."""
        return (seat, target, item) in [promise[:3] for promise in self.promises]

    def third(self, other: str) -> str:
        """The resident who is neither the viewer nor this one."""
        first, second = self.others
        return second if first == other else first

    def strength(self, schema: WorldSchema, seat: str) -> int:
        """Any resident's, with the things that they are known to hold."""
        air = self.air if seat == self.seat else self.others[seat].air
        return odds.strength(schema, air, self.things_at(seat))

    def things_at(self, place: str) -> list[str]:
        return sorted([thing for thing, at in self.places.items() if at == place])


@dataclass(frozen=True, slots=True, kw_only=True)
class WatchView(View):
    """Everything: each resident's own view, and what none of them can see."""

    views: dict[str, LiftView]
    answers: dict[str, int]
    prospects: tuple[Prospect, ...]


AnyView = LiftView | WatchView


def resident_view(schema: WorldSchema, state: State, seat: str) -> LiftView:
    me = state.people[seat]
    decision = state.decision_for(seat)
    if decision and decision.bluff and seat not in decision.seats:
        decision = decision._replace(bluff=False)
    places, left = state.holders, state.left
    if me.missing:
        places = places | dict.fromkeys(me.missing, MISSING)
    return LiftView(
        seat=seat,
        turn=me.turns,
        phase=schema.stage_at(left).id,
        title=f"{schema.resident[seat].role} · {_title(schema, state)}",
        waiting=waiting(state),
        ending=_ending(schema, state, seat),
        over=state.ended is not None,
        inventory=state.things(seat),
        step=decision.step if decision else state.step,
        round=state.round,
        left=left,
        capacity=state.capacity,
        puzzle=state.layout.puzzle,
        scarcity=state.layout.scarcity,
        threat=state.layout.threats[state.round - 1],
        power=state.power,
        decision=decision,
        places=places,
        told=state.told,
        promises=state.promises,
        said=me.said,
        log=state.logs[seat],
        survivors=state.survivors,
        others={
            name: OtherResident(
                other.air,
                other.reputation,
                odds.regard(other.trust[seat]),
                other.owes.get(seat, 0),
                seat in other.grudges,
                other.broken,
                other.menace,
            )
            for name, other in state.people.items()
            if name != seat
        },
        attended=me.attended,
        air=me.air,
        stress=me.stress,
        reputation=me.reputation,
        notes=me.notes,
        trust=me.trust,
        suspicion=me.suspicion,
        owes=me.owes,
        grudges=me.grudges,
        mind=state.minds.get(seat),
        lessons=state.lessons.get(seat, {}),
    )


def watch_view(schema: WorldSchema, state: State) -> WatchView:
    return WatchView(
        seat=WATCHER,
        turn=sum(person.turns for person in state.people.values()),
        phase=schema.stage_at(state.left).id,
        title=_title(schema, state),
        waiting=waiting(state),
        ending=_ending(schema, state, WATCHER),
        over=state.ended is not None,
        views={seat: resident_view(schema, state, seat) for seat in state.people},
        answers=state.layout.answers,
        prospects=outlook(schema, state),
    )


def waiting(state: State) -> tuple[str, ...]:
    """The seats that may act. Whoever has proposed a pact waits for its answer."""
    if state.proposals:
        asked = {seat for proposal in state.proposals for seat in proposal.waiting}
        busy = {seat for proposal in state.proposals for seat in proposal.seats} | set(state.sealed)
        return tuple([seat for seat in state.people if seat in asked or seat not in busy])
    if not state.sealed:
        return state.asked()
    return tuple([seat for seat in state.asked() if seat not in state.sealed])


def _title(schema: WorldSchema, state: State) -> str:
    return _round_title(schema.wording["round"], state.round, state.layout.rounds)


@lru_cache(maxsize=256)  # Every view has a title, and a batch run makes millions.
def _round_title(wording: str, number: int, rounds: int) -> str:
    return filled(wording, {"round": number, "rounds": rounds})


def _ending(schema: WorldSchema, state: State, seat: str) -> Ending | None:
    if state.ended is None:
        return None
    titles = schema.story.endings
    if state.ended != Ended.ESCAPE:
        title = titles["time" if state.ended == Ended.TIME else "stagnation"]
    elif seat == WATCHER:
        title = titles["watched"]
    else:
        title = titles["escaped" if seat in state.survivors else "left"]
    return Ending(state.ended.value, title, seat in state.survivors)
