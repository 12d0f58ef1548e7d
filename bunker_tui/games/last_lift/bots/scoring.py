"""What the situation is worth to each move, whoever is in it. About 40 is worth a round."""

from functools import lru_cache

from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.bots.learning import NERVE
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import PendingDecision
from bunker_tui.games.last_lift.terms import MISSING, STORE, DeedKind, LiftStep, LiftVerb
from bunker_tui.games.last_lift.view import LiftView

Option = tuple[float, LiftVerb, str, str, str]
"""A score, then the fields of a LiftMove. Plain, since a batch run weighs millions."""

_RECENT = 14
"""How far back in its log a bot looks for what it has just tried."""
_AGAIN = 18
"""What a move loses for each time that it has just been tried."""
_WORTH_A_ROUND = 25

# Python 3.11 looks an enum's member up several times slower than a module's name.
_REFUSED, _CAUGHT, _HELPED, _TALKED = (
    DeedKind.REFUSED,
    DeedKind.CAUGHT,
    DeedKind.HELPED,
    DeedKind.TALKED,
)
_WAIT, _TAKE, _SEARCH, _ESCAPE, _FORCE = (
    LiftVerb.WAIT,
    LiftVerb.TAKE,
    LiftVerb.SEARCH,
    LiftVerb.ESCAPE,
    LiftVerb.FORCE,
)
_STEAL, _ASK, _OFFER, _BLUFF = LiftVerb.STEAL, LiftVerb.ASK, LiftVerb.OFFER, LiftVerb.BLUFF
_SHARE, _LIE, _HELP, _TALK = LiftVerb.SHARE, LiftVerb.LIE, LiftVerb.HELP, LiftVerb.TALK
_ATTEMPTS = frozenset({_CAUGHT, _HELPED, _TALKED, DeedKind.RECONCILED})


class ValueCache:
    """What things are worth to a resident. It depends on little, so it is worked out once."""

    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema
        self.worths = lru_cache(maxsize=512)(self._worths)
        self.chances = lru_cache(maxsize=512)(self._chances)

    def _worths(self, seat: str, puzzle_id: str, things: tuple[str, ...]) -> dict[str, float]:
        schema, puzzle = self.schema, self.schema.puzzle[puzzle_id]
        worths = dict.fromkeys(puzzle.clue, 20 + (100 - puzzle.guess) / 3)
        for name, thing in schema.thing.items():
            if thing.part or thing.spare:
                rest = [held for held in things if held != name]
                before = odds.readiness(schema, puzzle, rest, len(puzzle.clue))
                after = odds.readiness(schema, puzzle, [*rest, name], len(puzzle.clue))
                worths[name] = 8 + 55 * (after - before) / max(1, after)
            else:
                worths[name] = schema.resident[seat].likes.get(name, 10)
        return worths

    def _chances(
        self, puzzle: str, scarcity: str, things: tuple[str, ...], clues: int
    ) -> tuple[int, int, int]:
        """Of starting the lift at full power, of forcing it, and of finding a clue."""
        schema = self.schema
        ready = odds.readiness(schema, schema.puzzle[puzzle], things, clues)
        return (
            ready,
            odds.force_chance(schema, things),
            odds.search_chance(schema, scarcity, things),
        )


class MoveScorer:
    def __init__(self, values: ValueCache, view: LiftView) -> None:
        schema = self.schema = values.schema
        self.values = values
        self.view = view
        self.nature = schema.resident[view.seat]
        self.worth = values.worths(view.seat, view.puzzle, view.inventory)
        self.breathless = 4 - view.air if view.air < 4 else 0
        scarcity = schema.scarcity[view.scarcity]
        want = scarcity.want + 20 * view.round / scarcity.rounds + 2 * self.breathless
        self.greed = want * self.nature.grasp / 100
        """From 0 to about 40: how far short air, time and stores tempt this resident."""

    def options(self) -> list[Option]:
        view = self.view
        if view.decision:
            answers = _ANSWERS[view.decision.step](self, view.decision)
            return [(score, verb, target, item, "") for score, verb, target, item in answers]
        seat = view.seat
        lately = [
            (deed.kind, deed.target) if deed.seat == seat else (deed.kind, deed.seat)
            for deed in view.log[-_RECENT:]
            if (deed.kind in _ATTEMPTS and deed.seat == seat)
            or (deed.kind == _REFUSED and deed.target == seat)
        ]
        places, clues = sorted(view.places.items()), sorted(view.notes)
        options = self._alone(places)
        for other in view.others:
            warmth = self.warmth(other)
            untold = [clue for clue in clues if clue not in view.told[other]]
            self._getting(options, other, warmth, lately, places, untold)
            self._giving(options, other, warmth, lately, untold)
        return options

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

    def _cost(self, item: str, other: str) -> float:
        """Of parting with it. A clue is not lost, but it brings a rival nearer to the lift."""
        if item in self.view.notes:
            return (8 + 9 * len(self.view.told[other])) / self.view.capacity
        return self.worth[item] + 8

    def _alone(self, places: list[tuple[str, str]]) -> list[Option]:
        view, puzzle = self.view, self.schema.puzzle[self.view.puzzle]
        ready, force, search = self.values.chances(
            view.puzzle, view.scarcity, view.inventory, len(view.notes)
        )
        wary = sum(view.suspicion.values()) / 6
        options: list[Option] = [(10 + 9 * self.breathless + wary, _WAIT, "", "", "")]
        for thing, place in places:
            if place == STORE:
                need = self.breathless and self.breathless * self.schema.thing[thing].air
                options.append((12 + self.worth[thing] + need, _TAKE, "", thing, ""))
        if len(view.notes) < len(puzzle.clue):
            options.append((10 + search / 2, _SEARCH, "", "", ""))
        if doubts := [-self.warmth(note.source) for note in view.notes.values() if not note.sure]:
            options.append((22 + 8 * len(doubts) + max(doubts), LiftVerb.CHECK, "", "", ""))
        if puzzle.crank and view.power < 95:
            options.append((8 + ready / 3 + 2 * view.air + view.round, LiftVerb.CRANK, "", "", ""))
        # The chance that a start must have falls to nothing as the last round nears.
        bar = (self.nature.nerve + view.lessons.get(NERVE, 0)) * min(1, (view.left - 1) / 4)
        last = 90 * (view.left == 1)
        if (start := odds.start_chance(ready, view.power)) >= bar:
            options.append((60 + last + start, _ESCAPE, "", "", ""))
        if force >= bar:
            options.append((45 + last + force, _FORCE, "", "", ""))
        return options

    def _getting(
        self,
        options: list[Option],
        other: str,
        warmth: float,
        lately: list[tuple[DeedKind, str]],
        places: list[tuple[str, str]],
        untold: list[str],
    ) -> None:
        view, worths, seems = self.view, self.worth, self.view.others[other]
        ruthless = self.greed - warmth / 2
        wanted = [clue for clue in view.told[other] if clue not in view.notes]
        for thing, place in places:
            if place in (other, MISSING) and worths[thing] >= _WORTH_A_ROUND:
                wanted.append(thing)
        if wanted:
            hope = (
                7 * (seems.regard - 2) + 4 * seems.owes - _AGAIN * lately.count((_REFUSED, other))
            )
            stealth = ruthless - _AGAIN * lately.count((_CAUGHT, other))
            prices = untold or sorted(view.inventory, key=worths.__getitem__)
            for item in wanted:
                worth = worths[item]
                options.append((worth * 0.8 + stealth, _STEAL, other, item, ""))
                if item in view.places:
                    worth -= 20  # Few would part with a thing that is worth having.
                options.append((worth * 0.7 + hope * 1.5, _ASK, other, item, ""))
                if prices:
                    deal, price = worth + hope + warmth / 3, prices[0]
                    fair = deal + 10 - self._cost(price, other) / 2
                    options.append((fair, _OFFER, other, item, price))
                    options.append((deal + ruthless / 2 - 10, _BLUFF, other, item, price))
        if self.breathless:
            gain = 8 * self.breathless + 2 * seems.air
            options.append((gain + ruthless, LiftVerb.SIPHON, other, "", ""))
        if suspicion := view.suspicion.get(other, 0):
            stakes = 20 * (MISSING in view.places.values()) - 25 * (other in view.grudges)
            options.append((suspicion * 0.6 + stakes, LiftVerb.ACCUSE, other, "", ""))

    def _giving(
        self,
        options: list[Option],
        other: str,
        warmth: float,
        lately: list[tuple[DeedKind, str]],
        untold: list[str],
    ) -> None:
        view, seems = self.view, self.view.others[other]
        generous = warmth * 0.7 - self.greed / 2
        for clue in untold[:1]:
            options.append((35 + generous - self._cost(clue, other), _SHARE, other, clue, ""))
            options.append((8 * len(view.told[other]) - generous, _LIE, other, clue, ""))
        if seems.air < 5 and view.air > 1:
            need = 6 * (5 - seems.air) + 2 * view.air - _AGAIN * lately.count((_HELPED, other))
            options.append((need + generous, _HELP, other, "", ""))
            for thing in view.inventory:
                if self.schema.thing[thing].air and seems.air < view.air - 2:
                    options.append((25 + generous, LiftVerb.GIVE, other, thing, ""))
        if other in view.grudges or seems.grudge:
            tried = _AGAIN * lately.count((DeedKind.RECONCILED, other))
            options.append((30 - tried, LiftVerb.RECONCILE, other, "", ""))
        else:
            distant = 4 * (4 - seems.regard) - _AGAIN * lately.count((_TALKED, other))
            options.append((14 + distant + view.stress, _TALK, other, "", ""))

    def _offer(self, decision: PendingDecision) -> "_Answers":
        (other,) = decision.seats
        warmth, selfish = self.warmth(other), self.greed / 2
        gain = 0.8 * self.worth[decision.price] if decision.price else 0
        if decision.price in self.view.notes:
            gain = 0
        return [
            (gain - self._cost(decision.item, other) + warmth - selfish, LiftVerb.ACCEPT, "", ""),
            (gain - 25 - warmth / 3 + selfish, LiftVerb.CHEAT, "", ""),
            (0, LiftVerb.REFUSE, "", ""),
        ]

    def _claim(self, decision: PendingDecision) -> "_Answers":
        warmth = min(self.warmth(seat) for seat in decision.waiting if seat != self.view.seat)
        return [
            (self.worth[decision.item], LiftVerb.INSIST, "", ""),
            (25 + warmth, LiftVerb.YIELD, "", ""),
        ]

    def _dilemma(self, decision: PendingDecision) -> "_Answers":
        mine, others = self.nature.appeal, self.view.others
        care = mine.care + sum(map(self.warmth, others)) / len(others) / 6
        answers: _Answers = []
        for name, option in self.schema.dilemma[decision.item].option.items():
            its = option.appeal
            score = its.reason * mine.reason + its.care * care + its.safety * mine.safety
            answers.append((score + 3 * option.air * self.breathless, LiftVerb.CHOOSE, "", name))
        return answers

    def _invite(self, decision: PendingDecision) -> "_Answers":
        return [(2 * self.warmth(other), LiftVerb.INVITE, other, "") for other in self.view.others]

    def _gate(self, decision: PendingDecision) -> "_Answers":
        warmth = self.warmth(decision.seats[-1])
        rush = 2 * self.view.air - warmth
        return [
            (rush, LiftVerb.RUSH, "", ""),
            (warmth, LiftVerb.BACK, "", ""),
            (0, LiftVerb.STAY, "", ""),
        ]


_Answers = list[tuple[float, LiftVerb, str, str]]
_ANSWERS = {
    LiftStep.OFFER: MoveScorer._offer,
    LiftStep.CLAIM: MoveScorer._claim,
    LiftStep.DILEMMA: MoveScorer._dilemma,
    LiftStep.INVITE: MoveScorer._invite,
    LiftStep.GATE: MoveScorer._gate,
}
