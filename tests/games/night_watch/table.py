"""A game with a chosen deal, in which the test moves every seat."""

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Times
from bunker_tui.games.night_watch.roles import Role
from bunker_tui.games.night_watch.state import Deal
from bunker_tui.narrator.authored import narrate
from tests.player import bundled_world

SEVEN = "mimic chemist warden veteran marshal listener coroner"


def world():
    return bundled_world("night-watch")


def setup(seed=0, **options):
    return Setup(seed, world().rules.options({key: str(value) for key, value in options.items()}))


def bot_game(game):
    """Each state of a game between bots, with the action that led to it."""
    rules = world().rules
    state = rules.start(game)
    while waiting := rules.waiting(state):
        action = world().bot(rules.view(state, waiting[0]), game.seed)
        state, outcome = rules.execute(state, action)
        assert outcome.ok, (action, outcome.refusal)
        yield action, state


class Table:
    def __init__(self, roles=SEVEN, dream=None, decoy=None, bluffs="", seed=0, register=True):
        dealt = tuple(map(Role, roles.split()))
        self.rules, self.setup = world().rules, setup(seed, seats=len(dealt))
        deal = Deal(
            dealt, decoy or len(dealt), dream and Role(dream), tuple(map(Role, bluffs.split()))
        )
        self.state = self.rules.start(self.setup)._replace(deal=deal)
        self.events = []
        for seat in self.waiting if register else ():
            self.do(seat, "register")

    def attempt(self, action):
        self.state, self.outcome = self.rules.execute(self.state, action)
        self.events += self.outcome.events
        return self.outcome.refusal

    def refusal(self, seat, verb, target=None, **args):
        return self.attempt(Action(verb, target and str(target), args=args, seat=str(seat)))

    def do(self, seat, verb, target=None, **args):
        assert self.refusal(seat, verb, target, **args) is None
        return self

    def night(self, **choices):
        """Choices by verb. By default each picks the last living seat, and the Chemist itself."""
        assert self.phase.startswith("NIGHT")
        for seat in self.waiting:
            legal = self.rules.legal(self.view(seat))
            verb = legal[0].verb
            if verb not in choices:
                others = [each for each in legal if each.target != str(seat)]
                assert self.attempt(legal[-1] if verb == "poison" else others[-1]) is None
            elif verb == "inspect":
                self.do(seat, verb, targets=list(choices[verb]))
            else:
                self.do(seat, verb, choices[verb])
        return self

    def trial(self, by, nominee, *hands):
        self.do(by, "nominate", nominee).do(nominee, "pass")
        for seat in self.waiting:
            self.do(seat, "vote" if seat in hands else "abstain")
        return self

    def dusk(self):
        phase = self.phase
        while self.waiting and self.phase == phase:
            self.do(self.waiting[0], "pass")
        return self

    def execute(self, seat):
        return self.trial(self.living[-1], seat, *self.living).dusk()

    def view(self, seat):
        return self.rules.view(self.state, str(seat))

    def bot(self, seat, seed=0):
        return world().bot(self.view(seat), seed)

    def reactions(self, seed=0):
        """Lets bots make every answer that is due at once, and returns what they said."""
        before = len(self.state.board.remarks)
        while cues := self.state.board.cues:
            assert self.attempt(self.bot(cues[0].seat, seed)) is None
        return self.view("none").known.remarks[before:]

    def bot_hands(self, *seats):
        """Those of the seats whose bots would vote for the nominee, once nobody has a question."""
        while self.state.board.trial.askers:
            self.do(self.waiting[0], "listen")
        return [seat for seat in seats if self.bot(seat).verb == "vote"]

    def found(self, seat):
        return self.view(seat).secret.findings

    def log(self, seat):
        seen = [each for each in self.events if each.audience is None or str(seat) in each.audience]
        return "\n".join(f"{each.speaker}: {each.text}" for each in narrate(seen, ()))

    @property
    def waiting(self):
        return [int(seat) for seat in self.rules.waiting(self.state)]

    @property
    def phase(self):
        return self.view(1).phase

    @property
    def living(self):
        return self.state.board.living

    @property
    def dead(self):
        return [death.seat for death in self.state.board.deaths]

    @property
    def winner(self):
        return self.state.board.winner

    @property
    def record(self):
        return world().study.record(self.state, self.setup, Times())


def first_day(roles=SEVEN, **deal):
    return Table(roles, **deal).night()


def second_night(roles=SEVEN, **deal):
    return first_day(roles, **deal).dusk()
