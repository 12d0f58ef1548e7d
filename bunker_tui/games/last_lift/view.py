"""What one resident knows now, and what a watcher does."""

from dataclasses import dataclass
from typing import NamedTuple

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.view import Ending, View
from bunker_tui.games.last_lift.outlook import Prospect, outlook
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Deed, Note, PendingDecision, ResidentMemory, State
from bunker_tui.games.last_lift.terms import MISSING, Ended, LiftStep

REGARD_STEP = 20
"""Another's trust shows only as one of five bands, each this wide."""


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


@dataclass(frozen=True, slots=True, kw_only=True)
class LiftView(View):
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
    decision = state.matters[0] if state.matters else None
    if decision and decision.bluff and seat not in decision.seats:
        decision = decision._replace(bluff=False)
    places, left = state.holders, state.left
    if me.missing:
        places = places | dict.fromkeys(me.missing, MISSING)
    return LiftView(
        seat=seat,
        turn=me.turns,
        phase=schema.stage_at(left).id,
        title=f"{seat.capitalize()} · {_title(state)}",
        waiting=waiting(state),
        ending=_ending(schema, state, seat),
        over=state.ended is not None,
        inventory=state.things(seat),
        step=state.step,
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
        log=state.logs[seat],
        survivors=state.survivors,
        others={
            name: OtherResident(
                other.air,
                other.reputation,
                min(other.trust[seat], 99) // REGARD_STEP,
                other.owes.get(seat, 0),
                seat in other.grudges,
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
        title=_title(state),
        waiting=waiting(state),
        ending=_ending(schema, state, WATCHER),
        over=state.ended is not None,
        views={seat: resident_view(schema, state, seat) for seat in state.people},
        answers=state.layout.answers,
        prospects=outlook(schema, state),
    )


def waiting(state: State) -> tuple[str, ...]:
    if not state.sealed:
        return state.asked()
    return tuple([seat for seat in state.asked() if seat not in state.sealed])


def _title(state: State) -> str:
    return f"Round {state.round} of {state.layout.rounds}"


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
