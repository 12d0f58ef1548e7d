"""From a line's intent and the nouns in it to the actions that it may mean."""

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.games.night_watch.actions import AIMED, to_action
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.legal_moves import legal_moves
from bunker_tui.games.night_watch.moves import SeatMove, Topic
from bunker_tui.games.night_watch.reading.claims import ClaimReader
from bunker_tui.games.night_watch.reading.questions import questions
from bunker_tui.games.night_watch.reading.sentence import Sentence
from bunker_tui.games.night_watch.roles import GOOD, MoveType, Role, claimable, night_verb
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.view import SeatView

_CLAIMS = ("claim", "report", "share")
_LOOK_UPS = ("explain", "recap")


class Meaning:
    """One line, as said by the view's seat."""

    def __init__(self, world: WorldSchema, view: SeatView, line: Sentence) -> None:
        self.world, self.view, self.board, self.line = world, view, view.board, line

    def actions(self, intent: str) -> list[Action]:
        if stranger := self._aimed_at_a_stranger():
            return [stranger]
        line = self.line
        intent = self._not_a_claim(intent) if intent in _CLAIMS else self._corrected(intent)
        # With the floor closed, the notes answer what the player can't.
        unheard = intent == "ask_role" and self.board.step in (
            PhaseStep.NIGHT,
            PhaseStep.VOTE,
            PhaseStep.DEFENCE,
        )
        wonders = line.question and not line.seats and intent in (*_CLAIMS, "ask_role")
        if intent in _LOOK_UPS or unheard or (wonders and line.roles):
            return [Action(MoveType.RECALL.value, self._subject(intent))]
        return [to_action(move) for move in self._moves(intent)]

    def _not_a_claim(self, intent: str) -> str:
        """Many lines have the words of a claim, and a claim can't be taken back."""
        line = self.line
        if line.to_the_room:
            return "ask_role"
        if not line.roles and not line.seats:
            if line.opens_as_question:
                return "recap"
            if intent == "share" and line.denies(self.world.words[MoveType.CLAIM]):
                return "withhold"
        guesses = line.says("guess") and line.seats and Role.MIMIC in line.roles
        return "accuse" if guesses and not line.own_roles else intent

    def _corrected(self, intent: str) -> str:
        line = self.line
        if intent == "recap" and Role.MIMIC in line.roles and not line.seats:
            return "think"
        if intent == "ask_role" and self._refuses_to_tell():
            return "withhold"
        if intent == "defend" and {*line.own_roles} & {*claimable(self.board.seats)}:
            return "claim"
        if intent in ("accuse", "trust") and (denied := line.denied_verdict):
            return "accuse" if denied == "good" else "trust"
        if intent in ("accuse", "trust") and line.excepts:
            return "accuse" if intent == "trust" else "trust"
        return "trust" if intent == "accuse" and self._bears_out_a_claim() else intent

    def _refuses_to_tell(self) -> bool:
        """As "I'm not telling you, Cleo" does, and "why won't you tell me?" does not."""
        line, words = self.line, self.world.words
        of_self = any(word in words["first_person"] for word in line.words[:1])
        return of_self and not line.question and line.denies(words[MoveType.CLAIM])

    def _aimed_at_a_stranger(self) -> Action | None:
        """So that "nominate Bob" is refused because there is no Bob."""
        line, words = self.line, self.world.words
        known = (*words["self"], *words["anyone"], *words["none"])
        if line.seats or line.roles or len(line.words) != 2 or line.words[1] in known:
            return None
        verbs = [verb for verb in AIMED if line.words[0] in self.world.command.get(verb, ())]
        return Action(verbs[0].value, line.words[1]) if verbs else None

    def _bears_out_a_claim(self) -> bool:
        """The readers see no difference between "Dov is the Warden" and "Dov is the Mimic"."""
        line = self.line
        bare = all(word in self.world.words["is"] for word in line.words)
        return bare and len(line.seats) == len(line.roles) == 1 and line.roles[0] in GOOD

    def _claimants(self) -> list[int]:
        claims = self.board.claims.items()
        return [s for s, claim in claims if claim.role in self.line.roles and s != self.view.me]

    def _subject(self, intent: str) -> str:
        line = self.line
        if named := [*map(str, line.seats), *(role.value for role in line.roles)]:
            return named[0]
        terms = [t for t in self.world.words["rule"] for word in line.words if word.startswith(t)]
        if terms and intent == "explain":
            return terms[0]
        for subject, words in self.world.subject.items():
            if any(word in line.words for word in words):
                return subject
        return "rules" if intent == "explain" else "circle"

    def _moves(self, intent: str) -> list[SeatMove]:
        step, line = self.board.step, self.line
        if step is PhaseStep.NIGHT and intent != "think" and not self._calls_a_vote():
            if (moves := self._at_night(intent)) is not None:
                return moves
        elif step is PhaseStep.VOTE and (moves := self._in_vote(intent)):
            return moves
        if intent in _CLAIMS:
            asking = line.words[:1] == self.world.command.get(MoveType.ASK, [])[:1]
            if (line.question and line.seats) or asking or (line.says("your") and not line.roles):
                return self._questions(Topic.ROLE)
            return ClaimReader(self.view, line).moves(intent)
        if intent.startswith("ask_"):
            return self._questions(Topic(intent.removeprefix("ask_")))
        if intent in (OTHER, "choose"):
            return self._about(line.subjects[0]) if intent == "choose" and line.subjects else []
        verb = MoveType(intent)
        if (
            verb in (MoveType.VOTE, MoveType.ABSTAIN)
            and (moves := self._out_of_vote(verb)) is not None
        ):
            return moves
        if verb in (MoveType.ACCUSE, MoveType.TRUST, MoveType.NOMINATE, MoveType.SHOOT):
            return self._aimed(verb)
        unasked = step is PhaseStep.NOMINATE and not self.board.cue_for(self.view.me)
        declines = verb is MoveType.WITHHOLD and unasked and not line.says("claim")
        return [self._move(MoveType.PASS if declines else verb)]

    def _out_of_vote(self, verb: MoveType) -> list[SeatMove] | None:
        """What a yes or a no answers when no hands are called for. None if it answers nothing."""
        step, yes, of_a_vote = self.board.step, verb is MoveType.VOTE, self._calls_a_vote()
        if self.line.seats and not self.board.trial:
            return self._aimed(MoveType.NOMINATE if yes else MoveType.TRUST)
        if yes and not of_a_vote and step in (PhaseStep.NOMINATE, PhaseStep.DEFENCE):
            return self._aimed(MoveType.NOMINATE) if step is PhaseStep.NOMINATE else []
        if not yes and (step is PhaseStep.DEFENCE or (of_a_vote and self.line.says("self"))):
            return [self._move(MoveType.DEFEND)]
        if not yes and (step is PhaseStep.NOMINATE or (step is PhaseStep.TALK and of_a_vote)):
            return [self._move(MoveType.PASS)]
        return None

    def _move(self, verb: MoveType, *seats: int) -> SeatMove:
        return SeatMove(self.view.me, verb, self.board.phase, seats)

    def _about(self, seat: int) -> list[SeatMove]:
        """What a bare name may mean by day."""
        moves = [move for move in legal_moves(self.view) if move.seats == (seat,)]
        moves.sort(
            key=lambda move: (
                (move.verb is MoveType.NOMINATE) != (self.board.step is PhaseStep.NOMINATE)
            )
        )
        return [m for m in moves if m.verb is not MoveType.SHOOT] or [
            self._move(MoveType.ACCUSE, seat)
        ]

    def _questions(self, topic: Topic) -> list[SeatMove]:
        return questions(self.view, self.line, topic, self._targets(self.line.seats))

    def _vote_stems(self) -> tuple[str, ...]:
        return (*self.world.words[MoveType.NOMINATE], *self.world.command.get(MoveType.VOTE, ()))

    def _calls_a_vote(self) -> bool:
        return any(word.startswith(self._vote_stems()) for word in self.line.words)

    def _targets(self, named: list[int]) -> list[int]:
        """Names first; failing those, bare seat numbers; failing those, oneself."""
        if self.line.seats:
            return named
        numbers = [int(word) for word in self.line.words if word.isdecimal() and len(word) < 4]
        return numbers or ([self.view.me] if self.line.says("self") else [])

    def _aimed(self, verb: MoveType) -> list[SeatMove]:
        line, me = self.line, self.view.me
        if line.seats and line.denies((*self._vote_stems(), *self.world.words[MoveType.SHOOT])):
            verb = MoveType.TRUST
        # "It's not Dov" is about Dov all the same.
        seats = self._targets(line.subjects or line.seats)
        if verb in (MoveType.ACCUSE, MoveType.TRUST):
            seats = [seat for seat in seats if seat != me]
        seats = seats or self._claimants()
        if seats:
            return [self._move(verb, seat) for seat in seats]
        return [move for move in legal_moves(self.view) if move.verb is verb] or [self._move(verb)]

    def _at_night(self, intent: str) -> list[SeatMove] | None:
        """None for a line that belongs to the day."""
        verb, line = night_verb(self.view.secret.role, self.board.day), self.line
        seats = self._targets(line.subjects) or ([] if line.seats else self._claimants())
        if intent == "pass" or (verb is MoveType.SLEEP and intent == "abstain"):
            return [self._move(MoveType.SLEEP)]
        if verb is MoveType.SLEEP:
            return [self._move(MoveType.KILL, *seats[:1])] if intent == "choose" else None
        if line.question and intent.startswith("ask_"):
            return [self._move(MoveType.THINK)]
        if line.seats and not seats:
            return [m for m in legal_moves(self.view) if {*m.seats}.isdisjoint(line.seats)]
        if not seats:
            return legal_moves(self.view) if intent == "choose" else None
        if verb is not MoveType.INSPECT:
            return [self._move(verb, seat) for seat in seats]
        if len(seats) == 1 and line.says("self") and self.view.me not in seats:
            seats = [*seats, self.view.me]
        if len(seats) == 2:
            return [self._move(verb, *seats)]
        pairs = legal_moves(self.view)
        return [move for move in pairs if len({*move.seats} & {*seats}) == min(len(seats), 2)]

    def _in_vote(self, intent: str) -> list[SeatMove]:
        """With hands about to rise, an opinion of the nominee is a vote."""
        nominee, line = self.board.trial.nominee if self.board.trial else 0, self.line
        if intent == OTHER and line.says("yes") != line.says("no"):
            intent = "vote" if line.says("yes") else "abstain"
        elif intent == "pass" and all(word in self.world.words["yes"] for word in line.words):
            intent = "vote"
        on_trial = not line.seats or nominee in line.seats
        if intent == "vote" or (on_trial and intent in ("accuse", "nominate", "choose")):
            if line.denies(self._vote_stems()):
                return [self._move(MoveType.ABSTAIN)]
            vote = self._move(MoveType.VOTE, nominee if on_trial else line.seats[0])
            # "Against" may be against the nominee, or against the execution.
            return [vote, self._move(MoveType.ABSTAIN)] if line.says("against") else [vote]
        pleads = intent == "defend" and nominee == self.view.me
        if intent in ("abstain", "pass", "withhold") or pleads or (on_trial and intent == "trust"):
            return [self._move(MoveType.ABSTAIN)]
        return []
