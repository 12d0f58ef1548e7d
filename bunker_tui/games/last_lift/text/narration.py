"""The events of the opening and of each turn, for every seat and for a watcher."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.chance import Chance
from bunker_tui.engine.outcome import WATCHER, Event, Outcome, Style
from bunker_tui.files.text import listed
from bunker_tui.games.common.events import event, literal, refusal
from bunker_tui.games.last_lift.resolving.ledger import PUBLIC, seen_by
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove, State
from bunker_tui.games.last_lift.terms import PRIVATE, STORE, DeedKind, LiftStep, Reason
from bunker_tui.games.last_lift.text import looking
from bunker_tui.games.last_lift.text.briefing import passing_thought
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.text.narrator import SeatNarrator
from bunker_tui.games.last_lift.text.panes import whereabouts
from bunker_tui.games.last_lift.view import LiftView

_SAID_ALOUD = (DeedKind.PROPOSED, DeedKind.PROMISED, DeedKind.RENOUNCED)


class TurnEvents(Sequence[Event]):
    """The events of one turn. They are worded when first read, which a batch run never does."""

    def __init__(
        self, schema: WorldSchema, view: LiftView, before: State, after: State, words: str
    ) -> None:
        self._turn = (schema, view, before, after, words)

    def __len__(self) -> int:
        return len(self._events)

    def __getitem__(self, index: Any) -> Any:
        return self._events[index]

    @cached_property
    def _events(self) -> list[Event]:
        schema, view, before, after, words = self._turn
        start, name = len(before.history), schema.resident[view.seat].name
        events, deeds = [], after.history[start:]
        spoke = after.people[view.seat].said != view.said
        if view.step == LiftStep.MOVE and not spoke:
            thought = passing_thought(schema, view)
            events.append(
                event("thought", thought, style=Style.THOUGHT, speaker=name, to=[WATCHER])
            )
        if spoke and words:
            to = view.others if deeds[0].kind in _SAID_ALOUD else [deeds[0].target]
            events.append(literal("spoke", words, style=Style.SPEECH, speaker=name, to=to))
        events += _told(schema, after, start)
        if deeds and not spoke and not before.proposals:
            for seat in (*after.people, WATCHER):
                events += looking.survey(schema, after, seat)
                events += looking.revelations(schema, after, seat) if after.ended else ()
        if after.ended and after.drawn:
            events.append(_setting(schema, after))
        return events


def _told(schema: WorldSchema, state: State, start: int) -> Iterator[Event]:
    """The deeds from this place in the history on.

    Where several people play, all get one telling of what is public, so that they can share a
    screen, and each gets their secrets apart."""
    shared = sum(person.attended for person in state.people.values()) > 1
    seats = (*[PUBLIC] * shared, *state.people, WATCHER)
    narrators = [SeatNarrator(schema, state, seat, start) for seat in seats]
    for deed in state.history[start:]:
        public = seen_by(deed, PUBLIC) if shared else ()
        for narrator in narrators:
            yield from narrator.tell(deed, unless=public if narrator.seat in state.people else ())


def opening(schema: WorldSchema, state: State) -> list[Event]:
    layout, story = state.layout, schema.story
    puzzle = schema.puzzle[layout.puzzle]
    facts = {
        "minutes": layout.rounds * schema.numbers.minutes,
        "capacity": schema.say("one_place" if state.capacity == 1 else "two_places"),
        "floor": schema.numbers.power_floor,
    }
    chance, seats = Chance(state.seed, "opening"), (*state.people, WATCHER)
    return [
        event("woke", chance.pick(story.opening), facts),
        event("briefed", chance.pick(puzzle.announce), facts),
        _setting(schema, state),
        *(_introduction(schema, state, seat) for seat in seats),
        *_told(schema, state, 0),
        *(each for seat in seats for each in looking.survey(schema, state, seat)),
        event("aimed", story.aim, facts, style=Style.NOTE, to=state.people),
    ]


def chat(schema: WorldSchema, state: State, view: LiftView, action: Action) -> Outcome:
    """Talk that is no move. The others hear it, and a bot that is spoken to replies."""
    seat, listener = view.seat, action.target or ""
    name, events = schema.resident[seat].name, []
    if action.words:
        to = [listener] if action.args.get(PRIVATE) and listener in view.others else view.others
        events.append(literal("spoke", action.words, style=Style.SPEECH, speaker=name, to=to))
    if listener in view.others and not state.people[listener].attended and not view.over:
        resident = schema.resident[listener]
        if resident.chats:
            lines = resident.chats[(view.others[listener].regard * len(resident.chats) + 1) // 5]
            line = lines[view.turn % len(lines)]
            events.append(
                event("spoke", line, style=Style.SPEECH, speaker=resident.name, to=[seat])
            )
    return Outcome([*events, event("chatted", schema.say("chatted"), style=Style.NOTE, to=[seat])])


def refused(schema: WorldSchema, view: LiftView, move: LiftMove | None, reason: Reason) -> Outcome:
    names = Names(schema, view.puzzle)
    _, target, item, price = move or ("", "", "", "")
    facts = {
        "whom": names(target, "someone"),
        "item": names(item),
        "yours": names(price or item),
        "where": whereabouts(names, view, item) if item in schema.thing else "",
        "floor": schema.numbers.power_floor,
        "power": view.power,
    }
    return refusal(reason, schema.refusal[reason], view.seat, facts)


def unseated(schema: WorldSchema) -> Outcome:
    """The refusal for an action from no resident's seat."""
    told = event("refused", schema.refusal[Reason.NO_SEAT], style=Style.REFUSAL)
    return Outcome([told], Reason.NO_SEAT.value)


def _setting(schema: WorldSchema, state: State) -> Event:
    """The lift and the stores, with the seed unless it is still a secret."""
    facts = {
        "seed": state.shown_seed,
        "puzzle": schema.puzzle[state.layout.puzzle].name,
        "scarcity": schema.scarcity[state.layout.scarcity].name,
    }
    text = schema.wording["setting"] if state.shown_seed is None else schema.story.seed
    return event("seeded", text, facts, style=Style.NOTE)


def _introduction(schema: WorldSchema, state: State, seat: str) -> Event:
    """Who is here, and who begins with what."""
    names, say = Names(schema, state.layout.puzzle), schema.say
    cast = [say("name", name=r.name, role=r.role) for s, r in schema.resident.items() if s != seat]
    holdings = [
        say(
            "you_begin" if owner == seat else "they_begin",
            who=names(owner),
            things=names.all(item for item in held if item in schema.thing),
            clues=names.all(item for item in held if item not in schema.thing),
        )
        for owner, held in state.layout.holdings.items()
    ]
    holdings.append(say("store", things=names.all(state.things(STORE))))
    facts = {"others": listed(cast), "holdings": " ".join(holdings)}
    if seat == WATCHER:
        return event("seated", schema.story.watching, facts, style=Style.NOTE, to=[seat])
    facts |= {"name": names(seat), "role": schema.resident[seat].role}
    return event("seated", schema.story.seat, facts, style=Style.NOTE, to=[seat])
