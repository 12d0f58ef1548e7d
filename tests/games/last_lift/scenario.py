"""Games in which the test moves every seat, and games that play themselves."""

import random

from bunker_tui.engine.action import BOT
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Times
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.bots.bot import Bot
from bunker_tui.games.last_lift.rules import LiftRules
from bunker_tui.games.last_lift.state import LiftMove, Note
from bunker_tui.games.last_lift.terms import STORE, LiftVerb
from bunker_tui.games.last_lift.verbs import WORDS
from bunker_tui.narrator.authored import narrate
from tests.player import bundled_world

SEATS = STRATEGIST, MEDIATOR, SURVIVOR = ("strategist", "mediator", "survivor")
CLUES = ("clue-a", "clue-b", "clue-c")


def world():
    return bundled_world("last-lift")


def schema():
    return world().rules.schema


def setup(seed=0, memory=None, **options):
    given = {key: str(value) for key, value in options.items()}
    return Setup(seed, world().rules.options(given), memory or {})


def record(state):
    return world().study.record(state, Setup(), Times())


def told(events, seat):
    return "\n".join(p.text for p in narrate(events, world().vocabulary.cast) if p.seen_by(seat))


def wild_game(seed, capacity=1):
    """Each state, the action taken in it and its outcome. Half of the moves are random ones."""
    rules, whim = world().rules, random.Random(seed)
    state = rules.start(setup(seed, capacity=capacity))
    while waiting := rules.waiting(state):
        view = rules.view(state, whim.choice(waiting))
        action = world().bot(view, seed)
        if whim.random() < 0.5:
            legal = rules.legal(view)
            verb = whim.choice(sorted({each.verb for each in legal}))
            action = whim.choice([each for each in legal if each.verb == verb])
        after, outcome = rules.execute(state, action)
        assert outcome.ok, (action, outcome.refusal)
        yield state, action, after, outcome
        state = after


def move(text):
    """`steal mediator fuse`, or `offer survivor clue-c fuse`: the item wanted, then its price."""
    verb, *rest = text.split()
    target = rest.pop(0) if rest and rest[0] in SEATS else ""
    return LiftMove(LiftVerb(verb), target, *rest)


class Scenario:
    """A calm game: no threat strikes, no dilemma comes, and nobody sees through a lie.

    The seats hold clue-a, clue-b and clue-c in order, the Mediator has the fuse, and all the
    tools are in the store. `numbers` replace the world's own."""

    def __init__(self, puzzle="code", capacity=1, seed=0, scarcity="low", calm=True, **numbers):
        real = schema()
        certain = {"theft": 100, "confession": 100, "off_guard": 0, "jam": 0, "shaking": 0}
        numbers = {"dilemma_rounds": (), "good_name": 0, **certain, **numbers}
        changes = {
            "numbers": real.numbers.model_copy(update=numbers),
            "puzzle": {puzzle: real.puzzle[puzzle]},
            "scarcity": {scarcity: real.scarcity[scarcity]},
        }
        if calm:
            changes["stage"] = tuple(each.model_copy(update={"hazard": 0}) for each in real.stage)
            changes["resident"] = {
                seat: each.model_copy(update={"insight": 0}) for seat, each in real.resident.items()
            }
        self.schema = real.model_copy(update=changes)
        self.rules, self.bot = LiftRules(self.schema), Bot(self.schema)
        self.state = self.rules.start(setup(seed, capacity=capacity))
        self.state.holders = {name: STORE for name, thing in real.thing.items() if not thing.part}
        self.state.holders |= dict.fromkeys(real.puzzle[puzzle].parts, MEDIATOR)
        for seat, clue in zip(SEATS, CLUES, strict=True):
            self[seat].notes = {clue: Note(seat, self.state.layout.answers[clue], sure=True)}
            self.state.told[seat] = (clue,)
        self.events = []

    def __getitem__(self, seat):
        return self.state.people[seat]

    def view(self, seat):
        return self.rules.view(self.state.copy(), seat)

    def refusal(self, seat, text, by=""):
        self.state, outcome = self.rules.execute(self.state.copy(), to_action(seat, move(text), by))
        self.events += outcome.events
        return outcome.refusal

    def play(self, by=BOT, **moves):
        """One step. Whoever is waited on, and not named, rests. `by=""` is a person."""
        for seat in self.rules.waiting(self.state):
            assert self.refusal(seat, moves.pop(seat, "wait"), by) is None
        assert not moves
        return self

    def say(self, seat, text, answer=None):
        """A free word, and its target's answer if it takes one."""
        assert self.refusal(seat, text, BOT) is None
        if answer:
            assert self.refusal(move(text).target, answer, BOT) is None
        return self

    def idle(self, rounds):
        for _ in range(rounds):
            self.play()

    def skip_to(self, left):
        """To the round with this many left, with the lift at full power."""
        self.state.round, self.state.power = self.state.layout.rounds - left + 1, 100
        return self

    def equip(self, seat):
        """Gives the seat all that the lift needs."""
        answers = self.state.layout.answers
        self[seat].notes = {clue: Note(seat, value, sure=True) for clue, value in answers.items()}
        self.state.holders |= dict.fromkeys(
            self.schema.puzzle[self.state.layout.puzzle].parts, seat
        )
        return self

    def kinds(self, seat=None):
        return [deed.kind for deed in (self.state.logs[seat] if seat else self.state.history)]

    def told(self, seat):
        return told(self.events, seat)

    def choices(self, seat, whims=100, words=False):
        """What the seat's bot would do now, under each of many seeds. Free words are left out."""
        view = self.view(seat)
        ranked = (self.bot.ranked(view, seed) for seed in range(whims))
        made = (next(m for m in moves if words or m.verb not in WORDS) for moves in ranked)
        return [to_action(seat, each) for each in made]

    def rate(self, seat, *verbs):
        return sum(action.verb in verbs for action in self.choices(seat, words=verbs[0] in WORDS))
