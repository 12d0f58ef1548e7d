"""From a line's intent and the nouns in it to the actions that it may mean."""

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.games.hidden_roles.board import Move, Step, Topic
from bunker_tui.games.hidden_roles.checks import legal_moves
from bunker_tui.games.hidden_roles.moves import AIMED, to_action
from bunker_tui.games.hidden_roles.reports import Report
from bunker_tui.games.hidden_roles.roles import GOOD, Role, Verb, claimable, night_verb
from bunker_tui.games.hidden_roles.script import Script
from bunker_tui.games.hidden_roles.sentence import Sentence
from bunker_tui.games.hidden_roles.view import SeatView

_CLAIMS = ("claim", "report", "share")
_LOOK_UPS = ("explain", "recap")


class Meaning:
    """One line, as said by the view's seat."""

    def __init__(self, script: Script, view: SeatView, line: Sentence) -> None:
        self.script, self.view, self.board, self.line = script, view, view.board, line

    def actions(self, intent: str) -> list[Action]:
        if stranger := self._aimed_at_a_stranger():
            return [stranger]
        line = self.line
        # With the floor closed, the notes answer what the player can't.
        unheard = intent == "ask_role" and self.board.step in (Step.NIGHT, Step.VOTE, Step.DEFENCE)
        wonders = line.question and not line.seats and intent in (*_CLAIMS, "ask_role")
        if intent == "recap" and Role.MIMIC in line.roles and not line.seats:
            intent = "think"
        elif intent == "defend" and {*line.own_roles} & {*claimable(self.board.seats)}:
            intent = "claim"
        elif intent == "accuse" and self._bears_out_a_claim():
            intent = "trust"
        if intent in _LOOK_UPS or unheard or (wonders and line.roles):
            return [Action(Verb.RECALL.value, self._subject(intent))]
        return [to_action(move) for move in self._moves(intent)]

    def _aimed_at_a_stranger(self) -> Action | None:
        """So that "nominate Bob" is refused because there is no Bob."""
        line, words = self.line, self.script.words
        known = (*words["self"], *words["anyone"], *words["none"])
        if line.seats or line.roles or len(line.words) != 2 or line.words[1] in known:
            return None
        verbs = [verb for verb in AIMED if line.words[0] in self.script.command.get(verb, ())]
        return Action(verbs[0].value, line.words[1]) if verbs else None

    def _bears_out_a_claim(self) -> bool:
        """The readers see no difference between "Dov is the Warden" and "Dov is the Mimic"."""
        line = self.line
        bare = all(word in self.script.words["is"] for word in line.words)
        return bare and len(line.seats) == len(line.roles) == 1 and line.roles[0] in GOOD

    def _claimants(self) -> list[int]:
        claims = self.board.claims.items()
        return [s for s, claim in claims if claim.role in self.line.roles and s != self.view.me]

    def _subject(self, intent: str) -> str:
        line = self.line
        if named := [*map(str, line.seats), *(role.value for role in line.roles)]:
            return named[0]
        terms = [t for t in self.script.words["rule"] for word in line.words if word.startswith(t)]
        if terms and intent == "explain":
            return terms[0]
        for subject, words in self.script.subject.items():
            if any(word in line.words for word in words):
                return subject
        return "rules" if intent == "explain" else "circle"

    def _moves(self, intent: str) -> list[Move]:
        step, line = self.board.step, self.line
        if step is Step.NIGHT and intent != "think" and not self._calls_a_vote():
            if (moves := self._at_night(intent)) is not None:
                return moves
        elif step is Step.VOTE and (moves := self._in_vote(intent)):
            return moves
        if intent in _CLAIMS:
            asking = line.words[:1] == self.script.command.get(Verb.ASK, [])[:1]
            if (line.question and line.seats) or asking or (line.says("your") and not line.roles):
                return self._questions(Topic.ROLE)
            return Report(self.view, line).moves(intent)
        if intent.startswith("ask_"):
            return self._questions(Topic(intent.removeprefix("ask_")))
        if intent in (OTHER, "choose"):
            verbs = (Verb.ACCUSE, Verb.NOMINATE) if intent == "choose" else ()
            return [self._move(verb, seat) for seat in line.subjects[:1] for verb in verbs]
        verb = Verb(intent)
        if verb in (Verb.VOTE, Verb.ABSTAIN) and line.seats and not self.board.trial:
            return self._aimed(Verb.NOMINATE if verb is Verb.VOTE else Verb.TRUST)
        # A bare yes or no answers the call for nominations.
        if step is Step.NOMINATE and verb is Verb.ABSTAIN:
            return [self._move(Verb.PASS)]
        if step is Step.NOMINATE and verb is Verb.VOTE and not self._calls_a_vote():
            return self._aimed(Verb.NOMINATE)
        if verb in (Verb.ACCUSE, Verb.TRUST, Verb.NOMINATE, Verb.SHOOT):
            return self._aimed(verb)
        return [self._move(verb)]

    def _move(self, verb: Verb, *seats: int) -> Move:
        return Move(self.view.me, verb, self.board.phase, seats)

    def _vote_stems(self) -> tuple[str, ...]:
        return (*self.script.words[Verb.NOMINATE], *self.script.command.get(Verb.VOTE, ()))

    def _calls_a_vote(self) -> bool:
        return any(word.startswith(self._vote_stems()) for word in self.line.words)

    def _targets(self, named: list[int]) -> list[int]:
        """Names first; failing those, bare seat numbers; failing those, oneself."""
        if self.line.seats:
            return named
        numbers = [int(word) for word in self.line.words if word.isdecimal() and len(word) < 4]
        return numbers or ([self.view.me] if self.line.says("self") else [])

    def _aimed(self, verb: Verb) -> list[Move]:
        line, me = self.line, self.view.me
        if line.seats and line.denies((*self._vote_stems(), *self.script.words[Verb.SHOOT])):
            verb = Verb.TRUST
        # "It's not Dov" is about Dov all the same.
        seats = self._targets(line.subjects or line.seats)
        if verb in (Verb.ACCUSE, Verb.TRUST):
            seats = [seat for seat in seats if seat != me]
        seats = seats or self._claimants()
        if seats:
            return [self._move(verb, seat) for seat in seats]
        return [move for move in legal_moves(self.view) if move.verb is verb] or [self._move(verb)]

    def _at_night(self, intent: str) -> list[Move] | None:
        """None for a line that belongs to the day."""
        verb, line = night_verb(self.view.secret.role, self.board.day), self.line
        seats = self._targets(line.subjects) or ([] if line.seats else self._claimants())
        if intent == "pass" or (verb is Verb.SLEEP and intent == "abstain"):
            return [self._move(Verb.SLEEP)]
        if verb is Verb.SLEEP:
            return [self._move(Verb.KILL, *seats[:1])] if intent == "choose" else None
        if line.question and intent.startswith("ask_"):
            return [self._move(Verb.THINK)]
        if line.seats and not seats:
            return [m for m in legal_moves(self.view) if {*m.seats}.isdisjoint(line.seats)]
        if not seats:
            return legal_moves(self.view) if intent == "choose" else None
        if verb is not Verb.INSPECT:
            return [self._move(verb, seat) for seat in seats]
        if len(seats) == 1 and line.says("self") and self.view.me not in seats:
            seats = [*seats, self.view.me]
        if len(seats) == 2:
            return [self._move(verb, *seats)]
        pairs = legal_moves(self.view)
        return [move for move in pairs if len({*move.seats} & {*seats}) == min(len(seats), 2)]

    def _in_vote(self, intent: str) -> list[Move]:
        """With hands about to rise, an opinion of the nominee is a vote."""
        nominee, line = self.board.trial.nominee if self.board.trial else 0, self.line
        if intent == OTHER and line.says("yes") != line.says("no"):
            intent = "vote" if line.says("yes") else "abstain"
        on_trial = not line.seats or nominee in line.seats
        if intent == "vote" or (on_trial and intent in ("accuse", "nominate", "choose")):
            if line.denies(self._vote_stems()):
                return [self._move(Verb.ABSTAIN)]
            vote = self._move(Verb.VOTE, nominee if on_trial else line.seats[0])
            # "Against" may be against the nominee, or against the execution.
            return [vote, self._move(Verb.ABSTAIN)] if line.says("against") else [vote]
        pleads = intent == "defend" and nominee == self.view.me
        if intent in ("abstain", "pass", "withhold") or pleads or (on_trial and intent == "trust"):
            return [self._move(Verb.ABSTAIN)]
        return []

    def _questions(self, topic: Topic) -> list[Move]:
        line, me = self.line, self.view.me
        seats = [seat for seat in self._targets(line.seats) if seat != me]
        seats.sort(key=lambda seat: seat != line.hailed)
        if topic is not Topic.ROLE and len(seats) > 1:
            return [self._move(Verb.ASK, *seats[:2])._replace(topic=Topic.OPINION)]
        others = [seat for seat in self.board.everyone if seat != me]
        if topic is Topic.OPINION and seats:
            if line.says("self") or me in line.seats:
                return [self._move(Verb.ASK, seats[0], me)._replace(topic=topic)]
            if line.hailed:
                return [self._move(Verb.ASK, seats[0])._replace(topic=Topic.ROLE)]
            # Put to the room, it is answered by whoever spoke last.
            speakers = [*others, *(move.by for move in self.board.remarks)]
            asked = [seat for seat in speakers if seat in others and seat not in seats][-1]
            return [self._move(Verb.ASK, asked, seats[0])._replace(topic=topic)]
        if topic is Topic.WHY and not seats:
            seats = [move.by for move in self.board.remarks if move.by != me][-1:]
        topic = Topic.SUSPECT if topic is Topic.OPINION else topic
        return [self._move(Verb.ASK, seat)._replace(topic=topic) for seat in seats or others]
