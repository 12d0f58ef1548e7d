"""The state of a game. The rules change only a fresh `copy`, so none changes once handed out."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bunker_tui.engine.chance import Chance
from bunker_tui.games.escape.terms import Ended, Kind, Step, Verb


class Move(NamedTuple):
    """An action in the game's own terms."""

    verb: Verb
    target: str = ""
    """A resident."""
    item: str = ""
    """A thing, a clue, or an option of a dilemma."""
    price: str = ""
    """What an offer would give for the item."""


class Deed(NamedTuple):
    """One entry of the history. It has a verb if a resident chose it."""

    round: int
    kind: Kind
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


class Matter(NamedTuple):
    """Something that has to be answered before the round goes on."""

    step: Step
    waiting: tuple[str, ...]
    seats: tuple[str, ...] = ()
    """Whoever makes the offer, or whoever is in the lift."""
    item: str = ""
    price: str = ""
    bluff: bool = False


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
    danger: str
    games: int
    """Those in which it happened."""
    fatal: int = 0


class Mind(NamedTuple):
    """What a resident remembers of earlier games."""

    games: int = 0
    survived: int = 0
    strategies: tuple[Strategy, ...] = ()
    close_calls: tuple[CloseCall, ...] = ()


@dataclass(slots=True)
class Person:
    trust: dict[str, int]
    notes: dict[str, Note]
    air: int = 0
    stress: int = 0
    reputation: int = 0
    turns: int = 0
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

    def copy(self) -> "Person":
        return Person(
            self.trust.copy(),
            self.notes.copy(),
            self.air,
            self.stress,
            self.reputation,
            self.turns,
            self.suspicion.copy(),
            self.owes.copy(),
            self.grudges.copy(),
            self.robbers,
            self.missing,
            self.tried,
            self.fallbacks,
        )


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
    sealed: dict[str, Move] = field(default_factory=dict)
    matters: tuple[Matter, ...] = ()
    moved: bool = False
    """This round's moves are made, and only its matters are left."""
    attended: bool = False
    """A person has played, so this is no game among bots."""
    progress: str = ""
    still: int = 0
    bonds: tuple[int, ...] = ()
    """All six trusts added up, at the end of each round."""
    ended: Ended | None = None
    survivors: tuple[str, ...] = ()
    history: tuple[Deed, ...] = ()
    minds: dict[str, Mind] = field(default_factory=dict)
    models: tuple[str, ...] = ()

    # Worked out from the rest, and not saved.
    logs: dict[str, tuple[Deed, ...]] = field(default_factory=dict)
    """The history as each resident saw it."""
    lessons: dict[str, dict[str, int]] = field(default_factory=dict)

    def copy(self) -> "State":
        return replace(
            self,
            people={seat: person.copy() for seat, person in self.people.items()},
            holders=self.holders.copy(),
            told=self.told.copy(),
            sealed=self.sealed.copy(),
            logs=self.logs.copy(),
        )

    @property
    def step(self) -> Step:
        if self.ended:
            return Step.OVER
        return self.matters[0].step if self.matters else Step.MOVE

    @property
    def left(self) -> int:
        """Rounds, this one included."""
        return self.layout.rounds - self.round + 1

    def asked(self) -> tuple[str, ...]:
        """The seats that have a choice in this step, made yet or not."""
        if self.ended:
            return ()
        return self.matters[0].waiting if self.matters else tuple(self.people)

    def things(self, seat: str) -> tuple[str, ...]:
        return tuple(sorted([thing for thing, holder in self.holders.items() if holder == seat]))

    def chance(self, seat: str, purpose: str) -> Chance:
        return Chance(self.seed, self.round, seat, purpose)
