"""Enters deeds in the history: what each does to trust, and how much of it each resident sees."""

from bunker_tui.games.last_lift.schema import Effect, WorldSchema
from bunker_tui.games.last_lift.state import Deed, LiftMove, Promise, State
from bunker_tui.games.last_lift.terms import BACKING, Conduct, DeedKind, LiftVerb

MOST_REPUTATION = 10
PUBLIC = "public"
"""In place of a seat: someone who sees only what all three residents see."""

_PASSES_FOR = {
    DeedKind.LIED: (DeedKind.SHARED, LiftVerb.SHARE),
    DeedKind.BLUFFED: (DeedKind.OFFERED, LiftVerb.OFFER),
    DeedKind.CHEATED: (DeedKind.TRADED, LiftVerb.ACCEPT),
    DeedKind.FOBBED: (DeedKind.GRANTED, LiftVerb.ACCEPT),
    DeedKind.FEIGNED: (DeedKind.GAVE_IN, LiftVerb.ACCEPT),
}
_OUT_OF_SIGHT = frozenset({DeedKind.WAITED, DeedKind.FOUND, DeedKind.MISSED, DeedKind.CHECKED})
_PRIVATE = frozenset(
    {
        DeedKind.LEARNED,
        DeedKind.CONFIRMED,
        DeedKind.LAPSED,
        DeedKind.NEEDLESS,
        DeedKind.GUESSED,
        DeedKind.HEEDED,
        DeedKind.DOUBTED,
    }
)
_WHISPERS = frozenset({DeedKind.WARNED, DeedKind.TESTIFIED, DeedKind.INFORMED})
UNSEEN_THEFTS = frozenset({DeedKind.STOLE, DeedKind.PEEKED})
_FORCE = frozenset({DeedKind.SIPHONED, DeedKind.CAUGHT, DeedKind.CONVICTED, DeedKind.RUSHED})
_SECRET = frozenset({*_PASSES_FOR, *_OUT_OF_SIGHT, *_PRIVATE, *_WHISPERS, *UNSEEN_THEFTS})


def seen_by(deed: Deed, seat: str) -> tuple[Deed, ...]:
    """A deed as it looked to one resident. Views and the log are built from this alone."""
    if deed.kind not in _SECRET or seat == deed.seat:
        return (deed,)
    if deed.kind in _PASSES_FOR:
        return (outward(deed),)
    if deed.kind in _PRIVATE:
        return ()
    if deed.kind in _OUT_OF_SIGHT:
        return (Deed(deed.round, DeedKind.AWAY, deed.seat),)
    if deed.kind in _WHISPERS:
        overseen = Deed(deed.round, DeedKind.WHISPERED, deed.seat, "", deed.target)
        return (deed if seat == deed.target else overseen,)
    # The third resident sees a theft. Its victim sees only who is absent, and later the loss.
    return () if seat in (deed.target, PUBLIC) else (deed,)


def outward(deed: Deed) -> Deed:
    """A lie as the honest deed that it passes for."""
    if deed.kind not in _PASSES_FOR:
        return deed
    kind, verb = _PASSES_FOR[deed.kind]
    return deed._replace(kind=kind, verb=verb)


class Ledger:
    """Changes a state that nobody else has yet."""

    def __init__(self, schema: WorldSchema, state: State) -> None:
        self.schema = schema
        self.state = state
        self.numbers = schema.numbers
        self.puzzle = schema.puzzle[state.layout.puzzle]

    def did(self, seat: str, move: LiftMove, kind: DeedKind, amount: int = 0) -> None:
        """Enters a deed that a resident chose."""
        self.enter(kind, seat, move.target, move.item, move.price, amount, move.verb)

    def enter(
        self,
        kind: DeedKind,
        seat: str = "",
        target: str = "",
        item: str = "",
        price: str = "",
        amount: int = 0,
        verb: str = "",
    ) -> None:
        """Adds a deed to the history and the logs, and applies its effect."""
        state = self.state
        effect = self.schema.deed[kind]
        trust = 0
        if seat and effect.stress:
            self.stress(seat, effect.stress)
        if seat and effect.sort:
            # Until it is found out, a lie earns what the truth would have.
            seeming = self.schema.deed[_PASSES_FOR[kind][0]] if kind in _PASSES_FOR else effect
            trust = self._relate(seeming, seat, target)
        deed = Deed(state.round, kind, seat, verb, target, item, price, amount, trust)
        state.history += (deed,)
        secret, logs = kind in _SECRET, state.logs
        for viewer in logs:
            logs[viewer] += seen_by(deed, viewer) if secret else (deed,)
        if state.promises and target and _is_open_wrong(effect):
            self._end_promises(seat, target, kind)

    def withdraw(self, seat: str, target: str, item: str) -> bool:
        """Takes a promise or a threat off the books, and returns whether there was one."""
        before = self.state.promises
        self.state.promises = tuple([each for each in before if each[:3] != (seat, target, item)])
        return len(self.state.promises) < len(before)

    def release(self, seat: str, target: str) -> None:
        """Frees a resident from all that they have promised another."""
        for promise in self.state.promises:
            if promise[:2] == (seat, target) and promise.item:
                self.withdraw(*promise[:3])
                self.enter(DeedKind.RELEASED, seat, target, promise.item)

    def break_promise(self, seat: str, target: str, item: str, verb: str = "") -> None:
        self.withdraw(seat, target, item)
        self.state.people[seat].broken += 1
        self.enter(DeedKind.BROKE, seat, target, item, verb=verb)

    def air(self, seat: str, change: int) -> None:
        person = self.state.people[seat]
        person.air = max(0, min(self.numbers.most_air, person.air + change))

    def stress(self, seat: str, change: int) -> None:
        person = self.state.people[seat]
        person.stress = max(0, min(self.numbers.most_stress, person.stress + change))

    def power(self, change: int) -> None:
        self.state.power = _percent(self.state.power + change)

    def suspect(self, seat: str, other: str, change: int) -> None:
        suspicion = self.state.people[seat].suspicion
        suspicion[other] = _percent(suspicion.get(other, 0) + change)

    def hand(self, thing: str, holder: str) -> None:
        """Moves a thing in plain sight."""
        self.state.holders[thing] = holder
        for person in self.state.people.values():
            if thing in person.missing:
                person.missing = tuple(lost for lost in person.missing if lost != thing)

    def others(self, *seats: str) -> tuple[str, ...]:
        return tuple([seat for seat in self.state.people if seat not in seats])

    def _end_promises(self, seat: str, victim: str, kind: DeedKind) -> None:
        """A wrong done in the open breaks a pact, frees its victim, and makes a threat good."""
        promises = self.state.promises
        if kind in _FORCE and self.withdraw(seat, victim, ""):
            self.state.people[seat].menace += 1
            self.enter(DeedKind.CARRIED_OUT, seat, victim)
        if Promise(seat, victim, BACKING) in promises:
            self.break_promise(seat, victim, BACKING)
        self.release(victim, seat)

    def _relate(self, effect: Effect, seat: str, target: str) -> int:
        """Applies an effect, and returns the change in the target's trust, or a witness's."""
        actor = self.state.people[seat]
        reputation = actor.reputation + effect.reputation
        actor.reputation = max(-MOST_REPUTATION, min(MOST_REPUTATION, reputation))
        moved = 0
        if effect.witness:
            for witness in self.others(seat, target):
                moved = self._trust(witness, seat, effect.witness)
        if not target:
            return moved
        self._trust(seat, target, effect.returned)
        self.stress(target, effect.upset)
        if effect.suspicion:
            self.suspect(target, seat, effect.suspicion)
        if effect.about:
            (third,) = self.others(seat, target)
            self._trust(target, third, effect.about)
            self.suspect(target, third, -effect.about)
        if effect.debt:
            self._indebt(target, seat, effect.debt)
        if _is_open_wrong(effect):
            grudges = self.state.people[target].grudges
            grudges[seat] = grudges.get(seat, 0) + 1
            self.state.people[target].owes.pop(seat, None)
        return self._trust(target, seat, effect.trust)

    def _trust(self, seat: str, other: str, change: int) -> int:
        person = self.state.people[seat]
        if change > 0 and other in person.grudges:
            change //= 2
        before = person.trust[other]
        person.trust[other] = _percent(before + change)
        return person.trust[other] - before

    def _indebt(self, debtor: str, creditor: str, favours: int) -> None:
        """A favour first pays off one that was owed the other way."""
        mine, theirs = self.state.people[debtor].owes, self.state.people[creditor].owes
        balance = mine.pop(creditor, 0) - theirs.pop(debtor, 0) + favours
        if balance > 0:
            mine[creditor] = balance
        elif balance < 0:
            theirs[debtor] = -balance


def _is_open_wrong(effect: Effect) -> bool:
    """Whether it is a betrayal that its target knows of."""
    return effect.trust < 0 and effect.stance == Conduct.BETRAY


def _percent(value: int) -> int:
    return 0 if value < 0 else 100 if value > 100 else value
