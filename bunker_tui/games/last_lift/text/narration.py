"""Turns deeds into events. Each seat is told from its own log, so no wording can leak a secret."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from bunker_tui.engine.chance import Chance
from bunker_tui.engine.outcome import WATCHER, Event, Outcome, Style
from bunker_tui.engine.placeholders import filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.resolving.ledger import outward
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Deed, LiftMove, State
from bunker_tui.games.last_lift.terms import STORE, DeedKind, LiftStep, Reason
from bunker_tui.games.last_lift.text import looking
from bunker_tui.games.last_lift.text.briefing import passing_thought
from bunker_tui.games.last_lift.text.names import Names, gains, texts
from bunker_tui.games.last_lift.text.panes import whereabouts
from bunker_tui.games.last_lift.view import LiftView

_ASIDES = 55
"""How often a resident remarks on a deed that doesn't concern the listener, in percent."""
_MUSINGS = 70
_ALWAYS_REMARKED = (
    DeedKind.STARTED,
    DeedKind.FORCED,
    DeedKind.RUSHED,
    DeedKind.BACKED,
    DeedKind.STAYED,
    DeedKind.EXPOSED,
)


class TurnEvents(Sequence[Event]):
    """The events of one turn. They are worded when first read, which a batch run never does."""

    def __init__(self, schema: WorldSchema, view: LiftView, before: State, after: State) -> None:
        self._turn = (schema, view, before, after)

    def __len__(self) -> int:
        return len(self._events)

    def __getitem__(self, index: Any) -> Any:
        return self._events[index]

    @cached_property
    def _events(self) -> list[Event]:
        schema, view, before, after = self._turn
        events = []
        if view.step == LiftStep.MOVE:
            thought, name = passing_thought(schema, view), schema.resident[view.seat].name
            events.append(Event("thought", (thought,), 0, {}, Style.THOUGHT, name, (WATCHER,)))
        for seat in (*after.people, WATCHER):
            events += _SeatNarrator(schema, after, seat).since(len(_log(before, seat)))
        return events


def opening(schema: WorldSchema, state: State) -> list[Event]:
    layout, story = state.layout, schema.story
    puzzle = schema.puzzle[layout.puzzle]
    facts = texts(
        {
            "minutes": layout.rounds * schema.numbers.minutes,
            "capacity": ("one", "two")[state.capacity - 1],
            "seed": state.seed,
            "puzzle": puzzle.name,
            "scarcity": schema.scarcity[layout.scarcity].name,
            "floor": schema.numbers.power_floor,
        }
    )
    chance = Chance(state.seed, "opening")
    events = [
        Event("woke", (chance.pick(story.opening),), facts=facts),
        Event("briefed", (chance.pick(puzzle.announce),), facts=facts),
    ]
    for seat in (*state.people, WATCHER):
        teller = _SeatNarrator(schema, state, seat)
        events.append(teller.event("seeded", story.seed, facts, Style.NOTE))
        events.append(teller.introduction())
        events += teller.since(0)
        if seat != WATCHER:
            events.append(teller.event("aimed", story.aim, facts, Style.NOTE))
    return events


def refused(schema: WorldSchema, view: LiftView, move: LiftMove | None, reason: Reason) -> Outcome:
    names = Names(schema, view.puzzle)
    facts = {
        "whom": names(move.target if move else "", "they"),
        "item": names(move.item if move else ""),
        "yours": names(move.price or move.item if move else ""),
        "where": whereabouts(names, view, move.item) if move and move.item in schema.thing else "",
        "floor": schema.numbers.power_floor,
        "power": view.power,
    }
    event = Event("refused", (schema.refusal[reason],), 0, texts(facts), Style.REFUSAL)
    return Outcome([event._replace(audience=(view.seat,))], reason.value)


def unseated(schema: WorldSchema) -> Outcome:
    event = Event("refused", (schema.refusal[Reason.NO_SEAT],), style=Style.REFUSAL)
    return Outcome([event], Reason.NO_SEAT.value)


def _log(state: State, seat: str) -> tuple[Deed, ...]:
    return state.logs.get(seat, state.history)


class _SeatNarrator:
    """Tells one seat. Wordings are dealt like cards, so none comes twice before all have."""

    def __init__(self, schema: WorldSchema, state: State, seat: str) -> None:
        self.schema = schema
        self.state = state
        self.seat = seat
        self.log = _log(state, seat)
        self.names = Names(schema, state.layout.puzzle)

    def event(
        self, kind: str, text: str, facts: dict[str, str], style: Style = Style.STORY, by: str = ""
    ) -> Event:
        return Event(kind, (text,), 0, facts, style, by, (self.seat,))

    def introduction(self) -> Event:
        schema, names, seat = self.schema, self.names, self.seat
        cast = [f"{r.name} the {r.role}" for name, r in schema.resident.items() if name != seat]
        holdings = []
        for owner, held in self.state.layout.holdings.items():
            things = names.all(item for item in held if item in schema.thing)
            clues = names.all(item for item in held if item not in schema.thing)
            if owner == seat:
                holdings.append(f"You have {things} and know {clues}.")
            else:
                holdings.append(f"{names(owner)} has {things} and knows {clues}.")
        holdings.append(f"In the store: {names.all(self.state.things(STORE))}.")
        facts = {"others": listed(cast), "holdings": " ".join(holdings)}
        if seat == WATCHER:
            return self.event("seated", schema.story.watching, facts, Style.NOTE)
        facts |= {"name": names(seat), "role": schema.resident[seat].role}
        return self.event("seated", schema.story.seat, facts, Style.NOTE)

    def since(self, start: int) -> Iterator[Event]:
        for index in range(start, len(self.log)):
            deed = self.log[index]
            if deed.kind == DeedKind.AWAY and self.seat in (deed.seat, WATCHER):
                continue  # They are about to be told of the theft itself.
            earlier = [old for old in self.log[:index] if old.kind == deed.kind]
            facts = self.names.facts(deed)
            yield from self._told(deed, earlier, facts)
            yield from self._spoken(deed, index, facts)
        if start == len(self.log):
            return
        if self.state.step == LiftStep.MOVE:
            yield looking.survey(self.schema, self.state, self.seat)
        elif self.state.ended:
            yield from looking.revelations(self.schema, self.state, self.seat)

    def _dealt(self, lines: Sequence[str], deck: str, count: int) -> str:
        return Chance(self.state.seed, deck).shuffled(lines)[count % len(lines)] if lines else ""

    def _told(self, deed: Deed, earlier: list[Deed], facts: dict[str, str]) -> Iterator[Event]:
        schema, kind = self.schema, deed.kind
        effect = schema.deed[kind]
        lines: Sequence[str] = effect.others
        if self.seat == deed.seat:
            lines = effect.actor or lines
        elif self.seat == deed.target:
            lines = effect.target or lines
        match kind:
            case DeedKind.ROUND:
                yield self._heading(deed, earlier, facts)
            case DeedKind.STAGE:
                lines = next(stage.announce for stage in schema.stage if stage.id == deed.item)
            case DeedKind.HAZARD:
                lines = schema.threat[deed.item].strike
                earlier = [old for old in earlier if old.item == deed.item]
            case DeedKind.POSED:
                yield self.event(kind, schema.dilemma[deed.price].title, {}, Style.HEADING)
                lines = (schema.dilemma[deed.price].text,)
            case DeedKind.SETTLED if joint := schema.dilemma[deed.price].joint:
                result = joint.met if deed.amount else joint.unmet
                lines = (f"{result.text} ({gains(result)})",)
            case DeedKind.ESCAPED:
                yield from self._departure(facts)
                return
        if text := self._dealt(lines, kind, len(earlier)):
            yield self.event(kind, text, facts, Style.NOTE if effect.note else Style.STORY)

    def _heading(self, deed: Deed, earlier: list[Deed], facts: dict[str, str]) -> Event:
        """Also adds the facts of the round's announcement."""
        rounds, threat = self.state.layout.rounds, self.schema.threat[deed.item]
        repeats = sum(old.item == deed.item for old in earlier)
        facts["minutes"] = str((rounds - deed.round + 1) * self.schema.numbers.minutes)
        facts["power"] = str(deed.amount)
        facts["warning"] = self._dealt(threat.warn, deed.item, repeats)
        title = "The last round" if deed.round == rounds else f"Round {deed.round} of {rounds}"
        return self.event(deed.kind, title, {}, Style.HEADING)

    def _departure(self, facts: dict[str, str]) -> Iterator[Event]:
        state, effect = self.state, self.schema.deed[DeedKind.ESCAPED]
        facts["riders"] = self.names.all(state.survivors)
        facts["behind"] = self.names.all(s for s in state.people if s not in state.survivors)
        lines = effect.target if self.seat in state.people else effect.others
        if self.seat in state.survivors:
            lines = effect.actor
        yield self.event(DeedKind.ESCAPED, self._dealt(lines, DeedKind.ESCAPED, 0), facts)
        for rider in state.survivors:
            if rider != self.seat:
                epilogue = self._dealt(self.schema.resident[rider].epilogue, rider, 0)
                yield self.event(DeedKind.ESCAPED, epilogue, facts)

    def _spoken(self, deed: Deed, index: int, facts: dict[str, str]) -> Iterator[Event]:
        """What the others say. Nobody puts words in the listener's own mouth."""
        if deed.kind == DeedKind.ROUND:
            if index + 1 == len(self.log):  # Otherwise HAVEN has news, and that is enough.
                yield from self._musing(deed)
            return
        kind = outward(deed).kind
        for speaker, answering in ((deed.seat, False), (deed.target, True)):
            if speaker in ("", self.seat):
                continue
            resident = self.schema.resident[speaker]
            lines = (resident.answers if answering else resident.says).get(kind, ())
            if (dilemma := self.schema.dilemma.get(deed.price)) and deed.item in dilemma.option:
                line = dilemma.option[deed.item].says.get(speaker, "")
            elif lines and self._remarked(index, answering):
                said = sum(
                    outward(old).kind == kind
                    and (old.target if answering else old.seat) == speaker
                    and self._remarked(at, answering)
                    for at, old in enumerate(self.log[:index])
                )
                line = self._dealt(lines, f"{speaker}/{kind}", said)
            else:
                continue
            if line:
                yield self.event("spoke", filled(line, facts), {}, Style.SPEECH, resident.name)

    def _remarked(self, index: int, answering: bool) -> bool:
        deed = self.log[index]
        if self.seat in (deed.seat, deed.target) or deed.kind in _ALWAYS_REMARKED:
            return True
        return Chance(self.state.seed, "aside", index, answering).happens(_ASIDES)

    def _musing(self, deed: Deed) -> Iterator[Event]:
        """The others take turns, so that neither repeats a line within a stage."""
        if deed.round > 1 and not Chance(self.state.seed, "muse", deed.round).happens(_MUSINGS):
            return
        speakers = [seat for seat in self.state.people if seat != self.seat]
        turn, place = divmod(deed.round + self.state.seed, len(speakers))
        resident = self.schema.resident[speakers[place]]
        stage = self.schema.stage_at(self.state.layout.rounds - deed.round + 1)
        if line := self._dealt(resident.muses.get(stage.id, ()), resident.name, turn):
            yield self.event("spoke", line, {}, Style.SPEECH, resident.name)
