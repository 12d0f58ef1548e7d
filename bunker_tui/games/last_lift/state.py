"""The state of a game. The rules change only a fresh `copy`, so none changes once handed out."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import NamedTuple

from bunker_tui.engine.chance import Chance
from bunker_tui.games.common.deltas import DERIVED
from bunker_tui.games.last_lift.terms import DeedKind, Ended, LiftStep, LiftVerb

_MOVE, _OVER = LiftStep.MOVE, LiftStep.OVER


class LiftMove(NamedTuple):
    """An action in the game's own terms."""

    verb: LiftVerb
    target: str = ""
    """A resident."""
    item: str = ""
    """A thing, a clue, a favour, or an option of a dilemma."""
    price: str = ""
    """What an offer would give for the item."""


class Deed(NamedTuple):
    """One entry of the history. It has a verb if a resident chose it."""

    round: int
    kind: DeedKind
    seat: str = ""
    verb: str = ""
    target: str = ""
    item: str = ""
    price: str = ""
    amount: int = 0
    trust: int = 0
    """How far it moved the target's trust in the seat."""


class Note(NamedTuple):
    """A clue as someone has it."""

    source: str
    value: int = 0
    sure: bool = False


class PendingDecision(NamedTuple):
    """Something that has to be answered before the round goes on."""

    step: LiftStep
    waiting: tuple[str, ...]
    seats: tuple[str, ...] = ()
    """Whoever makes the offer, or whoever is in the lift."""
    item: str = ""
    price: str = ""
    bluff: bool = False
    verb: str = ""
    """The move that raised it, unless that was a plain offer or request."""
    rivals: tuple[str, ...] = ()
    """For a bid: everyone who still claims the thing."""


class Promise(NamedTuple):
    """A promise or a threat that is still open. All three residents heard it."""

    seat: str
    target: str
    item: str = ""
    """What was promised. A threat has none."""
    due: int = 0
    """The round in which it falls due. Backing has none: it is due at the gate."""


class Layout(NamedTuple):
    """What the seed fixed before the first round."""

    puzzle: str
    scarcity: str
    rounds: int
    answers: dict[str, int]
    holdings: dict[str, tuple[str, ...]]
    threats: tuple[str, ...]
    dilemmas: tuple[str, ...] = ()


class Strategy(NamedTuple):
    """How often making a move in a situation was followed by getting out."""

    situation: str
    move: str
    tries: int
    survived: int = 0


class CloseCall(NamedTuple):
    """How often a danger was met, and how often the resident then died."""

    danger: str
    games: int
    """Those in which it happened."""
    fatal: int = 0


class ResidentMemory(NamedTuple):
    """What a resident remembers of earlier games."""

    games: int = 0
    survived: int = 0
    strategies: tuple[Strategy, ...] = ()
    close_calls: tuple[CloseCall, ...] = ()


@dataclass(slots=True)
class Person:
    """One resident's part of the state."""

    trust: dict[str, int]
    notes: dict[str, Note]
    air: int = 0
    stress: int = 0
    reputation: int = 0
    turns: int = 0
    attended: bool = False
    """A person has moved in this seat."""
    suspicion: dict[str, int] = field(default_factory=dict)
    owes: dict[str, int] = field(default_factory=dict)
    grudges: dict[str, int] = field(default_factory=dict)
    """Betrayals by each other resident that this one knows of, and has not forgiven."""
    robbers: tuple[str, ...] = ()
    """Who has robbed this resident unseen. A secret from them."""
    missing: tuple[str, ...] = ()
    """Their stolen things, which they can't place."""
    tried: tuple[str, ...] = ()
    """For one who learns: each situation and move of this game."""
    fallbacks: tuple[int, ...] = ()
    """For a model's seat: the round of each choice that the bot made in its place."""
    broken: int = 0
    """Promises that they have broken."""
    menace: int = 0
    """Threats that they carried out, less those that they did not."""
    said: tuple[tuple[int, str, str], ...] = ()
    """The round, verb and target of each free word that they have had."""

    def copy(self) -> "Person":
        person = Person(*_person_fields(self))
        person.trust, person.notes = self.trust.copy(), self.notes.copy()
        person.suspicion, person.owes = self.suspicion.copy(), self.owes.copy()
        person.grudges = self.grudges.copy()
        return person


@dataclass(slots=True)
class State:
    capacity: int
    layout: Layout
    people: dict[str, Person]
    holders: dict[str, str]
    """Each thing's one place: a seat, STORE or GONE."""
    told: dict[str, tuple[str, ...]]
    """The clues that each resident is known by all to have."""
    seed: int = 0
    round: int = 0
    power: int = 0
    sealed: dict[str, LiftMove] = field(default_factory=dict)
    matters: tuple[PendingDecision, ...] = ()
    """The decisions that the round waits for, in order."""
    proposals: tuple[PendingDecision, ...] = ()
    """Pacts that wait for an answer, while the third resident may go on choosing a move."""
    promises: tuple[Promise, ...] = ()
    moved: bool = False
    """This round's moves are made, and only its decisions are left."""
    live: bool = False
    """The lift has been announced as ready to try."""
    progress: int = 0
    still: int = 0
    bonds: tuple[int, ...] = ()
    """All six trusts added up, at the end of each round."""
    ended: Ended | None = None
    survivors: tuple[str, ...] = ()
    history: tuple[Deed, ...] = ()
    minds: dict[str, ResidentMemory] = field(default_factory=dict)
    models: tuple[str, ...] = ()

    logs: dict[str, tuple[Deed, ...]] = field(default_factory=dict, metadata=DERIVED)
    """The history as each resident saw it."""
    lessons: dict[str, dict[str, int]] = field(default_factory=dict, metadata=DERIVED)
    drawn: bool = field(default=False, metadata=DERIVED)
    """Nobody chose the seed."""

    def copy(self, *seats: str) -> "State":
        """One that may be changed, though among its people only the seats named."""
        state = State(*_state_fields(self))
        state.people, state.sealed = self.people.copy(), self.sealed.copy()
        state.holders, state.told = self.holders.copy(), self.told.copy()
        state.logs = self.logs.copy()
        for seat in seats:
            state.people[seat] = self.people[seat].copy()
        return state

    @property
    def step(self) -> LiftStep:
        if self.ended:
            return _OVER
        return self.matters[0].step if self.matters else _MOVE

    @property
    def left(self) -> int:
        """Rounds, this one included."""
        return self.layout.rounds - self.round + 1

    @property
    def shown_seed(self) -> int | None:
        """A drawn seed is kept until the end, since every secret and chance follows from it."""
        return None if self.drawn and not self.ended else self.seed

    def asked(self) -> tuple[str, ...]:
        """The seats that have a choice in this step, made yet or not."""
        if self.ended:
            return ()
        return self.matters[0].waiting if self.matters else tuple(self.people)

    def decision_for(self, seat: str) -> PendingDecision | None:
        """A pact that is put to the seat, or else what the whole round waits for."""
        for proposal in self.proposals:
            if seat in proposal.waiting:
                return proposal
        return self.matters[0] if self.matters else None

    def things(self, seat: str) -> tuple[str, ...]:
        return tuple(sorted([thing for thing, holder in self.holders.items() if holder == seat]))

    def chance(self, seat: str, purpose: str) -> Chance:
        return Chance(self.seed, self.round, seat, purpose)


# Several times faster than `dataclasses.replace`, and every action makes a copy.
_person_fields = attrgetter(*(field.name for field in fields(Person)))
_state_fields = attrgetter(*(field.name for field in fields(State)))
