"""A bot scores each move by its personality's weights and its own view, and makes the best."""

from collections.abc import Iterator

from bunker_tui.engine.action import Action
from bunker_tui.engine.chance import Chance
from bunker_tui.games.escape import learning, odds
from bunker_tui.games.escape.actions import BOT, to_action
from bunker_tui.games.escape.legality import refusal
from bunker_tui.games.escape.schema import Book
from bunker_tui.games.escape.state import Matter, Move
from bunker_tui.games.escape.terms import MISSING, STORE, Kind, Step, Verb
from bunker_tui.games.escape.view import AnyView, LiftView

Scored = Iterator[tuple[float, Move]]

_WHIM = 24
"""The most that chance adds to a score, so that close calls go either way."""
_RECENT = 14
"""How far back in its log a bot looks for what it has just tried."""
_SNUBS = (Kind.REFUSED, Kind.CAUGHT, Kind.ACCUSED, Kind.TALKED, Kind.HELPED, Kind.RECONCILED)


def decide(book: Book, view: AnyView, seed: int) -> Action:
    assert isinstance(view, LiftView)
    chance = Chance(seed, view.round, view.seat, "bot", len(view.log))
    nature = book.resident[view.seat]
    if chance.happens(nature.overthinks) and view.left > 1:
        frozen = Move(Verb.OVERTHINK)
        if refusal(book, view, frozen) is None:
            return to_action(view.seat, frozen, BOT)
    weights, whim = nature.weights, chance.fraction
    scored = [
        (score + weights.get(move.verb, 0) + whim() * _WHIM, move)
        for score, move in Judgement(book, view).options()
    ]
    if view.lessons:
        where, sway = learning.situation(book, view), view.lessons.get
        scored = [
            (
                score
                + sway(learning.key(where, move), 0)
                + sway(learning.key(learning.ANY, move), 0),
                move,
            )
            for score, move in scored
        ]
    scored.sort(reverse=True)
    best = next(move for _, move in scored if refusal(book, view, move) is None)
    return to_action(view.seat, best, BOT)


class Judgement:
    """What the situation adds to each move, whoever is in it. A score of 50 is worth a round."""

    def __init__(self, book: Book, view: LiftView) -> None:
        self.book = book
        self.view = view
        self.nature = book.resident[view.seat]
        self.puzzle = book.puzzle[view.puzzle]
        scarcity = book.scarcity[view.scarcity]
        # From 0 to about 40: how short air, time and stores are.
        self.want = scarcity.want + 20 * view.round / scarcity.rounds + 2 * max(0, 4 - view.air)

    def options(self) -> Scored:
        matter = self.view.matter
        if matter is None:
            yield from self._alone()
            for other in self.view.others:
                yield from self._getting(other)
                yield from self._giving(other)
        else:
            yield from _ANSWERS[matter.step](self, matter)

    def warmth(self, other: str) -> float:
        """About -40 to 40: trust, favours, reputation and history together."""
        view = self.view
        return (
            0.6 * (view.trust[other] - 50)
            + 5 * view.owes.get(other, 0)
            + 1.5 * view.others[other].reputation
            - 0.1 * view.suspicion.get(other, 0)
            - 6 * view.grudges.get(other, 0)
        )

    def worth(self, item: str) -> float:
        """Of having it, to this resident."""
        view, puzzle = self.view, self.puzzle
        if item in puzzle.clue:
            return 0 if item in view.notes else 20 + (100 - puzzle.guess) / 3
        thing = self.book.thing[item]
        if thing.part or thing.spare:
            others = [held for held in view.inventory if held != item]
            before = odds.readiness(self.book, puzzle, others, len(puzzle.clue))
            after = odds.readiness(self.book, puzzle, [*others, item], len(puzzle.clue))
            return 55 * (after - before) / after + 8
        return self.nature.likes.get(item, 10) + thing.air * max(0, 5 - view.air)

    def _cost(self, item: str, other: str) -> float:
        """Of parting with it. A clue is not lost, but it brings a rival nearer to the lift."""
        if item not in self.puzzle.clue:
            return self.worth(item) + 8
        return (8 + 9 * len(self.view.told[other])) / self.view.capacity

    def _alone(self) -> Scored:
        book, view, puzzle = self.book, self.view, self.puzzle
        yield 10 + 9 * max(0, 4 - view.air) + max(view.suspicion.values(), default=0) / 5, _WAIT
        for thing, place in sorted(view.places.items()):
            if place == STORE:
                yield 12 + self.worth(thing), Move(Verb.TAKE, item=thing)
        if len(view.notes) < len(puzzle.clue):
            yield 10 + odds.search_chance(book, view.scarcity, view.inventory) / 2, _SEARCH
        doubts = [-self.warmth(note.source) for note in view.notes.values() if not note.sure]
        if doubts:
            yield 22 + 8 * len(doubts) + max(doubts), _CHECK
        ready = odds.readiness(book, puzzle, view.inventory, len(view.notes))
        if puzzle.crank and view.power < 95:
            yield 8 + ready / 3 + 2 * view.air + self.want / 2, _CRANK
        # The chance that a start must have falls to nothing as the last round nears.
        bar = self.nature.nerve * min(1, (view.left - 1) / 5)
        last = 60 * (view.left == 1)
        start = odds.start_chance(ready, view.power)
        yield (60 + last + start if start >= bar else start - bar), _ESCAPE
        force = odds.force_chance(book, view.inventory)
        yield (30 + last + force if force >= bar else force - bar) + last / 2, _FORCE

    def _getting(self, other: str) -> Scored:
        view = self.view
        warmth, seems = self.warmth(other), view.others[other]
        hope = 7 * (seems.regard - 2) + 4 * seems.owes - self._lately(other, Kind.REFUSED)
        ruthless = self.want * self.nature.grasp / 100 - warmth / 2
        theirs = [t for t, place in sorted(view.places.items()) if place in (other, MISSING)]
        lacking = [clue for clue in view.told[other] if clue not in view.notes]
        mine = [clue for clue in self.puzzle.clue if clue in view.notes]
        prices = [*(clue for clue in mine if clue not in view.told[other]), *view.inventory]
        price = min(prices, key=lambda item: self._cost(item, other), default="")
        for item in (*lacking, *theirs):
            worth = self.worth(item)
            if worth < 25:
                continue
            caught = self._lately(other, Kind.CAUGHT)
            yield worth * 0.8 + ruthless - caught, Move(Verb.STEAL, other, item)
            if item not in lacking and self.book.thing[item].part:
                worth -= 25  # Few would give a part away.
            yield worth * 0.7 + hope * 1.5, Move(Verb.ASK, other, item)
            if price:
                deal = worth + hope + warmth / 3
                yield deal + 10 - self._cost(price, other) / 2, Move(Verb.OFFER, other, item, price)
                yield deal + ruthless / 2 - 10, Move(Verb.BLUFF, other, item, price)
        if view.air < 5:
            yield 8 * (5 - view.air) + 2 * seems.air + ruthless, Move(Verb.SIPHON, other)
        if suspicion := view.suspicion.get(other, 0):
            lost = 20 * (MISSING in view.places.values())
            known = 25 * (other in view.grudges)
            yield suspicion * 0.6 + lost - known, Move(Verb.ACCUSE, other)

    def _giving(self, other: str) -> Scored:
        view = self.view
        warmth, seems = self.warmth(other), view.others[other]
        generous = warmth * 0.7 - self.want * self.nature.grasp / 200
        for clue in self.puzzle.clue:
            if clue in view.notes and clue not in view.told[other]:
                yield 35 + generous - self._cost(clue, other), Move(Verb.SHARE, other, clue)
                yield 8 * len(view.told[other]) - generous, Move(Verb.LIE, other, clue)
        if seems.air < 5 and view.air > 1:
            need = 6 * (5 - seems.air) + 2 * view.air - self._lately(other, Kind.HELPED)
            yield need + generous, Move(Verb.HELP, other)
        for thing in view.inventory:
            if self.book.thing[thing].air and seems.air < view.air - 2:
                yield 25 + generous, Move(Verb.GIVE, other, thing)
        if other in view.grudges or seems.grudge:
            yield 30 - self._lately(other, Kind.RECONCILED), Move(Verb.RECONCILE, other)
        else:
            distant = 4 * (4 - seems.regard) - self._lately(other, Kind.TALKED)
            yield 14 + distant + view.stress, Move(Verb.TALK, other)

    def _lately(self, other: str, kind: Kind) -> int:
        """A penalty for each time that this has just passed between the two."""
        if self._recent is None:
            seat = self.view.seat
            self._recent = [
                (deed.kind, deed.seat if deed.kind == Kind.REFUSED else deed.target)
                for deed in self.view.log[-_RECENT:]
                if deed.kind in _SNUBS
                and seat == (deed.target if deed.kind == Kind.REFUSED else deed.seat)
            ]
        return 18 * self._recent.count((kind, other))

    _recent: list[tuple[Kind, str]] | None = None

    def _offer(self, matter: Matter) -> Scored:
        (other,) = matter.seats
        warmth = self.warmth(other)
        gain = self.worth(matter.price) * 0.8 if matter.price else 0
        selfish = self.want * self.nature.grasp / 200
        yield gain - self._cost(matter.item, other) + warmth - selfish, Move(Verb.ACCEPT)
        yield gain - 25 - warmth / 3 + selfish, Move(Verb.CHEAT)
        yield 0, Move(Verb.REFUSE)

    def _claim(self, matter: Matter) -> Scored:
        rivals = [seat for seat in matter.waiting if seat != self.view.seat]
        yield self.worth(matter.item), Move(Verb.INSIST)
        yield 25 + min(map(self.warmth, rivals)), Move(Verb.YIELD)

    def _dilemma(self, matter: Matter) -> Scored:
        mine, view = self.nature.appeal, self.view
        warmth = sum(map(self.warmth, view.others)) / len(view.others)
        for name, option in self.book.dilemma[matter.item].option.items():
            its = option.appeal
            score = its.reason * mine.reason + its.care * mine.care + its.safety * mine.safety
            pinch = 3 * option.air * max(0, 4 - view.air)
            yield score + pinch + its.care * warmth / 6, Move(Verb.CHOOSE, item=name)

    def _invite(self, matter: Matter) -> Scored:
        for other in self.view.others:
            yield 2 * self.warmth(other), Move(Verb.INVITE, other)

    def _gate(self, matter: Matter) -> Scored:
        warmth = self.warmth(matter.seats[-1])
        yield 2 * self.view.air - warmth, Move(Verb.RUSH)
        yield warmth, Move(Verb.BACK)
        yield 0, Move(Verb.STAY)


_WAIT, _SEARCH, _CHECK, _CRANK, _ESCAPE, _FORCE = map(
    Move, (Verb.WAIT, Verb.SEARCH, Verb.CHECK, Verb.CRANK, Verb.ESCAPE, Verb.FORCE)
)
_ANSWERS = {
    Step.OFFER: Judgement._offer,
    Step.CLAIM: Judgement._claim,
    Step.DILEMMA: Judgement._dilemma,
    Step.INVITE: Judgement._invite,
    Step.GATE: Judgement._gate,
}
