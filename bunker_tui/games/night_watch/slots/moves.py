"""The moves that a statement may mean, by its intent, its slots and what is being asked."""

from bunker_tui.engine.vocabulary import Statement
from bunker_tui.games.night_watch.actions import AIMED, reply_to
from bunker_tui.games.night_watch.board import PhaseStep, Trial
from bunker_tui.games.night_watch.legal_moves import legal_moves_with, with_grounds
from bunker_tui.games.night_watch.moves import Plan, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.pacts import last_opinion, open_proposal
from bunker_tui.games.night_watch.roles import OPINIONS, MoveType, Role, night_verb
from bunker_tui.games.night_watch.slots.claims import claim_moves
from bunker_tui.games.night_watch.slots.scope import last_speaker, last_subject
from bunker_tui.games.night_watch.view import SeatView

_YES = ("yes", "vote", "agree")
_NO = ("no", "abstain", "disagree")


class Interpreter:
    """One statement, as made by the view's seat."""

    def __init__(self, view: SeatView, said: Statement) -> None:
        self.view, self.board, self.said = view, view.board, said
        self.listener = int(said.addressee) if said.addressee else None

    def moves(self) -> list[SeatMove]:
        intent = self.said.intent
        family, _, detail = intent.partition("_")
        if intent in (*_YES, *_NO):
            return self._answer(intent in _YES)
        match family:
            case "claim" | "report" | "share":
                return self._claim()
            case "accuse" | "trust":
                return self._opinion(family, detail)
            case "ask":
                return self._question(detail)
            case "propose":
                return self._proposal(Plan(detail))
            case "choose" | "inspect":
                return self._night_choice()
            case "player":
                return self._moves_about(*self._seats("who"))
            case "content":
                return self._short_answer(yes=False)
            case "whisper":
                whispers = legal_moves_with(self.view, MoveType.WHISPER)
                return [move for move in whispers if self._seats("who") in ([], [*move.to])]
            case "other" | "greeting" if self.said.private or family == "greeting":
                return [self._move(MoveType.SAY)]
        return self._plain(MoveType(intent)) if intent in list(MoveType) else []

    def _move(self, verb: MoveType, *seats: int) -> SeatMove:
        return SeatMove(self.view.me, verb, self.board.phase, seats)

    def _seats(self, *slots: str) -> list[int]:
        named = (int(each) for slot in slots for each in self.said.slots.get(slot, ()))
        return list(dict.fromkeys(named))

    def _addressed(self) -> list[int]:
        named = [] if self.said.private else self._seats("to")
        return [seat for seat in named if seat != self.view.me] or _present(self.listener)

    def _subjects(self) -> list[int]:
        """Whom it is about: by name or number, or else by the role that they claim."""
        claims = self.view.known.claims.items()
        claimants = [s for s, c in claims if c.role == self.said.one("role") and s != self.view.me]
        named = self._seats("who", "people")
        if named[1:] and self.said.intent not in ("choose", "inspect"):  # "I" was the speaker.
            named = [seat for seat in named if seat != self.view.me]
        # A lone name may have been put in a slot that it only looks like.
        stray = [s for s in self._seats("to", "witness") if s not in (self.view.me, self.listener)]
        return (
            named
            or (stray if self.said.intent in OPINIONS else [])
            or self._seats("count")
            or claimants
        )

    def _plain(self, verb: MoveType) -> list[SeatMove]:
        if verb is MoveType.ONE_OF:
            return self._one_of()
        if verb is MoveType.CONFESS:
            return [
                self._move(verb)._replace(roles=(*map(Role, self.said.slots.get("villain", ())),))
            ]
        if verb is MoveType.WITHHOLD and self.board.step is PhaseStep.NOMINATE:
            return [self._move(verb if self.board.cue_for(self.view.me) else MoveType.PASS)]
        if verb not in AIMED:
            return [self._move(verb)]
        aimed = [self._move(verb, seat) for seat in self._subjects()]
        return aimed or legal_moves_with(self.view, verb) or [self._move(verb)]

    def _moves_about(self, seat: int) -> list[SeatMove]:
        verbs = [MoveType.ASK, MoveType.ACCUSE, MoveType.TRUST]
        verbs = [MoveType.NOMINATE] * (self.board.step is PhaseStep.NOMINATE) + verbs
        return [
            m for verb in verbs for m in legal_moves_with(self.view, verb) if m.seats == (seat,)
        ]

    def _claim(self) -> list[SeatMove]:
        if self.said.one("role") == Role.SLEEPWALKER:
            return [self._move(MoveType.DEFEND)]  # Nobody is told so: it can only be an excuse.
        rivals = [
            seat for seat in self._seats("who") if seat in self.board.stories.rivals(self.view.me)
        ]
        if rivals:  # The role is already claimed, so what is new is the charge.
            return [self._move(MoveType.ACCUSE, rivals[0])._replace(reason=Reason(Why.RIVAL))]
        return claim_moves(self.view, self.said)

    def _one_of(self) -> list[SeatMove]:
        seats, claim = self._subjects(), self.board.claims.get(self.view.me)
        if claim and claim.role is Role.AUDITOR and not claim.findings and self.said.one("villain"):
            return claim_moves(self.view, self.said._replace(intent="report"))
        if seats[1:]:
            return [self._move(MoveType.ONE_OF, *seats)]
        if seats:
            return [self._move(MoveType.ACCUSE, *seats)]
        pairs = legal_moves_with(self.view, MoveType.ONE_OF)
        return [move for move in pairs if move.reason]

    def _opinion(self, family: str, detail: str) -> list[SeatMove]:
        verb = MoveType.ACCUSE if family == "accuse" else MoveType.TRUST
        seats = self._subjects()
        if seats == [self.view.me]:
            return [self._move(MoveType.DEFEND)] if verb is MoveType.TRUST else []
        implied = last_subject(self.view) if detail else last_speaker(self.view)
        if not (seats := seats or _present(self.listener or implied)):
            return legal_moves_with(self.view, verb)
        if detail == "deduced":  # The steps are not followed, but the board may bear it out.
            return [with_grounds(self.board, self._move(verb, seat))[-1] for seat in seats]
        reason = Reason(Why(detail), next(iter(self._seats("witness")), None)) if detail else None
        return [self._move(verb, seat)._replace(reason=reason) for seat in seats]

    def _question(self, detail: str) -> list[SeatMove]:
        me, trial = self.view.me, self.board.trial
        topic, _, everyone = detail.partition("_")
        ask = self._move(MoveType.ASK)._replace(topic=Topic(topic))
        others = [seat for seat in self.board.everyone if seat != me]
        asked = self._addressed()
        about = [seat for seat in self._seats("who") if seat not in asked]
        if not asked and trial:
            asked = [trial.nominee]
        if ask.topic is Topic.OPINION and about:
            # Put to the table, it is answered by whoever spoke last.
            spoke = [*others, *(move.by for move in self.board.remarks)]
            asked = asked or [s for s in spoke if s in others and s not in about][-1:]
            return [ask._replace(seats=(seat, about[0])) for seat in asked]
        if ask.topic is Topic.OPINION:
            ask = ask._replace(topic=Topic.DEFENCE)  # "Dov, are you evil?"
        if not asked and everyone:
            quiet = [seat for seat in others if seat not in self.board.claims]
            asked = quiet if quiet and ask.topic in (Topic.ROLE, Topic.OPTIONS) else others
        if not asked and ask.topic is Topic.WHY:
            asked = _present(last_speaker(self.view))
        return (
            [ask._replace(seats=(*asked,))] if asked else [ask._replace(seats=(s,)) for s in others]
        )

    def _proposal(self, plan: Plan) -> list[SeatMove]:
        move, seats = self._move(MoveType.PROPOSE)._replace(plan=plan), self._subjects()
        if plan is Plan.BLUFF:
            roles = (*map(Role, self.said.slots.get("role", ())),)
            return [move._replace(roles=roles)] if self.said.private and roles else []
        if trial := self.board.trial:
            return self._plea(trial, plan, seats)
        if plan is Plan.KILL and not self.said.private:
            # Said aloud, it is a call for an execution.
            return [self._move(MoveType.ACCUSE, seat) for seat in seats if seat != self.view.me]
        to = self._addressed()
        seats = seats or [seat for seat in self.board.living if seat not in (self.view.me, *to)]
        return [move._replace(seats=(seat,), to=(*to,)) for seat in seats]

    def _plea(self, trial: Trial, plan: Plan, seats: list[int]) -> list[SeatMove]:
        """It is too late for a pact, so a call to kill or spare is a vote or an opinion."""
        spares = plan is Plan.SPARE
        if trial.voters and seats in ([], [trial.nominee]):
            return self._answer(not spares)
        if seats == [self.view.me]:
            return [self._move(MoveType.DEFEND)] if spares else []
        return [self._move(MoveType.TRUST if spares else MoveType.ACCUSE, s) for s in seats]

    def _answer(self, yes: bool) -> list[SeatMove]:
        """A yes or a no answers whatever the seat is being asked."""
        view, board, named = self.view, self.board, self._subjects()
        if board.step is PhaseStep.DEFENCE or (board.trial and board.cues):
            return [] if yes else [self._move(MoveType.DEFEND)]
        if board.trial:
            return [self._move(MoveType.VOTE, *named) if yes else self._move(MoveType.ABSTAIN)]
        if board.step is PhaseStep.NIGHT:
            return [self._move(MoveType.SLEEP)] if yes else []
        by = self.listener or next(iter(named), None)
        reply = self._move(MoveType.AGREE if yes else MoveType.DISAGREE)
        if proposal := open_proposal(view.known, view.me, by):
            return [reply_to(proposal, reply)]
        if self.said.intent in ("yes", "no") and not by:
            return self._short_answer(yes)
        if (opinion := last_opinion(view.known, view.me, by)) and view.me not in opinion.seats:
            return [reply_to(opinion, reply)]
        if by and by != view.me and yes:
            return [self._move(MoveType.TRUST, by)]
        return [] if yes else [self._move(MoveType.DEFEND)] if opinion else self._short_answer(yes)

    def _short_answer(self, yes: bool) -> list[SeatMove]:
        cue = self.board.cue_for(self.view.me)
        if not yes and cue and self.view.me in cue.seats:
            return [self._move(MoveType.WITHHOLD if cue.topic else MoveType.DEFEND)]
        if self.board.step is not PhaseStep.NOMINATE:
            return []
        return (
            legal_moves_with(self.view, MoveType.NOMINATE) if yes else [self._move(MoveType.PASS)]
        )

    def _night_choice(self) -> list[SeatMove]:
        verb, seats = night_verb(self.view.secret.role, self.board.day), self._subjects()
        if self.said.intent == "inspect" or verb is MoveType.INSPECT:
            pairs = legal_moves_with(self.view, MoveType.INSPECT)
            near = [m for m in pairs if len({*m.seats} & {*seats}) == min(len(seats), 2)]
            return near or [self._move(MoveType.INSPECT, *seats)]
        if verb is MoveType.SLEEP:
            return [self._move(MoveType.KILL, *seats[:1])]  # To be told that it has no choice.
        return [self._move(verb, seat) for seat in seats] or legal_moves_with(self.view, verb)


def _present(seat: int | None) -> list[int]:
    return [seat] if seat else []
