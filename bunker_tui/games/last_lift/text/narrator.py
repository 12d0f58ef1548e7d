"""Words deeds for one seat, from what that seat saw of them, so that no secret can leak."""

from collections.abc import Iterator, Mapping, Sequence

from bunker_tui.engine.chance import Chance
from bunker_tui.engine.outcome import WATCHER, Event, Style
from bunker_tui.games.common.events import event
from bunker_tui.games.last_lift.resolving.ledger import PUBLIC, outward, seen_by
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import Deed, State
from bunker_tui.games.last_lift.terms import DeedKind
from bunker_tui.games.last_lift.text.names import Names, gains

_ASIDES = 55
"""How often a resident remarks on a deed that doesn't concern the listener, in percent."""
_MUSINGS = 70
_ALWAYS_REMARKED = (
    *(DeedKind.STARTED, DeedKind.FORCED, DeedKind.RUSHED, DeedKind.BACKED, DeedKind.STAYED),
    *(DeedKind.EXPOSED, DeedKind.MISTAKEN),
)
_VERDICTS = (DeedKind.HEEDED, DeedKind.DOUBTED)


class SeatNarrator:
    """Wordings are dealt like cards, so that none comes twice before all have."""

    def __init__(self, schema: WorldSchema, state: State, seat: str, start: int) -> None:
        self.schema = schema
        self.state = state
        self.seat = seat
        self.names = Names(schema, state.layout.puzzle, seat)
        self.people = {name for name, person in state.people.items() if person.attended}
        """The seats that people hold. Nobody puts words or feelings into those."""
        self.log = [seen for deed in state.history[:start] for seen in self._seen(deed)]

    def tell(self, deed: Deed, unless: Sequence[Deed] = ()) -> Iterator[Event]:
        """The next deed of the history, unless all that the seat saw of it is told already."""
        for seen in self._seen(deed):
            self.log.append(seen)
            if seen not in unless and not self._goes_without_saying(seen):
                facts = self.names.facts(seen)
                yield from self._described(seen, facts)
                if seen.kind != DeedKind.ROUND:
                    yield from self._remarks(seen, facts)
                elif deed is self.state.history[-1]:  # Otherwise there is news enough.
                    yield from self._musing(seen)

    def _seen(self, deed: Deed) -> tuple[Deed, ...]:
        return (deed,) if self.seat == WATCHER else seen_by(deed, self.seat)

    def _goes_without_saying(self, deed: Deed) -> bool:
        match deed.kind:
            case DeedKind.AWAY:  # They are about to be told of the theft itself.
                return self.seat in (deed.seat, WATCHER)
            case DeedKind.RELEASED:
                return self.state.ended is not None
            case DeedKind.MOTIVE:
                return deed.seat in (self.seat, *self.people)
        return deed.kind in _VERDICTS and deed.target in self.people

    def _event(
        self,
        kind: str,
        text: str,
        facts: Mapping[str, str],
        style: Style = Style.STORY,
        speaker: str = "",
    ) -> Event:
        to = self.state.people if self.seat == PUBLIC else [self.seat]
        return event(kind, text, facts, style=style, speaker=speaker, to=to)

    def _dealt(self, lines: Sequence[str], deck: str, count: int) -> str:
        return Chance(self.state.seed, deck).shuffled(lines)[count % len(lines)] if lines else ""

    def _described(self, deed: Deed, facts: dict[str, str]) -> Iterator[Event]:
        schema, kind = self.schema, deed.kind
        effect = schema.deed[kind]
        earlier = [old for old in self.log[:-1] if old.kind == kind]
        lines: Sequence[str] = effect.others
        if self.seat == deed.seat:
            lines = effect.actor or lines
        elif self.seat == deed.target:
            lines = effect.target or lines
        elif self.seat in self.state.people:  # A copy, since what is said aloud keeps the name.
            facts = facts | {"third": schema.say("you")}
        match kind:
            case DeedKind.ROUND:
                yield self._heading(deed, earlier, facts)
            case DeedKind.STAGE:
                lines = next(stage.announce for stage in schema.stage if stage.id == deed.item)
            case DeedKind.HAZARD:
                lines = schema.threat[deed.item].strike
                earlier = [old for old in earlier if old.item == deed.item]
            case DeedKind.POSED:
                yield self._event(kind, schema.dilemma[deed.price].title, {}, Style.HEADING)
                lines = (schema.dilemma[deed.price].text,)
            case DeedKind.SETTLED if joint := schema.dilemma[deed.price].joint:
                result = joint.met if deed.amount else joint.unmet
                lines = (f"{result.text} ({gains(schema, result)})",)
            case DeedKind.ESCAPED:
                yield from self._departure(facts)
                return
        if text := self._dealt(lines, kind, len(earlier)):
            yield self._event(kind, text, facts, Style.NOTE if effect.note else Style.STORY)

    def _heading(self, deed: Deed, earlier: list[Deed], facts: dict[str, str]) -> Event:
        """Also adds the facts of the round's announcement."""
        rounds, threat = self.state.layout.rounds, self.schema.threat[deed.item]
        repeats = sum(old.item == deed.item for old in earlier)
        facts["minutes"] = str((rounds - deed.round + 1) * self.schema.numbers.minutes)
        facts["power"] = str(deed.amount)
        facts["warning"] = self._dealt(threat.warn, deed.item, repeats)
        last = deed.round == rounds
        title = self.schema.say("last_round" if last else "round", round=deed.round, rounds=rounds)
        return self._event(deed.kind, title, {}, Style.HEADING)

    def _departure(self, facts: dict[str, str]) -> Iterator[Event]:
        state, effect = self.state, self.schema.deed[DeedKind.ESCAPED]
        facts["riders"] = self.names.all(state.survivors)
        facts["behind"] = self.names.all(s for s in state.people if s not in state.survivors)
        lines = effect.target if self.seat in state.people else effect.others
        if self.seat in state.survivors:
            lines = effect.actor
        yield self._event(DeedKind.ESCAPED, self._dealt(lines, DeedKind.ESCAPED, 0), facts)
        for rider in state.survivors:
            if rider != self.seat:
                epilogue = self._dealt(self.schema.resident[rider].epilogue, rider, 0)
                yield self._event(DeedKind.ESCAPED, epilogue, facts)

    def _remarks(self, deed: Deed, facts: dict[str, str]) -> Iterator[Event]:
        """What the bots in a deed say about it."""
        kind, index = outward(deed).kind, len(self.log) - 1
        for speaker, answering in ((deed.seat, False), (deed.target, True)):
            if speaker in ("", self.seat, *self.people):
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
                # Silence is better than a line said twice.
                line = self._dealt(lines, f"{speaker}/{kind}", said) if said < len(lines) else ""
            else:
                continue
            if line:
                yield self._event("spoke", line, facts, Style.SPEECH, resident.name)

    def _remarked(self, index: int, answering: bool) -> bool:
        deed = self.log[index]
        if self.seat in (deed.seat, deed.target) or deed.kind in _ALWAYS_REMARKED:
            return True
        return Chance(self.state.seed, "aside", index, answering).happens(_ASIDES)

    def _musing(self, deed: Deed) -> Iterator[Event]:
        """The bots take turns, so that neither repeats a line within a stage."""
        seed = self.state.seed
        speakers = [seat for seat in self.state.people if seat not in (self.seat, *self.people)]
        if speakers and (deed.round == 1 or Chance(seed, "muse", deed.round).happens(_MUSINGS)):
            turn, place = divmod(deed.round + seed, len(speakers))
            resident = self.schema.resident[speakers[place]]
            stage = self.schema.stage_at(self.state.layout.rounds - deed.round + 1)
            if line := self._dealt(resident.muses.get(stage.id, ()), resident.name, turn):
                yield self._event("spoke", line, {}, Style.SPEECH, resident.name)
