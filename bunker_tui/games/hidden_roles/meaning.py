"""From a line's intent and the nouns in it to the actions that it may mean."""

import re
from collections.abc import Sequence

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.engine.vocabulary import Mention
from bunker_tui.games.hidden_roles.board import Finding, Move, Step, Topic
from bunker_tui.games.hidden_roles.checks import legal_moves
from bunker_tui.games.hidden_roles.findings import nights_to_tell, possible_findings
from bunker_tui.games.hidden_roles.moves import to_action
from bunker_tui.games.hidden_roles.roles import EVIL, Role, Verb, night_verb
from bunker_tui.games.hidden_roles.script import Script
from bunker_tui.games.hidden_roles.tales import MOST_TALES, nights_owed, tales, untold
from bunker_tui.games.hidden_roles.view import SeatView

CHARACTER = "character"
ROLE = "role"

_COUNTING = (Role.QUARTERMASTER, Role.LISTENER, Role.ANALYST)


class Meaning:
    """One line, as said by the view's seat."""

    def __init__(
        self, script: Script, view: SeatView, mentions: Sequence[Mention], line: str
    ) -> None:
        self.script, self.view, self.board = script, view, view.board
        self.seats = list(
            dict.fromkeys(int(m.noun.id) for m in mentions if m.noun.kind == CHARACTER)
        )
        self.roles = list(dict.fromkeys(Role(m.noun.id) for m in mentions if m.noun.kind == ROLE))
        self.question = line.rstrip().endswith("?")
        for mention in mentions:
            line = line[: mention.start] + " " * (mention.end - mention.start) + line[mention.end :]
        self.words = re.findall(r"[\w']+", line.replace("’", "'"))

    def actions(self, intent: str) -> list[Action]:
        return [to_action(move) for move in self._moves(intent)]

    def _moves(self, intent: str) -> list[Move]:
        step = self.board.step
        if step is Step.NIGHT and intent != "think" and not self._calls_a_vote():
            if moves := self._at_night(intent):
                return moves
        elif step is Step.VOTE and (moves := self._in_vote(intent)):
            return moves
        if intent in ("claim", "report", "share"):
            asks = self.question and self.seats
            return self._questions(Topic.ROLE) if asks else self._claims(intent)
        if intent.startswith("ask_"):
            return self._questions(Topic(intent.removeprefix("ask_")))
        if intent in (OTHER, "choose"):
            verbs = (Verb.ACCUSE, Verb.NOMINATE) if intent == "choose" else ()
            return [self._move(verb, seat) for seat in self.seats[:1] for verb in verbs]
        verb = Verb(intent)
        if verb is Verb.VOTE and self.seats and step in (Step.TALK, Step.NOMINATE):
            return self._aimed(Verb.NOMINATE)
        if verb in (Verb.ACCUSE, Verb.TRUST, Verb.NOMINATE, Verb.SHOOT):
            return self._aimed(verb)
        return [self._move(verb)]

    def _move(self, verb: Verb, *seats: int) -> Move:
        return Move(self.view.me, verb, self.board.phase, seats)

    def _says(self, key: str) -> bool:
        return any(word in self.words for word in self.script.words[key])

    def _calls_a_vote(self) -> bool:
        stems = (*self.script.words[Verb.NOMINATE], *self.script.command.get(Verb.VOTE, ()))
        return any(word.startswith(stems) for word in self.words)

    def _targets(self) -> list[int]:
        """Names first; failing those, bare seat numbers; failing those, oneself."""
        numbers = [int(word) for word in self.words if word.isdecimal() and len(word) < 4]
        return self.seats or numbers or ([self.view.me] if self._says("self") else [])

    def _aimed(self, verb: Verb) -> list[Move]:
        claims = self.board.claims.items()
        seats = self._targets() if self.seats or verb is not Verb.ACCUSE else []
        seats = seats or [s for s, c in claims if c.role in self.roles and s != self.view.me]
        if seats:
            return [self._move(verb, seat) for seat in seats]
        return [move for move in legal_moves(self.view) if move.verb is verb] or [self._move(verb)]

    def _at_night(self, intent: str) -> list[Move]:
        verb, seats = night_verb(self.view.secret.role, self.board.day), self._targets()
        if intent == "pass" or (verb is Verb.SLEEP and intent == "abstain"):
            return [self._move(Verb.SLEEP)]
        if verb is Verb.SLEEP:
            return [self._move(Verb.KILL, *seats[:1])] if intent == "choose" else []
        if verb is not Verb.INSPECT:
            return [self._move(verb, seat) for seat in seats]
        if len(seats) == 1 and self._says("self") and self.view.me not in seats:
            seats = [*seats, self.view.me]
        if len(seats) == 2:
            return [self._move(verb, *seats)]
        pairs = legal_moves(self.view) if seats else []
        return [move for move in pairs if len({*move.seats} & {*seats}) == min(len(seats), 2)]

    def _in_vote(self, intent: str) -> list[Move]:
        """With hands about to rise, an opinion of the nominee is a vote."""
        nominee = self.board.trial.nominee if self.board.trial else 0
        if intent == OTHER and self._says("yes") != self._says("no"):
            intent = "vote" if self._says("yes") else "abstain"
        on_trial = not self.seats or nominee in self.seats
        if intent == "vote" or (on_trial and intent in ("accuse", "nominate", "choose")):
            return [self._move(Verb.VOTE, nominee if on_trial else self.seats[0])]
        if intent in ("abstain", "pass", "withhold") or (on_trial and intent == "trust"):
            return [self._move(Verb.ABSTAIN)]
        return []

    def _questions(self, topic: Topic) -> list[Move]:
        seats = [seat for seat in self._targets() if seat != self.view.me]
        if topic is not Topic.ROLE and len(seats) > 1:
            return [self._move(Verb.ASK, *seats[:2])._replace(topic=Topic.OPINION)]
        others = [seat for seat in self.board.everyone if seat != self.view.me]
        if topic is Topic.OPINION and seats:
            if self._says("self"):
                return [self._move(Verb.ASK, seats[0], self.view.me)._replace(topic=topic)]
            # Put to the room, it is answered by whoever spoke last.
            speakers = [*others, *(move.by for move in self.board.remarks)]
            asked = [seat for seat in speakers if seat in others and seat not in seats][-1]
            return [self._move(Verb.ASK, asked, seats[0])._replace(topic=topic)]
        if topic is Topic.WHY and not seats:
            seats = [move.by for move in self.board.remarks if move.by != self.view.me][-1:]
        topic = Topic.SUSPECT if topic is Topic.OPINION else topic
        return [self._move(Verb.ASK, seat)._replace(topic=topic) for seat in seats or others]

    def _claims(self, intent: str) -> list[Move]:
        role, move = self._claimed_role(intent), self._move(Verb.CLAIM)
        if role is None:
            return [each for each in legal_moves(self.view) if each.verb is Verb.CLAIM]
        move = move._replace(role=role)
        said = self._findings(role)
        if role is self.view.secret.role:
            true = [finding for finding in said if finding in self.view.secret.findings]
            if not said or true:
                bare = intent == "claim" and not said and self._says("only")
                return [move._replace(findings=() if bare else untold(self.view))]
        elif not said and intent != "claim":
            said = tales(self.view, role)
        return [move._replace(findings=(finding,)) for finding in said] or [move]

    def _claimed_role(self, intent: str) -> Role | None:
        """The role first named is the speaker's, unless it is what someone else was seen as."""
        claim, true = self.board.claims.get(self.view.me), self.view.secret.role
        standing = claim.role if claim else true if true not in EVIL else None
        if intent == "share" and not self.roles and true not in EVIL:
            return true
        named = [role for role in self.roles if role not in EVIL or intent == "claim"]
        shows_roles = standing in (Role.ARCHIVIST, Role.CORONER)
        if len(self.roles) == 1 and self.seats and shows_roles and named != [standing]:
            return standing
        if self.seats and named and named[0] in EVIL:
            return standing
        return named[0] if named else standing

    def _findings(self, role: Role) -> list[Finding]:
        """What the line could be reporting. Nothing if it gives no details."""
        nights = nights_to_tell(self.board, self.view.me, role)
        shown = [each for each in self.roles if each is not role]
        number = self._number(role) if role in _COUNTING else None
        seats = set() if role is Role.LISTENER else {*self.seats}
        if not nights or not (seats or number is not None or (shown and role not in _COUNTING)):
            return []
        night = (nights_owed(self.view, role) or nights)[-1]
        fitting = [
            finding
            for finding in possible_findings(self.board, self.view.me, role, night)
            if seats <= {*finding.seats}
            and (not finding.role or not shown or finding.role in shown)
            and number in (None, finding.number)
        ]
        true = [finding for finding in fitting if finding in self.view.secret.findings]
        return true or fitting[: 2 * MOST_TALES]

    def _number(self, role: Role) -> int | None:
        if role is Role.ANALYST:
            if self._says("none"):
                return 0
            return 1 if self._says("yes") or Role.MIMIC in self.roles else None
        counts = [count for count, key in enumerate(("none", "one", "two")) if self._says(key)]
        # "One of my two neighbours" is one, and "neither one" is none.
        return counts[0] if counts else None
